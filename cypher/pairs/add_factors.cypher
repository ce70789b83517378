// Stores what a library multiplies the weights from one synset to another by. WordNet's own edges stay as they are.
// Parameters: $library, $factors (lists of: the two synsets' names, the factor)
// Columns: none
UNWIND $factors AS given
MATCH (source:Semgraph {key: '|synset|' + given[0]}), (target:Semgraph {key: '|synset|' + given[1]})
CREATE (source)<-[:FROM]-(:Factor:Semgraph {
  key: $library + '|factor|' + given[0] + '|' + given[1], library: $library, factor: given[2]
})-[:TO]->(target)
