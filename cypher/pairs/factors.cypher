// Every factor that a library has learned.
// Parameters: $library
// Columns: source and target (synset names), factor
MATCH (learned:Semgraph) WHERE learned.key STARTS WITH $library + '|factor|'
RETURN [(learned)-[:FROM]->(source) | source.name][0] AS source, [(learned)-[:TO]->(target) | target.name][0] AS target,
       learned.factor AS factor
