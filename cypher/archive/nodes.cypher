// Some nodes, with all that they hold.
// Parameters: $keys
// Columns: key, labels, properties
UNWIND $keys AS key
MATCH (node:Semgraph {key: key})
RETURN key, labels(node) AS labels, properties(node) AS properties
