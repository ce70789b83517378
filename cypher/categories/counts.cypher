// How many documents have each category and status. For one left for review, the category is its best guess.
// Parameters: $library
// Columns: category (an id, or null), status, documents
MATCH (document:Semgraph) WHERE document.key STARTS WITH $library + '|document|'
RETURN document.category AS category, document.status AS status, count(*) AS documents
