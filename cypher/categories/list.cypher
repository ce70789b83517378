// A library's categories, in the user's order.
// Parameters: $library
// Columns: id, name, parents, description, examples, aliases
MATCH (category:Semgraph) WHERE category.key STARTS WITH $library + '|category|'
RETURN category.id AS id, category.name AS name, category.parents AS parents, category.description AS description,
       category.examples AS examples, category.aliases AS aliases
ORDER BY category.position
