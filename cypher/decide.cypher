// Decides where documents go from their stored scores, and derives their IN_CATEGORY edges. In order:
//   1. What the user has confirmed stands.
//   2. A document that fits no category goes to the nearest catch-all, such as "Other", if there is one.
//   3. It is filed at its best leaf if that is sure enough; with multi-label, at all its topics.
//   4. Or else at the deepest branch that is sure enough. A leaf's share counts once for each of its ancestors.
//   5. Otherwise it is left for review.
// Parameters: $library, $ids (of documents)
// Columns: none
MATCH (library:Semgraph {key: $library + '|library|'})
CALL () {
  MATCH (category:Semgraph) WHERE category.key STARTS WITH $library + '|category|' AND category.leaf
  RETURN count(category) AS leaf_count, collect(CASE WHEN category.catch_all THEN category END) AS catch_alls
}
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
OPTIONAL MATCH (scope:Semgraph {key: $library + '|category|' + document.under})
WITH *, document.leaves AS leaves, document.shares AS shares,
     coalesce(document.min_confidence, library.min_confidence) AS threshold, library.multi_label AS each_alone,
     // A model that was not taught several labels has one share to split, so the leaves near the best count as one.
     CASE WHEN document.multi_label AND NOT library.multi_label THEN size([
       score IN document.scores[1..library.topics_most] WHERE score >= library.topic_ratio * document.scores[0]
     ]) + 1 ELSE 1 END AS topics

// Each leading leaf, each ancestor of one, and the topics together (with no category), with their confidences.
CALL (library, document, leaves, shares, each_alone, topics) {
  CALL (leaves, shares, each_alone, topics) {
    UNWIND range(0, size(leaves) - 1) AS rank
    MATCH (:Semgraph {key: $library + '|category|' + leaves[rank]})-[:CHILD_OF*0..]->(category)
    WITH DISTINCT rank, category
    WITH category, min(rank) AS rank, sum(shares[rank]) AS share
    RETURN category, rank, CASE WHEN each_alone THEN shares[rank] ELSE share END AS share
    UNION ALL
    WITH topics WHERE topics > 1
    RETURN null AS category, 0 AS rank, reduce(total = 0.0, share IN shares[..topics] | total + share) AS share
  }
  WITH category, rank, CASE WHEN share < 1e-9 THEN 1e-9 WHEN share > 1 - 1e-9 THEN 1 - 1e-9 ELSE share END AS share
  WITH category, rank, share, CASE WHEN each_alone THEN share
    ELSE 1 / (1 + exp(-document.support - library.share_weight * log(share / (1 - share)))) END AS confidence
  ORDER BY CASE WHEN NOT category.leaf THEN size(category.path) END DESC, rank, category.position
  WITH category.leaf AS is_leaf, {category: category, share: share, confidence: confidence} AS candidate
  RETURN collect(CASE WHEN is_leaf THEN candidate END) AS ranked,
         collect(CASE WHEN NOT is_leaf THEN candidate END) AS branches,
         max(CASE WHEN is_leaf IS NULL THEN candidate.confidence END) AS together
}
// The calibration is for the best leaf. The runners-up can have no more than their part of the doubt that it leaves.
WITH *, (1 - ranked[0].confidence) / (1 - ranked[0].share) AS doubt
WITH *, ranked[..1] + [each IN ranked[1..] | CASE WHEN each_alone OR each.confidence < doubt * each.share THEN each
                                                  ELSE each {.*, confidence: doubt * each.share} END] AS likeliest
CALL (library, document, catch_alls, ranked, branches, scope) {
  UNWIND catch_alls AS category
  WITH category, 1 / (1 + exp(library.misfit_slope * (document.fit - library.misfit))) AS confidence
  WHERE confidence > 0.5 AND confidence > ranked[0].confidence
    AND none(id IN document.rejected WHERE id IN category.lineage) AND (scope IS NULL OR scope.id IN category.lineage)
    AND (size(category.parents) = 0 OR scope.id IN category.parents
         OR any(each IN branches WHERE each.category.id IN category.parents AND each.share > library.branch_share))
  ORDER BY size(category.path) DESC, category.position LIMIT 1
  RETURN collect({category: category, confidence: confidence}) AS misfit
}
WITH *, CASE
  WHEN size(document.confirmed) > 0 THEN COLLECT {
    UNWIND document.confirmed AS confirmed
    MATCH (category:Semgraph {key: $library + '|category|' + confirmed})
    RETURN {category: category, confidence: 1.0}
  }
  WHEN size(misfit) > 0 THEN [each IN misfit WHERE each.confidence >= threshold]
  WHEN together >= threshold THEN [each IN likeliest[..topics] | each {.category, confidence: together}]
  WHEN likeliest[0].confidence >= threshold THEN likeliest[..1] + [
    each IN likeliest[1..] WHERE document.multi_label AND each_alone AND each.confidence >= 0.5]
  // A branch that holds every leaf in play says nothing.
  ELSE [each IN branches WHERE each.confidence >= threshold
        AND each.category.leaves_below < coalesce(scope.leaves_below, leaf_count)][..1]
END AS filed
WITH document, filed, size(document.confirmed) > 0 AS confirmed,
     misfit + [each IN likeliest WHERE NOT each.category IN [other IN misfit | other.category]] AS guesses
WITH *, head(filed + guesses) AS shown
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
