// Decides where documents go from their stored scores, and derives their IN_CATEGORY edges. In order:
//   1. What the user has confirmed stands.
//   2. A document that fits no category goes to the nearest catch-all, such as "Other", if there is one.
//   3. A leaf's share counts once for each of its ancestors. The document is filed at the best leaf if that is sure
//      enough, or else at the deepest branch that is. With multi-label, at every leaf that is sure enough.
//   4. Otherwise it is left for review.
// Parameters: $library, $ids (of documents)
// Columns: none
MATCH (library:Semgraph {key: $library + '|library|'})
CALL () {
  MATCH (category:Semgraph) WHERE category.key STARTS WITH $library + '|category|' AND category.leaf
  RETURN count(category) AS leaf_count, collect(CASE WHEN category.catch_all THEN category END) AS catch_alls
}
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
WITH *, CASE WHEN document.problem IS NULL THEN document.leaves ELSE [] END AS leaves, document.shares AS shares,
     coalesce(document.min_confidence, library.min_confidence) AS threshold
OPTIONAL MATCH (scope:Semgraph {key: $library + '|category|' + document.under})

// In a softmax, two true topics split one share. So those close to the best do not count against each other.
WITH *, CASE WHEN document.multi_label AND NOT library.multi_label
             THEN [share IN shares[..library.topics_most] WHERE share >= library.topic_ratio * shares[0]] ELSE [] END AS topics
CALL (library, document, leaves, shares, topics) {
  UNWIND range(0, size(leaves) - 1) AS rank
  MATCH (:Semgraph {key: $library + '|category|' + leaves[rank]})-[:CHILD_OF*0..]->(category)
  WITH DISTINCT rank, category
  WITH category, min(rank) AS rank, sum(shares[rank]) AS share
  WITH category, rank, CASE
    WHEN library.multi_label THEN shares[rank]
    WHEN category.leaf AND rank < size(topics) THEN share / (share + 1 - reduce(total = 0.0, topic IN topics | total + topic))
    ELSE share END AS share
  WITH category, rank, CASE WHEN share < 1e-9 THEN 1e-9 WHEN share > 1 - 1e-9 THEN 1 - 1e-9 ELSE share END AS share
  WITH category, rank, share, CASE WHEN library.multi_label THEN share
    ELSE 1 / (1 + exp(-document.support - library.share_weight * log(share / (1 - share)))) END AS confidence
  ORDER BY category.leaf DESC, CASE WHEN NOT category.leaf THEN size(category.path) END DESC, rank, category.position
  RETURN collect({category: category, share: share, confidence: confidence}) AS candidates
}
CALL (library, document, catch_alls, candidates, scope) {
  UNWIND catch_alls AS category
  WITH category, 1 / (1 + exp(library.misfit_slope * (document.fit - library.misfit))) AS confidence
  WHERE confidence > 0.5 AND confidence > candidates[0].confidence
    AND none(id IN document.rejected WHERE id IN category.lineage) AND (scope IS NULL OR scope.id IN category.lineage)
    AND (size(category.parents) = 0 OR scope.id IN category.parents
         OR any(branch IN candidates WHERE branch.category.id IN category.parents AND branch.share > library.branch_share))
  ORDER BY size(category.path) DESC, category.position LIMIT 1
  RETURN collect({category: category, confidence: confidence}) AS misfit
}
WITH *, misfit + [each IN candidates WHERE each.category.leaf AND NOT each.category IN [m IN misfit | m.category]] AS guesses,
     // A branch that holds every leaf in play says nothing.
     [each IN candidates WHERE NOT each.category.leaf AND each.confidence >= threshold
      AND each.category.leaves_below < coalesce(scope.leaves_below, leaf_count)][..1] AS branch
WITH *, CASE
  WHEN size(document.confirmed) > 0 THEN COLLECT {
    UNWIND document.confirmed AS confirmed
    MATCH (category:Semgraph {key: $library + '|category|' + confirmed})
    RETURN {category: category, confidence: 1.0}
  }
  WHEN size(guesses) = 0 THEN []
  WHEN guesses[0].confidence < threshold THEN CASE WHEN size(misfit) = 0 THEN branch ELSE [] END
  WHEN document.multi_label AND size(misfit) = 0 THEN guesses[..1] + [
    each IN guesses[1..CASE WHEN library.multi_label THEN size(guesses) ELSE size(topics) END]
    WHERE each.confidence >= threshold AND each.confidence >= 0.5]
  ELSE guesses[..1]
END AS filed
WITH document, filed, guesses, head(filed + guesses) AS shown, size(document.confirmed) > 0 AS confirmed
SET document.status = CASE WHEN confirmed THEN 'confirmed' WHEN size(filed) > 0 THEN 'filed'
                           WHEN document.problem IS NULL THEN 'review' ELSE 'unusable' END,
    document.category = shown.category.id, document.confidence = coalesce(shown.confidence, 0.0),
    document.categories = [each IN filed | each.category.id],
    document.guesses = [each IN guesses | each.category.id], document.confidences = [each IN guesses | each.confidence]
WITH document, filed, confirmed
CALL (document) {
  MATCH (document)-[old:IN_CATEGORY]->()
  DELETE old
}
UNWIND filed AS each
WITH document, each.category AS category, each.confidence AS confidence, confirmed
CREATE (document)-[:IN_CATEGORY {confidence: confidence, confirmed: confirmed}]->(category)
