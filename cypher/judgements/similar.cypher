// The documents that a judgement on this one reaches before the next fit: its unconfirmed neighbours.
// Parameters: $library, $ids
// Columns: ids
UNWIND $ids AS id
MATCH (:Semgraph {key: $library + '|document|' + id})-[:SIMILAR]-(other)
WHERE size(other.confirmed) = 0
RETURN collect(DISTINCT other.id) AS ids
