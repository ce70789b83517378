// Stores an analysis's results as links, for Neo4j Browser.
// Parameters: $library, $type, $kind and $target_kind (of the nodes at each end),
//             $links (lists of the source's id, the target's id and the link's properties)
// Columns: none
WITH CASE $target_kind WHEN 'synset' THEN '' ELSE $library END + '|' + $target_kind + '|' AS target_prefix
UNWIND $links AS given
MATCH (source:Semgraph {key: $library + '|' + $kind + '|' + given[0]})
MATCH (target:Semgraph {key: target_prefix + given[1]})
CREATE (source)-[link:$($type)]->(target)
SET link = given[2]
