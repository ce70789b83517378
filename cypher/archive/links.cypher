// The relationships that lead from some nodes to their own library or to WordNet, and from WordNet to them.
// Parameters: $library, $keys
// Columns: source (a key), type, targets (pairs of key and the relationship's properties)
UNWIND $keys AS key
MATCH (node:Semgraph {key: key})
CALL (node) {
  MATCH (node)-[link]->(target:Semgraph) WHERE target:Synset OR target.key STARTS WITH $library + '|'
  RETURN node.key AS source, type(link) AS type, collect([target.key, properties(link)]) AS targets
  UNION ALL
  MATCH (node)<-[link]-(synset) WHERE synset:Synset AND synset:Semgraph
  RETURN synset.key AS source, type(link) AS type, [[node.key, properties(link)]] AS targets
}
RETURN source, type, targets
