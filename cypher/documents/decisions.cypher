// The stored decisions on some documents.
// Parameters: $library, $ids
// Columns: id, decision (a map; its categories are ids), fields
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
RETURN id, document.fields AS fields, document {
  .status, .category, .categories, .confidence, .guesses, .confidences, .reason, .problem
} AS decision
