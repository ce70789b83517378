// Stores what was learned of some leaves: offset and scale, the centroid, and the words for and against.
// Parameters: $library, $leaves (maps of id, properties, centroid or null, words (pairs of term and weight))
// Columns: none
UNWIND $leaves AS given
MATCH (leaf:Semgraph {key: $library + '|category|' + given.id})
SET leaf += given.properties, leaf.centroid = null
WITH leaf, given
CALL (leaf) {
  MATCH (leaf)-[old:EVOKES {learned: true}]->()
  DELETE old
}
CALL (leaf, given) {
  UNWIND given.words AS word
  MATCH (term:Semgraph {key: $library + '|term|' + word[0]})
  CREATE (leaf)-[:EVOKES {weight: word[1], learned: true}]->(term)
}
WITH leaf, given WHERE given.centroid IS NOT NULL
CALL db.create.setNodeVectorProperty(leaf, 'centroid', given.centroid)
