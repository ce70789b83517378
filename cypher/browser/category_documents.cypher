// Which documents are most surely in a category, or in one below it?
// Parameters: $library, $category (its id, which is its path unless the taxonomy gives one)
// Columns: document, filed, category
MATCH (:Semgraph {key: $library + '|category|' + $category})<-[:CHILD_OF*0..]-(category:Semgraph)
WITH DISTINCT category
MATCH (document:Semgraph)-[filed:IN_CATEGORY]->(category)
RETURN document, filed, category ORDER BY filed.confidence DESC, document.id LIMIT 25
