// Creates semgraph's only constraint and index: every node of ours has a unique key.
// Parameters: none.
// Columns: none.
CREATE CONSTRAINT semgraph_key IF NOT EXISTS FOR (node:Semgraph) REQUIRE node.key IS UNIQUE
