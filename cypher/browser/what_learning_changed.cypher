// What has learning changed? Each document that is now elsewhere than before the first standing step that touched it.
// Parameters: $library
// Columns: document, before, now, status, step
MATCH (step:Semgraph) WHERE step.key STARTS WITH $library + '|step|' AND NOT step.undone
MATCH (step)-[before:CHANGED]->(document:Semgraph)
WITH document, step, before ORDER BY step.number
WITH document, head(collect([before.category, step.summary])) AS first
WHERE first[0] <> document.category
RETURN document.id AS document, first[0] AS before, document.category AS now, document.status AS status, first[1] AS step
ORDER BY document LIMIT 100
