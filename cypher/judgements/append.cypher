// Appends the user's judgements. Each holds all that is known of its document's labels, and the text it was given on.
// Parameters: $library, $step (its number), $judgements (maps of id, confirmed and rejected, the last two category ids)
// Columns: none
UNWIND $judgements AS given
MATCH (document:Semgraph {key: $library + '|document|' + given.id})
CREATE (:Judgement:Semgraph {
  key: $library + '|judgement|' + toString($step) + '|' + given.id, library: $library, step: $step, retracted: false,
  confirmed: given.confirmed, rejected: given.rejected, text: document.text
})-[:JUDGES]->(document)
