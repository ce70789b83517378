// The strongest route by which activation ran from each of some terms to a category: the sense that received
// most, and the heaviest of the shortest paths between it and one of the category's seeds.
// Parameters: $library, $category (its id), $terms (texts)
// Columns: term, synsets (names, from the term's sense to the seed), lemmas (the first of each), relations (between them)
MATCH (category:Semgraph {key: $library + '|category|' + $category})
CALL (category) {
  MATCH (category)-[:SEED]->(seed)
  RETURN collect(seed) AS seeds
}
UNWIND $terms AS text
MATCH (term:Semgraph {key: $library + '|term|' + text})
CALL (category, term) {
  MATCH (term)-[sense:SENSE]->(synset)<-[evokes:EVOKES]-(category)
  RETURN synset ORDER BY sense.weight * evokes.weight DESC, synset.name LIMIT 1
}
CALL (category, synset, seeds) {
  OPTIONAL MATCH path = (synset)(()-[]-(next:Synset)){0,2}(seed) WHERE seed IN seeds
  WITH path, [(category)-[start:SEED]->(seed) | start.weight][0] AS level
  WITH path, reduce(level = level, step IN range(0, length(path) - 1) | level * coalesce(
    CASE WHEN startNode(relationships(path)[step]) <> nodes(path)[step] THEN relationships(path)[step].reverse_weight END,
    relationships(path)[step].weight) / nodes(path)[step + 1].inflow) AS level
  ORDER BY length(path), level DESC, [node IN nodes(path) | node.name] LIMIT 1
  RETURN coalesce(nodes(path), [synset]) AS route, [edge IN coalesce(relationships(path), []) | type(edge)] AS relations
}
RETURN text AS term, [node IN route | node.name] AS synsets, [node IN route | node.lemmas[0]] AS lemmas, relations
