// Is it this transaction's turn to store WordNet's rows from $start to $stop? If so, counts them as stored.
// The first SET locks the marker, so two loads at once never store the same rows.
// Parameters: $start, $stop.
// Columns: loaded; no row if another load has stored them.
MATCH (store:Semgraph {key: '|store'})
SET store.loaded_at = datetime()
WITH store
WHERE store.loaded = $start
SET store.loaded = $stop
RETURN store.loaded AS loaded
