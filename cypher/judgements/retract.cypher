// Marks a step as undone and its judgements as retracted. The records stay.
// Parameters: $library, $step (its number)
// Columns: ids (the documents it judged)
MATCH (step:Semgraph {key: $library + '|step|' + toString($step)})
SET step.undone = true
WITH step
MATCH (judgement:Semgraph) WHERE judgement.key STARTS WITH $library + '|judgement|' + toString($step) + '|'
SET judgement.retracted = true
WITH judgement
MATCH (judgement)-[:JUDGES]->(document)
RETURN collect(document.id) AS ids
