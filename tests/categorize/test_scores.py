"""The Cypher's arithmetic, and that it reads the graph as it is."""

import math

import pytest

from semgraph.store.scores import decide_documents, keep_scores, score_documents

# Two documents, two terms, three synsets, and leaves A and B under one branch beside leaf C.
NETWORK = """
WITH $library + '|' AS at
CREATE (:Library:Semgraph {key: at + 'library|', name: $library, dropping: true, method: 'hybrid', leaves_per_term: 6,
          uid: '00000000000000000000000000000000', multi_label: false, judged: 0, fitted: 1, bias: 0.0,
          share_weight: 1.0, affinity_weight: 0.0, nearby_weight: 0.0, affinity_network: 0.0, min_confidence: 0.7}),
  (ab:Semgraph {key: at + 'category|AB', id: 'AB', path: ['AB'], leaf: false, leaves_below: 2}),
  (a:Semgraph {key: at + 'category|A', library: $library, id: 'A', number: 0, lineage: ['A', 'AB'], leaf: true,
     offset: 0.1, network_scale: 2.0, centroid: [2.0, 0.0], centroid_length: 2.0})-[:CHILD_OF]->(ab),
  (b:Semgraph {key: at + 'category|B', library: $library, id: 'B', number: 1, lineage: ['B', 'AB'], leaf: true,
     offset: 0.0, network_scale: 1.0, centroid: [0.0, 1.0], centroid_length: 1.0})-[:CHILD_OF]->(ab),
  (c:Semgraph {key: at + 'category|C', library: $library, id: 'C', number: 2, lineage: ['C'], leaf: true,
     offset: -1.0, network_scale: 1.0}),
  (s1:Semgraph {key: at + 'sense|1'}), (s2:Semgraph {key: at + 'sense|2'}), (s3:Semgraph {key: at + 'sense|3'}),
  (x:Term:Semgraph {key: at + 'term|x', text: 'x', weight: 3.0}),
  (y:Term:Semgraph {key: at + 'term|y', text: 'y', weight: 2.0}),
  (d:Semgraph {key: at + 'document|d', id: 'd', embedding: [0.6, 0.8], confirmed: [], rejected: []}),
  (e:Semgraph {key: at + 'document|e', id: 'e', leads: [1], lead_scores: [0.5], affinity: 0.0}),
  (d)-[:CONTAINS {count: 1}]->(x), (d)-[:CONTAINS {count: exp(1)}]->(y), (d)-[:SIMILAR {weight: 1.0}]->(e),
  (x)-[:SENSE {weight: 0.75}]->(s1), (x)-[:SENSE {weight: 0.25}]->(s2), (y)-[:SENSE {weight: 1.0}]->(s3),
  (a)-[:EVOKES {weight: 0.8}]->(s1), (b)-[:EVOKES {weight: 0.4}]->(s2), (b)-[:EVOKES {weight: 0.5}]->(s3),
  (a)-[:EVOKES {weight: 0.1, learned: false}]->(y), (b)-[:EVOKES {weight: 0.5, learned: true}]->(x)
"""
# x has strength 3 and y has (1 + log e) x 2 = 4, so the unit vector is (0.6, 0.8).
BY_HAND = {
    "A": 0.1 + 2.0 * (0.6 * 0.75 * 0.8 + 0.8 * 0.1) + 0.6 * 2.0,
    "B": 1.0 * (0.6 * 0.25 * 0.4 + 0.8 * 1.0 * 0.5) + 0.6 * 0.5 + 0.8 * 1.0 + 0.5,
    "C": -1.0,
}


@pytest.fixture
def by_hand(library):
    library.cypher(NETWORK)
    yield library
    library.cypher("MATCH (n:Semgraph) WHERE n.key STARTS WITH $library + '|' DETACH DELETE n")


def test_scores_match_a_network_worked_by_hand(by_hand):
    [scored] = score_documents(by_hand.workspace.store, ["d"], 3)
    assert dict(zip(scored.leaves, scored.scores, strict=True)) == pytest.approx(BY_HAND, abs=1e-6)
    total = sum(map(math.exp, BY_HAND.values()))
    assert scored.shares == pytest.approx([math.exp(BY_HAND[leaf]) / total for leaf in "ABC"], abs=1e-6)


def test_a_sure_branch_takes_a_document_that_its_leaves_share(by_hand):
    store = by_hand.workspace.store
    keep_scores(store, score_documents(store, ["d"], 3), {"d": ""}, 1, None)
    decide_documents(store, ["d"])
    [row] = by_hand.cypher(
        "MATCH (:Semgraph {key: $library + '|document|d'})-[r:IN_CATEGORY]->(c) RETURN c.id AS id, r.confidence AS sure"
    )
    a, b, c = map(math.exp, BY_HAND.values())
    assert row == {"id": "AB", "sure": pytest.approx((a + b) / (a + b + c), abs=1e-6)}


def test_changing_a_sense_weight_moves_the_next_score(filed):
    before = filed.explain("s1").candidates[0]
    filed.cypher("MATCH (:Semgraph {key: $library + '|term|goalkeeper'})-[s:SENSE]->() SET s.weight = 2 * s.weight")
    after = filed.explain("s1").candidates[0]
    [word] = [word for word in before.words if word.term == "goalkeeper"]
    assert word.network > 0
    assert after.score == pytest.approx(before.score + word.network)


def test_changing_a_wordnet_edge_moves_the_score_at_the_next_refresh(filed):
    def goalkeeper():
        return next(word.network for word in filed.explain("s1").candidates[0].words if word.term == "goalkeeper")

    edge = "MATCH (s:Semgraph)-[e:GLOSS]->(:Semgraph {key: '|synset|soccer.n.01'}) WHERE 'goalkeeper' IN s.lemmas "
    before = goalkeeper()
    assert filed.cypher(edge + "SET e.weight = 4 * e.weight RETURN e")
    try:
        filed.refresh()
    finally:
        filed.cypher(edge + "SET e.weight = e.weight / 4")
    assert goalkeeper() > 1.1 * before


def test_one_document_scores_the_same_alone_as_among_many(library, labelled_examples):
    """With many leaves, a lone document finds the EVOKES edges from the other side."""
    names = [
        "Soccer",
        "Tennis",
        "Astronomy",
        "Medicine",
        "Banking",
        "Tax",
        "Cooking",
        "Gardening",
        "Music",
        "Law",
        "Sailing",
    ]
    library.categorize([{"id": each["id"], "text": each["text"]} for each in labelled_examples[:8]], names)
    ids = [each["id"] for each in labelled_examples[:8]]
    for among in score_documents(library.workspace.store, ids, 11):
        [alone] = score_documents(library.workspace.store, [among.id], 11)
        assert alone.scores == pytest.approx(among.scores)


def test_an_explanation_adds_up_and_names_its_evidence(examples):
    explanation = examples.explain("cup-final.txt")
    best, runner_up = explanation.candidates
    assert (best.category, explanation.outdated) == ("Sport/Soccer", False)
    assert best.score > runner_up.score
    assert sum(best.parts.values()) == pytest.approx(best.score)
    [word] = [word for word in best.words if word.term == "goalkeeper"]
    assert word.path == ["goalkeeper", "soccer"]
    assert [explanation.text[start:end] for start, end in word.spans] == ["goalkeeper"]
    assert 0 < sum(word.share for word in best.words) < 1
    assert best.passage in " ".join(explanation.text.split())
    assert best.similar[0].category == "Sport/Soccer"
    assert best.words[0].term in explanation.decision.reason
