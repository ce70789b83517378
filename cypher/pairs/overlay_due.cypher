// The overlay of the last step that has not been undone, unless the Factor nodes are made from it already.
// Parameters: $library
// Columns: step (0 if there is none), sources, targets, factors
MATCH (library:Semgraph {key: $library + '|library|'})
CALL () {
  OPTIONAL MATCH (overlay:Semgraph) WHERE overlay.key STARTS WITH $library + '|overlay|'
    AND EXISTS { (:Semgraph {key: $library + '|step|' + toString(overlay.step), undone: false}) }
  RETURN overlay ORDER BY overlay.step DESC LIMIT 1
}
WITH overlay, coalesce(overlay.step, 0) AS step WHERE step <> coalesce(library.overlay, 0)
RETURN step, coalesce(overlay.sources, []) AS sources, coalesce(overlay.targets, []) AS targets,
       coalesce(overlay.factors, []) AS factors
