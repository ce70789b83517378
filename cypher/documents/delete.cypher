// Deletes documents with their sentences and judgements. Run documents/unlink first.
// Parameters: $library, $ids
// Columns: none
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
CALL (document) {
  MATCH (document)-[:HAS_SENTENCE|JUDGES]-(attached:Semgraph)
  DETACH DELETE attached
}
DETACH DELETE document
