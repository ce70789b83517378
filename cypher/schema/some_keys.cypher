// Which of our nodes are left to remove, the marker aside?
// Parameters: $limit.
// Columns: key.
MATCH (node:Semgraph)
WHERE node.key <> '|store'
RETURN node.key AS key
LIMIT $limit
