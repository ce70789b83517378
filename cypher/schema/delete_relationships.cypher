// Deletes some relationships of these nodes, so that a node with millions needs no huge transaction.
// Parameters: $keys, $limit.
// Columns: deleted.
MATCH (node:Semgraph)-[link]-()
WHERE node.key IN $keys
WITH DISTINCT link
LIMIT $limit
DELETE link
RETURN count(*) AS deleted
