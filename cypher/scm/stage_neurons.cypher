// Stores the neurons of a new map, which no reader sees until scm/publish_map.
// Parameters: $library, $neurons (maps of properties, each with a number), $edges (pairs of lattice neighbours' numbers)
// Columns: none
CALL () {
  UNWIND $neurons AS properties
  MERGE (neuron:Semgraph {key: $library + '|next_neuron|' + properties.number})
  SET neuron += properties, neuron.library = $library
  RETURN collect(neuron) AS neurons
}
UNWIND $edges AS edge
WITH neurons[edge[0]] AS first, neurons[edge[1]] AS second
MERGE (first)-[:NEXT_TO]->(second)
