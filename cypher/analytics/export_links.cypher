// The links of a library's picture that leave some of its nodes.
// Parameters: $keys (from `export_nodes`)
// Columns: source (a key), links (lists of: the target's key, type and weight)
UNWIND $keys AS source
MATCH (:Semgraph {key: source})-[link:IN_CATEGORY|CHILD_OF|SIMILAR|ABOUT]->(target:Semgraph)
RETURN source, collect([target.key, type(link), coalesce(link.weight, link.confidence, 1.0)]) AS links
