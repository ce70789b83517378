// Copies to each document its latest judgement that still stands.
// Parameters: $library, $ids
// Columns: none
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
CALL (document) {
  OPTIONAL MATCH (document)<-[:JUDGES]-(judgement) WHERE NOT judgement.retracted
  RETURN judgement ORDER BY judgement.step DESC LIMIT 1
}
SET document.confirmed = coalesce(judgement.confirmed, []), document.rejected = coalesce(judgement.rejected, []),
    document.judged = judgement.step
