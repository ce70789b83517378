// Creates relationships of a library that is being imported. One whose end does not exist is not counted.
// Parameters: $links (lists of: the source's key, the type, and pairs of a target's key and the properties)
// Columns: created
UNWIND $links AS given
MATCH (source:Semgraph {key: given[0]})
WITH source, given[1] AS type, given[2] AS targets
UNWIND targets AS each
MATCH (target:Semgraph {key: each[0]})
WITH source, type, target, each[1] AS properties
CREATE (source)-[link:$(type)]->(target)
SET link = properties
RETURN count(*) AS created
