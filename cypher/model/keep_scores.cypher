// Stores what `score` answered for `decide` to use. Under a step, the scores it replaces are kept for `undo`.
// Parameters: $library, $clock, $step (its number, or null),
//             $documents (maps of id, leaves, scores, shares, support, fit, reason)
// Columns: none
OPTIONAL MATCH (step:Semgraph {key: $library + '|step|' + toString($step)})
UNWIND $documents AS given
MATCH (document:Semgraph {key: $library + '|document|' + given.id})
CALL (step, document) {
  WITH * WHERE step IS NOT NULL AND document.scored < $clock
  CREATE (step)-[before:CHANGED]->(document)
  SET before = document {.leaves, .scores, .shares, .support, .fit, .reason, .scored, .hash, .category, .status}
}
SET document += given, document.scored = $clock
