// Links usable documents to the terms that they contain and the concepts that they are about.
// Parameters: $library, $terms (texts), $documents (lists of: id, indexes into $terms, counts, and pairs of synset
//             name and weight)
// Columns: none
CALL () {
  UNWIND $terms AS text
  // Wrapped in a list, a missing term keeps its place and fails below, where it would else shift all the others.
  OPTIONAL MATCH (term:Semgraph {key: $library + '|term|' + text})
  RETURN collect([term]) AS terms
}
UNWIND $documents AS given
MATCH (document:Semgraph {key: $library + '|document|' + given[0]})
SET document.problem = null
WITH terms, given, document
CALL (terms, given, document) {
  WITH given[1] AS indexes, given[2] AS counts
  UNWIND range(0, size(indexes) - 1) AS i
  WITH terms[indexes[i]][0] AS term, counts[i] AS count
  CREATE (document)-[:CONTAINS {count: count}]->(term)
}
UNWIND given[3] AS concept
MATCH (synset:Semgraph {key: '|synset|' + concept[0]})
CREATE (document)-[:ABOUT {weight: concept[1]}]->(synset)
