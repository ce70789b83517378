// Deletes all that categories start from and evoke, and the terms that only they needed.
// Parameters: $library, $ids (of categories)
// Columns: none
UNWIND $ids AS id
MATCH (category:Semgraph {key: $library + '|category|' + id})
SET category.prototype = null
WITH category
MATCH (category)-[old:SEED|EVOKES]->(target)
DELETE old
WITH DISTINCT target WHERE target:Term AND NOT (target)<-[:CONTAINS|EVOKES]-()
DETACH DELETE target
