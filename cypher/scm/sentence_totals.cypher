// How many sentences each of some documents has, and how many more its parser failed on.
// Parameters: $library, $ids
// Columns: id, sentences, failed
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
RETURN id, COUNT { (document)-[:HAS_SENTENCE]->() } AS sentences, coalesce(document.failed_sentences, 0) AS failed
