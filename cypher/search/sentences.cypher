// The documents with a sentence that has some attributes, lacks others, and mentions what is sought.
// 'not' goes by the clause of the mention; the other attributes go by the whole sentence.
// Parameters: $library, $terms (lists of text, level and synset names), $having, $without, $limit
// Columns: id, score, words, sentence (the document's best)
UNWIND $terms AS given
MATCH (term:Semgraph {key: $library + '|term|' + given[0]})
WITH term, given[1] AS level, given[2] AS senses
MATCH (term)<-[:CONTAINS]-(document)-[:HAS_SENTENCE]->(sentence)
WITH term, level, senses, document, sentence, sentence.attributes AS attributes
WHERE all(name IN $having WHERE name IN attributes) AND none(name IN $without WHERE name <> 'not' AND name IN attributes)
// A word that WordNet lacks has no mention, so it is looked for in the text.
WITH term, level, document, sentence, CASE
  WHEN size(senses) > 0
    THEN [(sentence)-[mention:MENTIONS]->(synset) WHERE synset.name IN senses | mention.negated IS NOT NULL]
  WHEN toLower(sentence.text) CONTAINS term.text THEN ['not' IN attributes]
  ELSE []
END AS negations
WHERE any(negated IN negations WHERE NOT 'not' IN CASE WHEN negated THEN $without ELSE $having END)
ORDER BY level DESC, term.text
// Related words only break ties between sentences with as many of the search's own, whose level is 1.
WITH document, sentence, collect(term.text) AS words,
     sum(floor(level)) + max(level - floor(level)) AS score
ORDER BY round(score, 6) DESC, sentence.position
WITH document, head(collect([score, words, sentence.text])) AS best
RETURN document.id AS id, best[0] AS score, best[1] AS words, best[2] AS sentence
ORDER BY round(score, 6) DESC, id LIMIT $limit
