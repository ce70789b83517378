// Stores WordNet relations or gloss links. A gloss link has no reverse weight.
// Parameters: $rows, each [source's element id, target's element id, type, weight, reverse weight or null].
// Columns: none.
UNWIND $rows AS row
MATCH (source) WHERE elementId(source) = row[0]
MATCH (target) WHERE elementId(target) = row[1]
CREATE (source)-[:$(row[2]) {weight: row[3], reverse_weight: row[4]}]->(target)
