// Those of some documents whose present text this parser has not parsed.
// Parameters: $library, $ids, $parsed (the parser's name and version)
// Columns: id, characters
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
WHERE coalesce(document.parsed, '') <> $parsed
RETURN id, size(document.text) AS characters
