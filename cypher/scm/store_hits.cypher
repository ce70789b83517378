// Links documents' sentences to their winning neurons.
// Parameters: $library, $kind ('neuron', or 'next_neuron' for a staged map), $documents (lists of id, and of each
//             sentence's winner and distance from it)
// Columns: none
CALL () {
  MATCH (neuron:Semgraph) WHERE neuron.key STARTS WITH $library + '|' + $kind + '|'
  WITH neuron ORDER BY neuron.number
  RETURN collect(neuron) AS neurons
}
UNWIND $documents AS given
MATCH (:Semgraph {key: $library + '|document|' + given[0]})-[:HAS_SENTENCE]->(sentence)
WITH sentence, neurons[given[1][sentence.position]] AS neuron, given[2][sentence.position] AS distance
WHERE NOT neuron IN [(sentence)-[:HITS]->(won) | won]
CREATE (sentence)-[:HITS {distance: distance}]->(neuron)
