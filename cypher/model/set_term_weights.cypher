// Stores terms' weights: their idf in this library times their rarity in English.
// Parameters: $library, $terms (pairs of text and weight)
// Columns: none
UNWIND $terms AS given
MATCH (term:Semgraph {key: $library + '|term|' + given[0]})
SET term.weight = given[1]
