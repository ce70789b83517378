// A library's Sentence Category Map.
// Parameters: $library
// Columns: map (its properties), neurons (their properties, by number)
MATCH (map:Semgraph {key: $library + '|map|'})
RETURN properties(map) AS map, COLLECT {
  MATCH (neuron:Semgraph) WHERE neuron.key STARTS WITH $library + '|neuron|'
  WITH neuron ORDER BY neuron.number
  RETURN neuron {.weights, .traits, .wins, .style_centre}
} AS neurons
