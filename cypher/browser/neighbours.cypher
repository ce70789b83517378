// Which documents are most like this one, and where are they filed?
// Parameters: $library, $document (its id)
// Columns: document, link, other, filed, category
MATCH (document:Semgraph {key: $library + '|document|' + $document})-[link:SIMILAR]->(other:Semgraph)
OPTIONAL MATCH (other)-[filed:IN_CATEGORY]->(category:Semgraph)
RETURN document, link, other, filed, category ORDER BY link.similarity DESC, other.id LIMIT 10
