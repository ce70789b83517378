// Which values will do for a first look? The library named in the first line, or else the largest with a taxonomy,
// and its first filed document. The guide gives these columns to the other queries as parameters.
// Parameters: none
// Columns: library, document, category, word, other_word, row, column
WITH '' AS wanted
MATCH (library:Library:Semgraph) WHERE wanted IN ['', library.name]
WITH library.name AS library, EXISTS {
  (category:Semgraph) WHERE category.key STARTS WITH library.name + '|category|'
} AS has_taxonomy, library.fitted_size AS size
ORDER BY has_taxonomy DESC, size DESC, library LIMIT 1
OPTIONAL MATCH (document:Semgraph) WHERE document.key STARTS WITH library + '|document|'
WITH library, document ORDER BY document.status = 'filed' DESC, document.position LIMIT 1
RETURN library, document.id AS document, document.category AS category, 'goalkeeper' AS word, 'referee' AS other_word,
       0 AS row, 0 AS column
