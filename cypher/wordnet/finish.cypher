// Marks WordNet as wholly loaded, if every row is stored.
// Parameters: $total, the number of rows.
// Columns: finished; no row if some are missing.
MATCH (store:Semgraph {key: '|store'})
WHERE store.loaded = $total AND store.removing IS NULL
SET store.finished = true
RETURN store.finished AS finished
