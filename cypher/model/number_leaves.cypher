// Numbers the leaves that the model scores, which is how documents' leading scores refer to them.
// Parameters: $library, $ids (of those leaves, in order)
// Columns: prototype (of each, in order)
CALL () {
  MATCH (category:Semgraph) WHERE category.key STARTS WITH $library + '|category|'
  SET category.number = null
}
UNWIND range(0, size($ids) - 1) AS number
MATCH (leaf:Semgraph {key: $library + '|category|' + $ids[number]})
SET leaf.number = number
RETURN leaf.prototype AS prototype
ORDER BY number
