// Records the format of what semgraph is about to store, unless that is recorded already.
// Parameters: $format.
// Columns: none.
MERGE (store:Semgraph {key: '|store'})
ON CREATE SET store:Store, store.format = $format, store.finished = false, store.loaded = 0
