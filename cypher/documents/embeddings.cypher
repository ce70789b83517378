// The embeddings that some documents have already.
// Parameters: $library, $ids
// Columns: hash (of the text), embedding
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id}) WHERE document.embedding IS NOT NULL
RETURN document.hash AS hash, document.embedding AS embedding
