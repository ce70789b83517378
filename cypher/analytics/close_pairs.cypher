// Which documents are nearly the same?
// Parameters: $library, $least_similarity
// Columns: id, other, similarity
MATCH (document:Semgraph) WHERE document.key STARTS WITH $library + '|document|'
MATCH (document)-[link:SIMILAR]->(other:Semgraph) WHERE link.similarity >= $least_similarity - 1e-5
RETURN document.id AS id, other.id AS other, link.similarity AS similarity
