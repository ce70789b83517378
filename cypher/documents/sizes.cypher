// How long some documents are.
// Parameters: $library, $ids
// Columns: id, hash, characters
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
RETURN id, document.hash AS hash, size(document.text) AS characters
