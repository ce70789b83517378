// Deletes the last nodes of ours: the marker, and any that have no key.
// Parameters: none.
// Columns: none.
MATCH (node:Semgraph)
DETACH DELETE node
