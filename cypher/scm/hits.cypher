// The neuron that each sentence of some documents hits.
// Parameters: $library, $ids
// Columns: id, neurons (their numbers)
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
RETURN id, [(document)-[:HAS_SENTENCE]->()-[:HITS]->(neuron) WHERE neuron:Neuron | neuron.number] AS neurons
