// Stores documents' style vectors, for a model that uses them.
// Parameters: $library, $documents (lists of id, vector and its length)
// Columns: none
UNWIND $documents AS given
MATCH (document:Semgraph {key: $library + '|document|' + given[0]})
SET document.style = given[1], document.style_length = given[2]
