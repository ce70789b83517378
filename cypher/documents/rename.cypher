// Gives a document the id of its moved or renamed file.
// Parameters: $library, $renames (pairs of old and new id)
// Columns: none
UNWIND $renames AS rename
MATCH (document:Semgraph {key: $library + '|document|' + rename[0]})
SET document.id = rename[1], document.key = $library + '|document|' + rename[1]
