// Marks the store as being removed, so that what an interrupted uninstall leaves is never used.
// Parameters: none.
// Columns: none.
MATCH (store:Semgraph {key: '|store'})
SET store.finished = false, store.removing = true
