// Puts the staged neurons in the place of the present ones, which are left to be deleted as kind 'old_neuron'.
// Parameters: $library, $properties (of the map; null takes the map away)
// Columns: none
CALL () {
  MATCH (neuron:Semgraph) WHERE neuron.key STARTS WITH $library + '|neuron|'
  SET neuron.key = $library + '|old_neuron|' + neuron.number
  REMOVE neuron:Neuron
}
CALL () {
  MATCH (neuron:Semgraph) WHERE neuron.key STARTS WITH $library + '|next_neuron|'
  SET neuron:Neuron, neuron.key = $library + '|neuron|' + neuron.number
}
CALL () {
  MATCH (map:Semgraph {key: $library + '|map|'})
  DELETE map
}
WITH $properties AS properties WHERE properties IS NOT NULL
CREATE (map:SentenceMap:Semgraph {key: $library + '|map|', library: $library})
SET map += properties
