// Frees a graph that Graph Data Science holds in memory, if there is one of that name.
// Parameters: $graph (its name)
// Columns: graphName
CALL gds.graph.drop($graph, false) YIELD graphName
RETURN graphName
