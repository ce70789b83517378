// Which confirmed labels do a document's neighbours contradict? Each neighbour votes for the categories that it is
// in, with its link's weight times its confidence. A vote for a category above or below the label agrees with it.
// Parameters: $library, $least_lead (of the other category's share of the votes over the label's)
// Columns: id, labels, suggested (category ids), agreeing, against (shares of the votes)
MATCH (document:Semgraph) WHERE document.key STARTS WITH $library + '|document|' AND document.status = 'confirmed'
WITH document, [(document)-[:IN_CATEGORY]->(label:Semgraph) | label] AS labels,
     reduce(total = 0.0, weight IN [(document)-[link:SIMILAR]->() | link.weight] | total + weight) AS total
CALL (document, labels, total) {
  MATCH (document)-[link:SIMILAR]->(:Semgraph)-[filed:IN_CATEGORY]->(category:Semgraph)
  WITH category, sum(link.weight * filed.confidence / total) AS share
  WITH category, share, any(label IN labels WHERE label.id IN category.lineage OR category.id IN label.lineage) AS agrees
  ORDER BY share DESC, category.id
  RETURN sum(CASE WHEN agrees THEN share ELSE 0.0 END) AS agreeing,
         head(collect(CASE WHEN NOT (agrees OR category.id IN document.rejected) THEN [category.id, share] END)) AS rival
}
WITH * WHERE rival[1] - agreeing >= $least_lead
RETURN document.id AS id, [label IN labels | label.id] AS labels, rival[0] AS suggested, agreeing, rival[1] AS against
ORDER BY round(against - agreeing, 9) DESC, id
