// Replaces documents' sentences, and links each to the synsets that it mentions.
// Parameters: $library, $parsed (the parser's name and version), $synsets (names), $documents (maps of id, token (unique,
//             for keys), failed (a count) and sentences: lists of text, links, their counts, attributes, their counts,
//             and two lists of indexes into $synsets: those mentioned plainly, and those in a negated clause)
// Columns: none
CALL () {
  UNWIND $synsets AS name
  MATCH (synset:Semgraph {key: '|synset|' + name})
  RETURN collect(synset) AS synsets
}
UNWIND $documents AS given
MATCH (document:Semgraph {key: $library + '|document|' + given.id})
CALL (document) {
  MATCH (document)-[:HAS_SENTENCE]->(old:Semgraph)
  DETACH DELETE old
}
SET document.parsed = $parsed, document.failed_sentences = given.failed
WITH synsets, document, given
UNWIND range(0, size(given.sentences) - 1) AS position
WITH synsets, document, position, given.sentences[position] AS row, given.token AS token
CREATE (document)-[:HAS_SENTENCE]->(sentence:Sentence:Semgraph {
  key: $library + '|sentence|' + token + '-' + position, library: $library, position: position, text: row[0],
  links: row[1], link_counts: row[2], attributes: row[3], attribute_counts: row[4]
})
FOREACH (synset IN [at IN row[5] | synsets[at]] | CREATE (sentence)-[:MENTIONS]->(synset))
FOREACH (synset IN [at IN row[6] | synsets[at]] | CREATE (sentence)-[:MENTIONS {negated: true}]->(synset))
