// Copies a library's documents and the links between similar ones into Graph Data Science's memory.
// The order makes the result the same however the documents arrived.
// Parameters: $library, $graph (a name for the copy)
// Columns: links
MATCH (document:Semgraph) WHERE document.key STARTS WITH $library + '|document|'
WITH document ORDER BY document.hash, document.id
CALL (document) {
  MATCH (document)-[link:SIMILAR]->(other:Semgraph) WHERE link.weight > 0
  RETURN other, link.weight AS weight ORDER BY other.hash, other.id
}
WITH gds.graph.project(
  $graph, document, other, {relationshipProperties: {weight: weight}},
  {undirectedRelationshipTypes: ['*'], readConcurrency: 1}
) AS projected
RETURN coalesce(projected.relationshipCount, 0) AS links
