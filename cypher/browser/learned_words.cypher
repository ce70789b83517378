// Which words has a category learned from the library and its labels, beyond what WordNet gave it?
// Parameters: $library, $category (the id of a leaf)
// Columns: word, weight
MATCH (:Semgraph {key: $library + '|category|' + $category})-[evokes:EVOKES]->(term:Term:Semgraph) WHERE evokes.learned
RETURN term.text AS word, evokes.weight AS weight ORDER BY weight DESC, word LIMIT 25
