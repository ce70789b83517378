// Which documents bridge two categories? Those whose neighbours are most evenly divided between their own and another.
// Parameters: $library
// Columns: document, category, other_category, inside, outside (shares of its links)
MATCH (document:Semgraph) WHERE document.key STARTS WITH $library + '|document|'
CALL (document) {
  MATCH (document)-[link:SIMILAR]->(other:Semgraph)
  WITH other.category AS category, sum(link.weight) AS share ORDER BY share DESC, category
  RETURN sum(CASE WHEN category = document.category THEN share END) AS inside,
         head(collect(CASE WHEN category <> document.category THEN [category, share] END)) AS rival
}
WITH * WHERE inside > 0 AND rival IS NOT NULL
RETURN document.id AS document, document.category AS category, rival[0] AS other_category, inside, rival[1] AS outside
ORDER BY inside * outside DESC, document LIMIT 25
