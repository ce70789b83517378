// The stored decisions on some documents.
// Parameters: $library, $ids
// Columns: id, fields, decision (a map; its categories are ids)
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
RETURN id, document.fields AS fields, document {
  .status, .category, .categories, .confidence, .guesses, .confidences, .reason, .problem
} AS decision
