// The work that a library's last change still needs.
// Parameters: $library
// Columns: work (properties)
MATCH (run:Semgraph {key: $library + '|run|'})
RETURN properties(run) AS work
