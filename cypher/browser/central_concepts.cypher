// Which concepts are central to the library? Run `semgraph analyze concepts` first.
// Parameters: $library
// Columns: library, central, synset
MATCH (library:Semgraph {key: $library + '|library|'})-[central:CENTRAL]->(synset:Semgraph)
RETURN library, central, synset ORDER BY central.rank
