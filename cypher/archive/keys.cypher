// The next of a library's nodes in order of key, with what it costs to read them. "}" is the character after "|".
// Parameters: $library, $after (a key), $limit
// Columns: key, characters (of its text), links
MATCH (node:Semgraph) WHERE node.key > $after AND node.key < $library + '}'
WITH node ORDER BY node.key LIMIT $limit
RETURN node.key AS key, coalesce(size(node.text), 0) AS characters, COUNT { (node)--() } AS links
