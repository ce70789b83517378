// Why is this document here? The words that received most activation from its category, and the senses they got it by.
// Parameters: $library, $document (its id)
// Columns: word, concept, activation, path
MATCH (document:Semgraph {key: $library + '|document|' + $document})
MATCH (category:Semgraph {key: $library + '|category|' + document.category})
MATCH path = (document)-[use:CONTAINS]->(term)-[sense:SENSE]->(synset)<-[evokes:EVOKES]-(category)
RETURN term.text AS word, synset.name AS concept,
       (1 + log(use.count)) * term.weight * sense.weight * evokes.weight AS activation, path
ORDER BY activation DESC, word, concept LIMIT 10
