// Makes a library's categories the given ones. A category that keeps its id keeps its node.
// Parameters: $library, $categories (maps of properties, each with an id and its parents' ids)
// Columns: none
CALL () {
  MATCH (category:Semgraph) WHERE category.key STARTS WITH $library + '|category|'
  OPTIONAL MATCH (category)-[link:CHILD_OF]->()
  DELETE link
  WITH DISTINCT category WHERE NOT category.id IN [given IN $categories | given.id]
  DETACH DELETE category
}
CALL () {
  MATCH (document:Semgraph) WHERE document.key STARTS WITH $library + '|document|'
    AND document.under IS NOT NULL AND NOT document.under IN [given IN $categories | given.id]
  SET document.under = null
}
CALL () {
  UNWIND $categories AS given
  MERGE (category:Semgraph {key: $library + '|category|' + given.id})
  SET category:Category, category += given, category.library = $library
}
UNWIND $categories AS given
UNWIND given.parents AS parent_id
MATCH (category:Semgraph {key: $library + '|category|' + given.id})
MATCH (parent:Semgraph {key: $library + '|category|' + parent_id})
CREATE (category)-[:CHILD_OF]->(parent)
