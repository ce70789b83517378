// Cuts documents loose from their terms, concepts and neighbours, and deletes the terms that nothing else needs.
// Parameters: $library, $ids
// Columns: none
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
MATCH (document)-[link:CONTAINS|ABOUT|SIMILAR]-(other)
SET document.leads = null, document.lead_scores = null
DELETE link
WITH DISTINCT other
WHERE other:Term AND NOT (other)<-[:CONTAINS]-() AND NOT (other)<-[:EVOKES {learned: false}]-()
DETACH DELETE other
