// What is known of some documents' classes.
// Parameters: $library, $ids
// Columns: id, confirmed and filed (category ids, or null), given (a label that came with the document, or null)
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
RETURN id, head(document.confirmed) AS confirmed, document.given_label AS given, head(document.categories) AS filed
