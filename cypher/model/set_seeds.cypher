// Stores the senses that categories start from, the terms that they evoke by name, and their encoded prototypes.
// Parameters: $library, $categories (maps of id, senses and terms (pairs of name and weight), prototype or null)
// Columns: none
UNWIND $categories AS given
MATCH (category:Semgraph {key: $library + '|category|' + given.id})
CALL (category, given) {
  UNWIND given.senses AS sense
  MATCH (synset:Semgraph {key: '|synset|' + sense[0]})
  CREATE (category)-[:SEED {weight: sense[1]}]->(synset)
}
CALL (category, given) {
  UNWIND given.terms AS seed
  MATCH (term:Semgraph {key: $library + '|term|' + seed[0]})
  CREATE (category)-[:EVOKES {weight: seed[1], learned: false}]->(term)
}
WITH category, given WHERE given.prototype IS NOT NULL
CALL db.create.setNodeVectorProperty(category, 'prototype', given.prototype)
