// Stores communities, without their links.
// Parameters: $library, $communities (maps of number, name, words and size)
// Columns: none
UNWIND $communities AS given
CREATE (community:Community:Semgraph {key: $library + '|community|' + toString(given.number), library: $library})
SET community += given
