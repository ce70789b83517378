// Which format is stored, and is WordNet wholly loaded? No row if semgraph has never written here.
// Parameters: none.
// Columns: format, finished, loaded (WordNet's rows so far), removing (an uninstall has begun).
MATCH (store:Semgraph {key: '|store'})
RETURN store.format AS format, store.finished AS finished, store.loaded AS loaded,
       coalesce(store.removing, false) AS removing
