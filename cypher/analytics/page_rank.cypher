// Which nouns are most central in that walk? PageRank, restarting at the library's node. Each rank is divided by a
// power of the concept's inflow in all of WordNet, or "person" and "act" would be central to everything.
// Parameters: $library, $graph (from `project_concepts`), $hub_discount (that power), $limit
// Columns: synset (its name), lemma, gloss, score (a share of the nouns' total)
MATCH (library:Semgraph {key: $library + '|library|'})
CALL gds.pageRank.stream($graph, {
  sourceNodes: [library], relationshipWeightProperty: 'weight', tolerance: 1e-10, logProgress: false
}) YIELD nodeId, score
WITH gds.util.asNode(nodeId) AS synset, score WHERE synset.pos = 'n'
WITH synset, score / CASE WHEN synset.inflow > 1 THEN synset.inflow ^ $hub_discount ELSE 1 END AS score
ORDER BY round(score, 12) DESC, synset.name
WITH collect([synset, score])[..$limit] AS leading, sum(score) AS total
UNWIND leading AS each
RETURN each[0].name AS synset, each[0].lemmas[0] AS lemma, each[0].gloss AS gloss, each[1] / total AS score
