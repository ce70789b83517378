// Creates a library, or changes its settings and counters.
// Parameters: $library, $properties
// Columns: none
MERGE (library:Semgraph {key: $library + '|library|'})
ON CREATE SET library:Library, library.name = $library, library.library = $library
SET library += $properties
