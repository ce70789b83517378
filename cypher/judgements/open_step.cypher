// Records a change that `undo` can take back.
// Parameters: $library, $step (the fields of store.judgements.Step)
// Columns: none
CREATE (step:Step:Semgraph {key: $library + '|step|' + toString($step.number), library: $library})
SET step += $step, step.undone = false, step.at = datetime()
