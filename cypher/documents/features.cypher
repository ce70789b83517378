// The terms and embedding of some usable documents.
// Parameters: $library, $ids
// Columns: id, hash, embedding, terms, counts, weights
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
CALL (document) {
  MATCH (document)-[use:CONTAINS]->(term)
  RETURN collect(term.text) AS terms, collect(use.count) AS counts, collect(term.weight) AS weights
}
WITH * WHERE size(terms) > 0
RETURN id, document.hash AS hash, document.embedding AS embedding, terms, counts, weights
