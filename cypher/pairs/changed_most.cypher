// The edges whose weights rose most in a library, or fell most.
// Parameters: $library, $rose (true or false), $limit
// Columns: source and target (synset names), relations, factor
MATCH (learned:Semgraph) WHERE learned.key STARTS WITH $library + '|factor|' AND (learned.factor > 1) = $rose
WITH learned ORDER BY abs(log(learned.factor)) DESC, learned.key LIMIT $limit
WITH learned, [(learned)-[:FROM]->(source) | source][0] AS source, [(learned)-[:TO]->(target) | target][0] AS target
RETURN source.name AS source, target.name AS target,
       COLLECT { MATCH (source)-[edge]-(target) RETURN DISTINCT type(edge) AS name ORDER BY name } AS relations,
       learned.factor AS factor
