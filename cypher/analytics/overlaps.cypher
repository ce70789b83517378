// Which categories are entangled? For each category and each other, the share of its documents' similarity links
// that go to the other's documents. A document left for review counts under its best guess.
// Parameters: $library, $least_share, $least_documents (in the first category)
// Columns: category, other (ids), share, documents (in the first category)
MATCH (document:Semgraph) WHERE document.key STARTS WITH $library + '|document|' AND document.category IS NOT NULL
WITH document.category AS category, collect(document) AS members WHERE size(members) >= $least_documents
CALL (members) {
  UNWIND members AS document
  MATCH (document)-[link:SIMILAR]->(neighbour:Semgraph)
  WITH neighbour.category AS other, sum(link.weight) AS weight
  RETURN collect([other, weight]) AS others, sum(weight) AS total
}
WITH category, size(members) AS documents, others, total
UNWIND others AS each
WITH category, each[0] AS other, each[1] / total AS share, documents
WHERE other <> category AND share >= $least_share
RETURN category, other, share, documents ORDER BY round(share, 9) DESC, category, other
