// A page of a library's documents, in the order that they arrived or with those most worth a review first.
// Parameters: $library, $status (or null for all), $categories (ids, or null for all), $by_priority,
//             $offset, $limit
// Columns: ids
MATCH (document:Semgraph) WHERE document.key STARTS WITH $library + '|document|'
  AND ($status IS NULL OR document.status = $status)
  AND ($categories IS NULL OR document.category IN $categories OR any(id IN document.categories WHERE id IN $categories))
WITH document
ORDER BY CASE WHEN $by_priority THEN coalesce(document.priority, -document.confidence, -1.0) END DESC, document.position
SKIP $offset LIMIT $limit
RETURN collect(document.id) AS ids
