// The nodes of a library's picture: its categories, its documents and the concepts that those are about.
// Parameters: $library
// Columns: key, properties
MATCH (category:Semgraph) WHERE category.key STARTS WITH $library + '|category|'
RETURN category.key AS key, {kind: 'Category', label: category.name, category: category.id} AS properties
UNION ALL
MATCH (document:Semgraph) WHERE document.key STARTS WITH $library + '|document|'
RETURN document.key AS key, document {
  kind: 'Document', label: document.id, .category, .status, .confidence,
  community: [(document)-[:IN_COMMUNITY]->(community:Semgraph) | community.name][0]
} AS properties
UNION ALL
MATCH (document:Semgraph) WHERE document.key STARTS WITH $library + '|document|'
MATCH (document)-[:ABOUT]->(synset:Semgraph)
WITH DISTINCT synset
RETURN synset.key AS key, {kind: 'Synset', label: synset.lemmas[0], gloss: synset.gloss} AS properties
