// Makes staged documents part of the library. A known id keeps its node, and so its place and its judgements.
// Parameters: $library, $clock
// Columns: none
MATCH (staged:Semgraph) WHERE staged.key STARTS WITH $library + '|staged|'
OPTIONAL MATCH (known:Semgraph {key: $library + '|document|' + staged.id})
CALL (staged, known) {
  WITH staged, known WHERE known IS NULL
  SET staged:Document, staged.key = $library + '|document|' + staged.id, staged.added = $clock
}
CALL (staged, known) {
  WITH staged, known WHERE known IS NOT NULL
  CALL (staged, known) {
    WITH staged, known WHERE staged.hash <> known.hash
    SET known.text = staged.text, known.hash = staged.hash, known.problem = staged.problem, known.embedding = null,
        known.parsed = null
    WITH known
    MATCH (known)-[:HAS_SENTENCE]->(sentence:Semgraph)
    DETACH DELETE sentence
  }
  SET known += staged {.file, .fields, .min_confidence, .multi_label, .under}, known.brought_by = null
  DELETE staged
}
