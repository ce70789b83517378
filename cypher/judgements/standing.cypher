// The labels that the user has given, for and against.
// Parameters: $library
// Columns: id, confirmed, rejected
MATCH (judgement:Semgraph) WHERE judgement.key STARTS WITH $library + '|judgement|'
WITH judgement, [(judgement)-[:JUDGES]->(document) | document][0] AS document
WHERE document.judged = judgement.step
RETURN document.id AS id, document.confirmed AS confirmed, document.rejected AS rejected
