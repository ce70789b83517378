// The library's terms that a search's activation reaches most strongly, once spread.cypher has run for it.
// Parameters: $library, $id (of the search's node), $keep
// Columns: term, level
MATCH (:Semgraph {key: $library + '|category|' + $id})-[evokes:EVOKES]->(synset:Synset)
MATCH (synset)<-[sense:SENSE]-(term) WHERE term.library = $library
WITH term.text AS term, sum(evokes.weight * sense.weight) AS level
RETURN term, level ORDER BY round(level, 9) DESC, term LIMIT $keep
