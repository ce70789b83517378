// What does the taxonomy look like?
// Parameters: $library
// Columns: category, link, parent
MATCH (category:Semgraph) WHERE category.key STARTS WITH $library + '|category|'
OPTIONAL MATCH (category)-[link:CHILD_OF]->(parent:Semgraph)
RETURN category, link, parent ORDER BY category.position
