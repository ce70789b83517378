// Which nouns do some weighted terms point to? Their senses count, and so do the concepts that define those.
// Parameters: $library, $terms (lists of text and weight), $limit
// Columns: lemma; strongest first
UNWIND $terms AS given
MATCH (term:Semgraph {key: $library + '|term|' + given[0]})-[sense:SENSE]->(synset)
CALL (synset) {
  RETURN synset AS concept, 1.0 AS weight
  UNION ALL
  MATCH (synset)-[link:GLOSS|TOPIC_DOMAIN|PERTAINS_TO]->(concept)
  RETURN concept, link.weight AS weight
}
WITH concept, sum(given[1] * sense.weight * weight) AS level
WHERE concept.pos = 'n'
RETURN concept.lemmas[0] AS lemma
ORDER BY round(level, 9) DESC, concept.name LIMIT $limit
