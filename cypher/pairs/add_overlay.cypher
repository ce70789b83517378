// Records all the factors that a library has after a step, so that `undo` can return to those of any earlier one.
// Parameters: $library, $step (its number), $sources and $targets (synset names), $factors
// Columns: none
CREATE (:Overlay:Semgraph {
  key: $library + '|overlay|' + toString($step), library: $library, step: $step,
  sources: $sources, targets: $targets, factors: $factors
})
