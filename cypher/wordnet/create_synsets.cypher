// Stores synsets.
// Parameters: $rows, each [key, name, pos, lemmas, gloss, inflow].
// Columns: none.
UNWIND $rows AS row
CREATE (:Synset:Semgraph {key: row[0], name: row[1], pos: row[2], lemmas: row[3], gloss: row[4], inflow: row[5]})
