// Scores documents against a library's leaf categories, from the graph as it is now. A score is the sum of:
//   offset      the leaf's own
//   network     activation along (document)-[:CONTAINS]->(term)-[:SENSE]->(synset)<-[:EVOKES]-(leaf), times a scale
//   words       the same along the edges that the leaf has learned to terms
//   meaning     the document's embedding against the leaf's centroid (and `style`, likewise, for its sentence hits)
//   neighbours  the leading scores of SIMILAR documents, and the labels given to them since the last fit
// Parameters: $library, $ids (of documents), $keep (how many leading leaves to give),
//             $detailed (for how many of those to give the parts), $listed (how many terms and neighbours in each),
//             $network_only (give the bare activation, which is what the model is fitted on)
// Columns: id, leaves (ids, best first), scores, shares, support and fit (for `decide`), details
MATCH (library:Semgraph {key: $library + '|library|'})
CALL () {
  MATCH (leaf:Semgraph) WHERE leaf.key STARTS WITH $library + '|category|' AND leaf.number IS NOT NULL
  WITH leaf ORDER BY leaf.number
  RETURN collect(leaf {
    node: leaf, .id, .number, .lineage, .offset, .network_scale, .centroid, .centroid_length, .style, .style_length
  }) AS leaves
}

// Each document's terms, with their pulls towards the leaves: [leaf number, through the network, as a learned word].
CALL (library, leaves) {
  CALL (leaves) {
    UNWIND $ids AS id
    MATCH (:Semgraph {key: $library + '|document|' + id})-[use:CONTAINS]->(term)
    WITH term, collect(use) AS uses
    CALL (term, uses) {
      RETURN term AS target, [term, 1.0, uses] AS reaching
      UNION ALL
      MATCH (term)-[sense:SENSE]->(target)
      RETURN target, [term, sense.weight, null] AS reaching
    }
    RETURN target, reaching, null AS evokes
    UNION ALL
    // A few documents find the EVOKES edges from their side. Many would wade through other libraries' edges that way.
    UNWIND CASE WHEN 10 * size($ids) < size(leaves) THEN $ids ELSE [] END AS id
    MATCH (:Semgraph {key: $library + '|document|' + id})-[:CONTAINS]->()-[:SENSE*0..1]->(target)
    WITH DISTINCT target
    MATCH (target)<-[evokes:EVOKES]-({library: $library})
    RETURN target, null AS reaching, evokes
    UNION ALL
    UNWIND CASE WHEN 10 * size($ids) < size(leaves) THEN [] ELSE leaves END AS leaf
    WITH leaf.node AS node
    MATCH (node)-[evokes:EVOKES]->(target)
    RETURN target, null AS reaching, evokes
  }
  WITH target, collect(reaching) AS reached_by, collect(evokes) AS edges
  WHERE size(reached_by) > 0
  WITH reached_by, [edge IN edges | [startNode(edge).number, edge.weight, target:Term AND edge.learned]] AS edges
  UNWIND reached_by AS reaching
  WITH reaching[0] AS term, head(collect(reaching[2])) AS uses, collect([reaching[1], edges]) AS senses
  CALL (senses) {
    UNWIND senses AS sense
    UNWIND sense[1] AS edge
    WITH edge[0] AS number, sum(CASE WHEN edge[2] THEN 0.0 ELSE sense[0] * edge[1] END) AS network,
         sum(CASE WHEN edge[2] AND NOT $network_only THEN edge[1] ELSE 0.0 END) AS learned
    WHERE number IS NOT NULL
    RETURN collect([number, network, learned]) AS pulls
  }
  // A term that stirs many leaves a little says nothing and costs much, so only its strongest pulls count.
  WITH term, uses, pulls, CASE WHEN size(pulls) > library.leaves_per_term THEN COLLECT {
    UNWIND pulls AS pull
    RETURN abs(pull[1]) AS network ORDER BY network DESC LIMIT 20
  }[library.leaves_per_term - 1] * (1 - 1e-9) ELSE 0.0 END AS floor
  WITH term, uses, [pull IN pulls WHERE (abs(pull[1]) > floor OR pull[2] <> 0)
                    | CASE WHEN abs(pull[1]) > floor THEN pull ELSE [pull[0], 0.0, pull[2]] END] AS pulls
  WITH term, uses, pulls, term.weight AS weight, library.method = 'paper' AS by_count
  UNWIND uses AS use
  WITH startNode(use) AS document, term, pulls,
       weight * CASE WHEN by_count THEN use.count ELSE 1 + log(use.count) END AS strength
  RETURN document, collect([strength, pulls, term]) AS words, sqrt(sum(strength * strength)) AS length
}

