// The texts of some documents.
// Parameters: $library, $ids, $characters (how many of each, or null for all)
// Columns: id, text, fields, file, problem
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
RETURN id, CASE WHEN $characters IS NULL THEN document.text ELSE left(document.text, $characters) END AS text,
       document.fields AS fields, document.file AS file, document.problem AS problem
