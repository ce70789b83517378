// A kind of node that a library still has, other than the library itself and its lease.
// Parameters: $library
// Columns: kind
MATCH (node:Semgraph) WHERE node.key STARTS WITH $library + '|'
WITH split(node.key, '|')[1] AS kind
WHERE NOT kind IN ['library', 'lease']
RETURN kind LIMIT 1
