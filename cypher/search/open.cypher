// Makes the node from which a search's activation spreads. It lives in a transaction that is rolled back.
// Parameters: $library, $id
// Columns: none
CREATE (:Semgraph {key: $library + '|category|' + $id})
