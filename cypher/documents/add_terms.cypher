// Stores terms with their weights, and links each to its senses.
// Parameters: $library, $terms (lists of: text, weight or null to keep it, synset names, their shares)
// Columns: none
UNWIND $terms AS given
MERGE (term:Semgraph {key: $library + '|term|' + given[0]})
WITH given, term, term.text IS NULL AS is_new
SET term.weight = coalesce(given[1], term.weight)
WITH given, term WHERE is_new
SET term:Term, term.library = $library, term.text = given[0]
WITH given, term
UNWIND range(0, size(given[2]) - 1) AS sense
MATCH (synset:Semgraph {key: '|synset|' + given[2][sense]})
CREATE (term)-[:SENSE {weight: given[3][sense]}]->(synset)
