// Extends a lease that is still ours.
// Parameters: $library, $holder, $seconds
// Columns: renewed (no row if the lease was lost)
MATCH (lease:Semgraph {key: $library + '|lease|'})
SET lease.asked = timestamp()
WITH lease WHERE lease.holder = $holder
SET lease.until = timestamp() + 1000 * $seconds
RETURN true AS renewed
