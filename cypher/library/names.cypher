// The names of all libraries.
// Parameters: none
// Columns: name
MATCH (library:Library:Semgraph) WHERE NOT library.dropping
RETURN library.name AS name
ORDER BY name
