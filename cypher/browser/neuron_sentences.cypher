// Which sentences hit one neuron of the Sentence Category Map? Run `semgraph scm train` first.
// Parameters: $library, $row, $column
// Columns: sentence, document
MATCH (neuron:Semgraph) WHERE neuron.key STARTS WITH $library + '|neuron|' AND neuron.row = $row AND neuron.column = $column
MATCH (document:Semgraph)-[:HAS_SENTENCE]->(sentence:Semgraph)-[:HITS]->(neuron)
RETURN sentence.text AS sentence, document.id AS document ORDER BY document, sentence LIMIT 25
