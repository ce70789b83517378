// The sentences nearest to a neuron, each text once, and how many sentences it wins.
// Parameters: $library, $number (row * side + column), $limit
// Columns: hits, sentences (maps of document, text and distance)
MATCH (neuron:Semgraph {key: $library + '|neuron|' + $number})
RETURN COUNT { (neuron)<-[:HITS]-() } AS hits, COLLECT {
  MATCH (neuron)<-[hit:HITS]-(sentence)<-[:HAS_SENTENCE]-(document)
  WITH sentence.text AS text, min(hit.distance) AS distance, min(document.id) AS document
  RETURN {document: document, text: text, distance: distance} ORDER BY distance, text LIMIT $limit
} AS sentences
