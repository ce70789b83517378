// How many nodes are ours?
// Parameters: none.
// Columns: nodes.
MATCH (node:Semgraph)
RETURN count(node) AS nodes
