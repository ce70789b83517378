// Gives up a lease that is still ours.
// Parameters: $library, $holder
// Columns: none
MATCH (lease:Semgraph {key: $library + '|lease|'}) WHERE lease.holder = $holder
DELETE lease
