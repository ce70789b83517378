// Deletes the links in which an earlier analysis left its results.
// Parameters: $library, $kind (of the nodes that they leave), $id (of one such node; null for all), $type
// Columns: none
MATCH (source:Semgraph) WHERE source.key STARTS WITH $library + '|' + $kind + '|'
  AND ($id IS NULL OR source.key = $library + '|' + $kind + '|' + $id)
MATCH (source)-[link:CENTRAL|IN_COMMUNITY|OVERLAPS|SPLITS_INTO|DUPLICATE_OF|LOOKS_LIKE]->(:Semgraph)
WHERE type(link) = $type
DELETE link
