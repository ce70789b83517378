// The documents that best match some terms and, if there is an embedding, its meaning.
// The terms' part is scaled to 1 for the best document.
// Parameters: $library, $terms (pairs of text and level), $embedding (or null), $meaning_weight,
//             $least_meaning (the cosine that a document with none of the terms needs), $limit
// Columns: id, score, words (strongest first)
CALL () {
  CALL () {
    UNWIND $terms AS given
    MATCH (term:Semgraph {key: $library + '|term|' + given[0]})<-[use:CONTAINS]-(document)
    // The count of its terms stands in for a document's length, which would need all of them read.
    WITH document, sum(given[1] * term.weight * (1 + log(use.count))) AS total
    RETURN document, total / sqrt(COUNT { (document)-[:CONTAINS]->() } + 10) AS by_terms
  }
  WITH collect([document, by_terms]) AS matched, max(by_terms) AS best
  UNWIND matched AS each
  RETURN each[0] AS document, each[1] / best AS by_terms, null AS meaning
  UNION ALL
  WITH $embedding AS embedding WHERE embedding IS NOT NULL
  MATCH (document:Semgraph) WHERE document.key STARTS WITH $library + '|document|' AND document.problem IS NULL
  // Neo4j's cosine runs from 0 to 1.
  RETURN document, null AS by_terms, 2 * vector.similarity.cosine(embedding, document.embedding) - 1 AS meaning
}
WITH document, sum(by_terms) AS by_terms, sum(meaning) AS meaning
WHERE by_terms > 0 OR meaning >= $least_meaning
WITH document, by_terms + $meaning_weight * meaning AS score
ORDER BY round(score, 6) DESC, document.id LIMIT $limit
WITH document, score, [given IN $terms | given[0]] AS texts
RETURN document.id AS id, score, COLLECT {
  MATCH (document)-[use:CONTAINS]->(term) WHERE term.text IN texts
  WITH term.text AS text, term.weight * (1 + log(use.count)) AS strength
  RETURN text ORDER BY strength * head([given IN $terms WHERE given[0] = text | given[1]]) DESC, text
} AS words
