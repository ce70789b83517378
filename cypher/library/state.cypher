// A library's settings and counters, and the run that it has not finished, if any.
// Parameters: $library (its name)
// Columns: library (properties), unfinished
MATCH (library:Semgraph {key: $library + '|library|'})
RETURN properties(library) AS library, EXISTS { (:Semgraph {key: $library + '|run|'}) } AS unfinished
