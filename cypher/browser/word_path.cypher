// What is the shortest way through WordNet from one word to another? Of equally short ways, the heaviest.
// Parameters: $word, $other_word
// Columns: path, synsets
MATCH (synset:Semgraph) WHERE synset.key STARTS WITH '|synset|'
WITH collect(CASE WHEN $word IN synset.lemmas THEN synset END) AS starts,
     collect(CASE WHEN $other_word IN synset.lemmas THEN synset END) AS ends
UNWIND starts AS start
UNWIND [synset IN ends WHERE synset <> start] AS end
MATCH path = allShortestPaths((start)-[:GLOSS|HYPERNYM|INSTANCE_OF|MEMBER_OF|PART_OF|SUBSTANCE_OF|TOPIC_DOMAIN|ENTAILS
  |CAUSES|ALSO_SEE|PERTAINS_TO|PARTICIPLE_OF|ATTRIBUTE|SIMILAR_TO|VERB_GROUP|ANTONYM|DERIVATION*..6]-(end))
RETURN path, [synset IN nodes(path) | synset.name] AS synsets
ORDER BY length(path), reduce(weight = 1.0, link IN relationships(path) | weight * link.weight) DESC, synsets LIMIT 1
