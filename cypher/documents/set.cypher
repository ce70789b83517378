// Sets the same properties on some documents; a null removes one.
// Parameters: $library, $ids, $properties
// Columns: none
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
SET document += $properties
