// The links of a library's picture that leave some of its nodes.
// Parameters: $keys (from `export_nodes`)
// Columns: source, target (keys), type, weight
UNWIND $keys AS source
MATCH (:Semgraph {key: source})-[link:IN_CATEGORY|CHILD_OF|SIMILAR|ABOUT]->(target:Semgraph)
RETURN source, target.key AS target, type(link) AS type, coalesce(link.weight, link.confidence, 1.0) AS weight
