// Deletes these nodes of ours.
// Parameters: $keys.
// Columns: deleted.
MATCH (node:Semgraph)
WHERE node.key IN $keys
DETACH DELETE node
RETURN count(*) AS deleted
