// The strongest route by which activation ran from each of some terms to a category: the sense that received
// most, and the heaviest of the shortest paths between it and one of the category's seeds.
// Parameters: $library, $category (its id), $terms (texts)
// Columns: term, synsets (names, from the term's sense to the seed), lemmas (the first of each), relations (between them)
MATCH (library:Semgraph {key: $library + '|library|'}), (category:Semgraph {key: $library + '|category|' + $category})
WITH category, library.method = 'paper' AS plain, [(category)-[:SEED]->(seed) | seed] AS seeds
// Thousands of gloss links arrive at a common synset, but only those from a seed can have carried activation to it.
WITH *, CASE WHEN plain THEN [] ELSE [(category)-[:SEED]->()-[edge:GLOSS]->() | edge] END AS from_seeds
UNWIND $terms AS text
MATCH (term:Semgraph {key: $library + '|term|' + text})
CALL (category, term) {
  MATCH (term)-[sense:SENSE]->(synset)
  WITH synset, sense.weight * head([(synset)<-[evokes:EVOKES]-(owner) WHERE owner.key = category.key | evokes.weight]) AS level
  WHERE level IS NOT NULL
  RETURN synset ORDER BY level DESC, synset.name LIMIT 1
}
CALL (category, plain, seeds, from_seeds, synset) {
  WITH synset WHERE NOT synset IN seeds
  CALL (synset) {
    RETURN synset AS middle, [] AS before
    UNION ALL
    MATCH (synset)-[edge]->(middle)
    RETURN middle, [edge] AS before
    UNION ALL
    MATCH (synset)<-[edge:HYPERNYM|INSTANCE_OF|MEMBER_OF|PART_OF|SUBSTANCE_OF|TOPIC_DOMAIN|REGION_DOMAIN|USAGE_DOMAIN
      |ENTAILS|CAUSES|ALSO_SEE|PERTAINS_TO|PARTICIPLE_OF|ATTRIBUTE|SIMILAR_TO|VERB_GROUP|ANTONYM|DERIVATION]-(middle)
    RETURN middle, [edge] AS before
  }
  WITH * WHERE NOT (plain AND any(edge IN before WHERE edge:GLOSS))
  CALL (plain, from_seeds, middle) {
    MATCH (middle)-[edge]->(seed) WHERE NOT (plain AND edge:GLOSS)
    RETURN edge, seed
    UNION ALL
    MATCH (middle)<-[edge:HYPERNYM|INSTANCE_OF|MEMBER_OF|PART_OF|SUBSTANCE_OF|TOPIC_DOMAIN|REGION_DOMAIN|USAGE_DOMAIN
      |ENTAILS|CAUSES|ALSO_SEE|PERTAINS_TO|PARTICIPLE_OF|ATTRIBUTE|SIMILAR_TO|VERB_GROUP|ANTONYM|DERIVATION]-(seed)
    RETURN edge, seed
    UNION ALL
    UNWIND [edge IN from_seeds WHERE endNode(edge) = middle] AS edge
    RETURN edge, startNode(edge) AS seed
  }
  WITH * WHERE seed IN seeds
  UNWIND [(seed)<-[start:SEED]-(owner) WHERE owner.key = category.key | start.weight] AS level
  WITH level, before + edge AS edges, CASE WHEN before = [] THEN [synset, seed] ELSE [synset, middle, seed] END AS route
  CALL (plain, route, edges) {
    UNWIND range(0, size(edges) - 1) AS step
    WITH route[step] AS near, route[step + 1] AS far, edges[step] AS edge
    OPTIONAL MATCH (learned:Semgraph {key: $library + '|factor|' + near.name + '|' + far.name})
    RETURN collect(coalesce(learned.factor, 1.0) * CASE WHEN plain THEN 1.0 ELSE
      coalesce(CASE WHEN startNode(edge) <> near THEN edge.reverse_weight END, edge.weight) / far.inflow END) AS weights
  }
  WITH route, [edge IN edges | type(edge)] AS relations, reduce(level = level, weight IN weights | level * weight) AS level
  ORDER BY size(route), level DESC, [node IN route | node.name], relations LIMIT 1
  RETURN head(collect(route)) AS found, head(collect(relations)) AS relations
}
WITH text, coalesce(found, [synset]) AS route, coalesce(relations, []) AS relations
RETURN text AS term, [node IN route | node.name] AS synsets, [node IN route | node.lemmas[0]] AS lemmas, relations
