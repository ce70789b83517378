// The ids of a library's documents.
// Parameters: $library, $decided_after (a clock value, or null), $brought_by (a step's number, or null)
// Columns: ids
MATCH (document:Semgraph) WHERE document.key STARTS WITH $library + '|document|'
  AND ($decided_after IS NULL OR document.scored > $decided_after)
  AND ($brought_by IS NULL OR document.brought_by = $brought_by)
WITH document ORDER BY document.position
RETURN collect(document.id) AS ids
