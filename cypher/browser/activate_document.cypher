// Where does the network alone put a stored document? This is the heart of `score`, which adds the other evidence.
// Parameters: $library, $document (its id)
// Columns: category, activation, words
MATCH (:Semgraph {key: $library + '|document|' + $document})-[use:CONTAINS]->(term)
MATCH (term)-[sense:SENSE]->(:Synset)<-[evokes:EVOKES]-(category:Semgraph) WHERE category.library = $library
WITH category, term, sum((1 + log(use.count)) * term.weight * sense.weight * evokes.weight) AS activation
ORDER BY activation DESC
RETURN category.id AS category, sum(activation) AS activation, collect(term.text)[..5] AS words
ORDER BY activation DESC, category LIMIT 10
