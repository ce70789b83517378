// The senses of some terms.
// Parameters: $library, $ids (the terms' texts)
// Columns: term, senses (pairs of synset name and share)
UNWIND $ids AS text
MATCH (term:Semgraph {key: $library + '|term|' + text})
RETURN text AS term, [(term)-[sense:SENSE]->(synset) | [synset.name, sense.weight]] AS senses
