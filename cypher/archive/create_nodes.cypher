// Creates nodes of a library that is being imported.
// Parameters: $library, $nodes (lists of: key, labels, properties, and pairs of name and vector of 32-bit floats)
// Columns: none
UNWIND $nodes AS given
CREATE (node:Semgraph)
SET node = given[2], node.key = given[0], node.library = $library, node:$(given[1])
WITH node, given
UNWIND given[3] AS vector
CALL db.create.setNodeVectorProperty(node, vector[0], vector[1])
