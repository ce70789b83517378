// Gives up a lease that is still ours.
// Parameters: $library, $holder
// Columns: none
MATCH (lease:Semgraph {key: $library + '|lease|'})
// The write locks the node, so that nobody takes it over between the test and the deletion.
SET lease.asked = timestamp()
WITH lease WHERE lease.holder = $holder
DELETE lease
