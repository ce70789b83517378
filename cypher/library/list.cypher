// Every library, with its size.
// Parameters: none
// Columns: name, method, documents, categories
MATCH (library:Library:Semgraph) WHERE NOT library.dropping
CALL (library) {
  MATCH (document:Semgraph) WHERE document.key STARTS WITH library.name + '|document|'
  RETURN count(document) AS documents
}
CALL (library) {
  MATCH (category:Semgraph) WHERE category.key STARTS WITH library.name + '|category|'
  RETURN count(category) AS categories
}
RETURN library.name AS name, library.method AS method, documents, categories
ORDER BY name
