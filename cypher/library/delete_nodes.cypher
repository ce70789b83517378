// Deletes some of a library's nodes of one kind. Repeat until none are deleted.
// Parameters: $library, $kind (such as 'document'), $limit
// Columns: deleted
MATCH (node:Semgraph) WHERE node.key STARTS WITH $library + '|' + $kind + '|'
WITH node LIMIT $limit
DETACH DELETE node
RETURN count(*) AS deleted
