// Which documents mention a thing or any kind of it? "vegetable" finds onions and lentils.
// Parameters: $library, $word
// Columns: document, words, strength
MATCH (synset:Semgraph) WHERE synset.key STARTS WITH '|synset|' AND $word IN synset.lemmas
MATCH (synset)<-[:HYPERNYM|INSTANCE_OF*0..8]-(kind:Semgraph)
WITH DISTINCT kind
MATCH (kind)<-[sense:SENSE]-(term:Semgraph) WHERE term.library = $library
WITH term, sum(sense.weight) AS share WHERE share >= 0.15
MATCH (term)<-[use:CONTAINS]-(document:Semgraph)
RETURN document.id AS document, collect(term.text) AS words, sum(share * (1 + log(use.count))) AS strength
ORDER BY strength DESC, document LIMIT 25
