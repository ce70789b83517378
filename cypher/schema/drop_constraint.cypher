// Removes semgraph's only constraint and index.
// Parameters: none.
// Columns: none.
DROP CONSTRAINT semgraph_key IF EXISTS