// What each neighbour says, as [leaf number, amount, neighbour].
CALL (library, leaves, document) {
  WITH document WHERE NOT $network_only
  MATCH (document)-[link:SIMILAR]->(other) WHERE other.leads IS NOT NULL
  WITH collect([link.weight, other]) AS heard, sum(link.weight) AS total, sum(link.weight * other.affinity) AS affinity
  RETURN CASE WHEN total > 0 THEN affinity / total END AS nearby_affinity, COLLECT {
    UNWIND heard AS each
    WITH each[1] AS other, each[0] / total AS weight, each[1].leads AS leads, each[1].lead_scores AS scores
    UNWIND range(0, size(leads) - 1) AS rank
    RETURN [leads[rank], weight * scores[rank], other] AS said
    UNION ALL
    WITH document WHERE library.judged > library.fitted
    MATCH (document)-[link:SIMILAR]-(other) WHERE other.judged > library.fitted
    WITH other, library.label_vote * max(link.similarity) ^ library.label_reach AS vote
    UNWIND leaves AS leaf
    WITH other, leaf, CASE WHEN any(id IN other.confirmed WHERE id IN leaf.lineage) THEN vote
                           WHEN any(id IN other.rejected WHERE id IN leaf.lineage) THEN -vote END AS vote
    WHERE vote IS NOT NULL
    RETURN [leaf.number, vote, other] AS said
  } AS voices
}

CALL (library, leaves, document, words, length, voices) {
  WITH document.embedding AS embedding, document.style AS style, document.style_length AS style_length,
       document.under AS under, document.rejected AS rejected
  CALL (leaves, words, length, voices, embedding, style, style_length) {
    UNWIND words AS word
    UNWIND word[1] AS pull
    WITH pull[0] AS number, sum(word[0] * pull[1]) AS activation, sum(word[0] * pull[2]) AS learned
    RETURN number, activation / length AS activation, learned / length AS learned, 0.0 AS nearby, 0.0 AS meaning,
           0.0 AS manner
    UNION ALL
    UNWIND voices AS said
    WITH said[0] AS number, sum(said[1]) AS nearby
    RETURN number, 0.0 AS activation, 0.0 AS learned, nearby, 0.0 AS meaning, 0.0 AS manner
    UNION ALL
    // Neo4j's cosine runs from 0 to 1.
    UNWIND CASE WHEN $network_only THEN [] ELSE leaves END AS leaf
    RETURN leaf.number AS number, 0.0 AS activation, 0.0 AS learned, 0.0 AS nearby,
           coalesce(leaf.centroid_length * (2 * vector.similarity.cosine(embedding, leaf.centroid) - 1), 0.0) AS meaning,
           coalesce(leaf.style_length * style_length * (2 * vector.similarity.cosine(style, leaf.style) - 1), 0.0) AS manner
  }
  WITH under, rejected, number, sum(activation) AS activation, sum(learned) AS learned, sum(nearby) AS nearby,
       sum(meaning) AS meaning, sum(manner) AS manner
  WITH *, leaves[number] AS leaf
  WHERE $network_only OR ((under IS NULL OR under IN leaf.lineage) AND none(id IN rejected WHERE id IN leaf.lineage))
  WITH *, CASE WHEN $network_only THEN activation
               ELSE leaf.offset + leaf.network_scale * activation + learned + meaning + manner + nearby END AS score
  RETURN collect([number, score, activation, learned, meaning, manner, nearby]) AS scored
}
CALL (leaves, scored) {
  UNWIND scored AS each
  WITH each ORDER BY round(each[1], 9) DESC, each[0] LIMIT $keep
  RETURN collect([leaves[each[0]], each[1], each[2], each[3], each[4], each[5], each[6]]) AS leading
}
WITH *, reduce(total = 0.0, each IN scored | total + exp(each[1] - leading[0][1])) AS total
CALL (leading, words, length, voices) {
  UNWIND leading[..$detailed] AS each
  WITH each, each[0].number AS number, each[0].network_scale AS scale
  CALL (words, length, number, scale) {
    UNWIND words AS word
    UNWIND [pull IN word[1] WHERE pull[0] = number] AS pull
    WITH word[2].text AS term, word[0] * pull[1] * scale / length AS network, word[0] * pull[2] / length AS learned
    ORDER BY round(network + learned, 9) DESC, term LIMIT $listed
    RETURN collect([term, network, learned]) AS strongest
  }
  CALL (voices, number) {
    UNWIND [said IN voices WHERE said[0] = number] AS said
    WITH said[2].id AS other, sum(said[1]) AS amount
    ORDER BY round(amount, 9) DESC, other LIMIT $listed
    RETURN collect([other, amount]) AS similar
  }
  RETURN collect({
    offset: each[0].offset, network: scale * each[2], words: each[3], meaning: each[4], style: each[5],
    neighbours: each[6], terms: strongest, similar: similar
  }) AS details
}
// How near the document and its neighbours are to the best leaf's own description, whatever the other leaves score.
WITH *, coalesce(2 * vector.similarity.cosine(document.embedding, leading[0][0].node.prototype) - 1, 0.0)
        + library.affinity_network * leading[0][2] AS affinity
WITH *, coalesce(nearby_affinity, affinity) AS nearby
RETURN document.id AS id, [each IN leading | each[0].id] AS leaves, [each IN leading | each[1]] AS scores,
       [each IN leading | CASE WHEN library.multi_label THEN 1 / (1 + exp(-each[1]))
                               ELSE exp(each[1] - leading[0][1]) / total END] AS shares,
       library.bias + library.affinity_weight * affinity + library.nearby_weight * nearby
       - CASE WHEN affinity < library.remote_below
              THEN library.remote_weight * (library.remote_below - affinity) ELSE 0.0 END AS support,
       library.fit_affinity * affinity + library.fit_nearby * nearby AS fit, details
