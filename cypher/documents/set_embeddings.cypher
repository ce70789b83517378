// Stores documents' embeddings as 32-bit floats.
// Parameters: $library, $documents (pairs of id and embedding)
// Columns: none
UNWIND $documents AS given
MATCH (document:Semgraph {key: $library + '|document|' + given[0]})
CALL db.create.setNodeVectorProperty(document, 'embedding', given[1])
