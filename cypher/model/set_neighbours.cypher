// Replaces documents' links to their neighbours, and what they tell those neighbours.
// Parameters: $library, $documents (maps of id, properties, neighbours (lists of id, weight and similarity))
// Columns: none
UNWIND $documents AS given
MATCH (document:Semgraph {key: $library + '|document|' + given.id})
SET document += given.properties
WITH document, given
CALL (document) {
  MATCH (document)-[old:SIMILAR]->()
  DELETE old
}
UNWIND given.neighbours AS neighbour
MATCH (other:Semgraph {key: $library + '|document|' + neighbour[0]})
CREATE (document)-[:SIMILAR {weight: neighbour[1], similarity: neighbour[2]}]->(other)
