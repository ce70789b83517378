// What can a word mean, and what is each meaning a kind of?
// Parameters: $word
// Columns: sense, gloss, path
MATCH (synset:Semgraph) WHERE synset.key STARTS WITH '|synset|' AND $word IN synset.lemmas
MATCH path = (synset)-[:HYPERNYM|INSTANCE_OF*0..3]->(above:Semgraph)
WHERE length(path) = 3 OR NOT (above)-[:HYPERNYM|INSTANCE_OF]->()
RETURN synset.name AS sense, synset.gloss AS gloss, path ORDER BY sense
