// Which documents form communities? Leiden's algorithm, on one thread and a fixed seed so that it repeats.
// Parameters: $graph (from `project_documents`), $resolution (higher gives more and smaller communities)
// Columns: ids (of one community's documents, those that most others link to first); largest first
CALL gds.leiden.stream($graph, {
  relationshipWeightProperty: 'weight', gamma: $resolution, randomSeed: 1, concurrency: 1, logProgress: false
}) YIELD nodeId, communityId
WITH communityId, gds.util.asNode(nodeId) AS document
WITH communityId, document.id AS id, COUNT { (document)<-[:SIMILAR]-() } AS chosen ORDER BY chosen DESC, id
WITH communityId, collect(id) AS ids
RETURN ids ORDER BY size(ids) DESC, ids[0]
