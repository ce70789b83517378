// Copies into Graph Data Science's memory a walk that goes from the library's node to the concepts that some
// documents are about, and on to the concepts that define, contain or classify those.
// Parameters: $library, $graph (a name for the copy), $categories (ids; null for all documents)
// Columns: links
MATCH (library:Semgraph {key: $library + '|library|'})
MATCH (document:Semgraph) WHERE document.key STARTS WITH $library + '|document|'
  AND ($categories IS NULL OR any(id IN document.categories WHERE id IN $categories))
MATCH (document)-[about:ABOUT]->(synset:Semgraph)
WITH library, synset, sum(about.weight) AS weight
CALL (library, synset, weight) {
  RETURN library AS source, synset AS target, weight AS share
  UNION ALL
  MATCH (synset)-[link:GLOSS|HYPERNYM|INSTANCE_OF|PART_OF|MEMBER_OF|TOPIC_DOMAIN|PERTAINS_TO]->(target:Semgraph)
  RETURN synset AS source, target, link.weight AS share
}
WITH gds.graph.project($graph, source, target, {relationshipProperties: {weight: share}}) AS projected
RETURN coalesce(projected.relationshipCount, 0) AS links
