// The counts of links and attributes in each sentence of some documents.
// Parameters: $library, $ids
// Columns: id, sentences (in order; lists of names and their counts)
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
RETURN id, COLLECT {
  MATCH (document)-[:HAS_SENTENCE]->(sentence)
  RETURN [sentence.links + sentence.attributes, sentence.link_counts + sentence.attribute_counts]
  ORDER BY sentence.position
} AS sentences
