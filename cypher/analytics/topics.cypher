// Which topics does WordNet sort its concepts under, such as astronomy, banking and baseball?
// Parameters: $least_members
// Columns: lemma
MATCH (topic:Semgraph) WHERE topic.key STARTS WITH '|synset|' AND COUNT { (topic)<-[:TOPIC_DOMAIN]-() } >= $least_members
RETURN DISTINCT topic.lemmas[0] AS lemma ORDER BY lemma
