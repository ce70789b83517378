// Which concepts does a category evoke most?
// Parameters: $library, $category (the id of a leaf)
// Columns: category, evokes, synset
MATCH (category:Semgraph {key: $library + '|category|' + $category})-[evokes:EVOKES]->(synset:Synset:Semgraph)
RETURN category, evokes, synset ORDER BY evokes.weight DESC, synset.name LIMIT 20
