// Takes or renews the right to change a library, if it is free, ours, or its holder is gone.
// Parameters: $library, $holder, $host, $pid, $started (the process's start time), $seconds (how long it lasts),
//             $gone (a holder known to be dead, or null)
// Columns: holder, host, pid, started (of whoever holds it now)
MERGE (lease:Semgraph {key: $library + '|lease|'})
// The write locks the node, so that the test below reads a settled value.
SET lease:Lease, lease.library = $library, lease.asked = timestamp()
WITH lease
CALL (lease) {
  WITH lease
  // On the holder's own host its process can be checked, so a slow holder is never taken for a dead one.
  WHERE lease.holder IS NULL OR lease.holder IN [$holder, $gone] OR (lease.host <> $host AND lease.until < timestamp())
  SET lease += {holder: $holder, host: $host, pid: $pid, started: $started, until: timestamp() + 1000 * $seconds}
}
RETURN lease.holder AS holder, lease.host AS host, lease.pid AS pid, lease.started AS started
