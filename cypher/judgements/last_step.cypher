// The latest step that has not been undone.
// Parameters: $library
// Columns: step (properties)
MATCH (step:Semgraph) WHERE step.key STARTS WITH $library + '|step|' AND NOT step.undone
RETURN properties(step) AS step
ORDER BY step.number DESC LIMIT 1
