// Where has each usable document been placed, and how well does it fit there?
// Parameters: $library
// Columns: id, category (the best guess if it is left for review), status, fit
MATCH (document:Semgraph) WHERE document.key STARTS WITH $library + '|document|' AND document.problem IS NULL
RETURN document.id AS id, document.category AS category,
       document.status AS status, document.fit AS fit
ORDER BY document.position
