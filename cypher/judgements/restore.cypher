// Gives documents back the scores that they had before a step, unless their text has changed since.
// Parameters: $library, $step (its number)
// Columns: ids
MATCH (:Semgraph {key: $library + '|step|' + toString($step)})-[before:CHANGED]->(document)
WHERE before.hash = document.hash
SET document += before {.leaves, .scores, .shares, .support, .fit, .reason, .scored}
RETURN collect(document.id) AS ids
