import json
import random
from collections import Counter

import networkx
import pytest
from sklearn.metrics import normalized_mutual_info_score

from semgraph.analytics.duplicates import group_duplicates
from semgraph.errors import InputError, NotFoundError
from semgraph.inputs.taxonomy import as_taxonomy, read_taxonomy, taxonomy_as_dict

NAME = ("-l", "analysed")


def stored(library, link_type):
    query = (
        f"MATCH (a:Semgraph {{library: $library}})-[:{link_type}]->(b) RETURN a.id AS a, coalesce(b.id, b.name) AS b"
    )
    return [(row["a"], row["b"]) for row in library.cypher(query)]


def test_central_concepts_are_the_categorys_own(examples):
    found = examples.analytics.concepts("Astronomy", limit=10)
    assert "planet" in [concept.lemma for concept in found]
    assert [concept.score for concept in found] == sorted((concept.score for concept in found), reverse=True)
    money = examples.analytics.concepts("Money", limit=10)
    assert not {concept.synset for concept in money} & {concept.synset for concept in found}
    examples.analytics.concepts("Astronomy", limit=3)
    assert Counter(source for source, _ in stored(examples, "CENTRAL") if source) == {
        "Science/Astronomy": 3,
        "Money": 10,
    }
    with pytest.raises(NotFoundError):
        examples.analytics.concepts("Golf")


def test_communities_follow_the_topics_and_repeat(examples, gold):
    found = examples.analytics.communities()
    number = {each: community.number for community in found for each in community.ids}
    assert normalized_mutual_info_score(list(gold.values()), [number[each] for each in gold]) > 0.75
    assert "telescope" in found[number["black-hole.txt"] - 1].words
    assert len({community.name for community in found}) == len(found)
    assert examples.analytics.communities() == found
    assert sorted(stored(examples, "IN_COMMUNITY")) == sorted((each, c.name) for c in found for each in c.ids)
    assert len(examples.analytics.communities(resolution=4)) > len(found)
    assert examples.cypher("CALL gds.graph.list() YIELD graphName RETURN graphName") == []


def test_proposed_taxonomy_files_the_documents_by_topic(scratch, examples, gold, cli, tmp_path):
    documents, proposal = tmp_path / "documents.jsonl", tmp_path / "proposal.yaml"
    documents.write_text("".join(json.dumps({"id": d.id, "text": d.text}) + "\n" for d in examples.documents()))
    outcome = cli("analyze", "taxonomy", documents, "-l", scratch.name, "-o", proposal)
    assert outcome.exit_code == 0, outcome.stderr
    with pytest.raises(InputError, match="has no taxonomy"):
        scratch.analytics.missing_categories()
    assert len(read_taxonomy(proposal).leaves) >= 4
    decisions = scratch.categorize(documents, proposal, min_confidence=0)
    assert normalized_mutual_info_score([gold[d.id] for d in decisions], [d.category for d in decisions]) > 0.7


def test_many_leaves_are_grouped_under_named_branches(examples):
    proposal = examples.analytics.propose_taxonomy(resolution=6)
    assert max(len(proposal.paths(leaf.id)[0]) for leaf in proposal.leaves) == 2
    assert as_taxonomy(taxonomy_as_dict(proposal)) == proposal


def test_a_flawed_taxonomy_is_diagnosed(scratch, examples, gold):
    """Astronomy is missing, and one category holds two topics."""
    names = ["Soccer", "Tennis", "Medicine", "Banking", "Tax", "Cooking and gardening"]
    scratch.categorize(examples.documents(), names)
    [first, *_] = scratch.analytics.missing_categories()
    assert {gold[each] for each in first.community.ids} == {"Science/Astronomy"}

    [split] = [each for each in scratch.analytics.splits() if each.category == "Cooking and gardening"]
    assert {gold[part.ids[0]] for part in split.parts} >= {"Home/Cooking", "Home/Gardening"}
    assert len(stored(scratch, "SPLITS_INTO")) >= 2

    # Two categories that each get half of two topics.
    money = sorted(each for each, label in gold.items() if label.startswith("Money"))
    money.sort(key=gold.get)
    scratch.learn([{"id": each, "labels": [("Banking", "Tax")[at % 2]]} for at, each in enumerate(money)])
    overlap = scratch.analytics.overlaps()[0]
    assert {overlap.category, overlap.other} == {"Banking", "Tax"}
    assert (overlap.category, overlap.other) in stored(scratch, "OVERLAPS")


def test_wrong_label_is_doubted_and_left_alone(examples):
    [doubt] = examples.analytics.doubtful_labels()
    assert (doubt.id, doubt.labels, doubt.suggested) == ("comet.txt", ["Sport/Tennis"], "Science/Astronomy")
    assert stored(examples, "LOOKS_LIKE") == [("comet.txt", "Science/Astronomy")]
    assert examples.results(["comet.txt"])[0].category == "Sport/Tennis"


def test_copies_are_grouped_and_odd_names_survive_graphml(scratch, examples, tmp_path):
    texts = {document.id: document.text for document in examples.documents()[:8]}
    [first, second, *_] = texts
    odd = '<copy id="1"> & é'
    texts |= {odd: texts[first], "edited": texts[first] + " Thanks.", "forwarded": "Fwd: " + texts[second]}
    scratch.categorize([{"id": name, "text": text} for name, text in texts.items()], ["A <b> & c", "Tax"])
    found = scratch.analytics.duplicates()
    assert [(each.id, each.original) for each in found] == [(odd, first), ("edited", first), ("forwarded", second)]
    assert [each.id for each in scratch.analytics.duplicates(similarity=1)] == [odd]
    assert stored(scratch, "DUPLICATE_OF") == [(odd, first)]

    scratch.analytics.communities()
    scratch.remove(["edited"])
    scratch.analytics.export_graphml(tmp_path / "library.graphml")
    graph = networkx.read_graphml(tmp_path / "library.graphml")
    labels = {(node["kind"], node["label"]) for node in graph.nodes.values()}
    assert {("Document", odd), ("Category", "A <b> & c")} <= labels
    assert {label for kind, label in labels if kind == "Document"} == texts.keys() - {"edited"}
    relations = Counter(relation for *_, relation in graph.edges(data="relation"))
    assert [relations[each] for each in ("SIMILAR", "ABOUT")] == [
        len(stored(scratch, each)) for each in ("SIMILAR", "ABOUT")
    ]


def test_duplicate_groups_are_the_connected_components():
    rng, ids = random.Random(0), [f"d{number}" for number in range(40)]
    for _ in range(20):
        pairs = [(*rng.sample(ids, 2), 0.95) for _ in range(rng.randrange(30))]
        components = networkx.connected_components(networkx.Graph([pair[:2] for pair in pairs]))
        expected = {each: min(part, key=ids.index) for part in components for each in part}
        found = {each.id: each.original for each in group_duplicates(ids, pairs)}
        assert found == {each: original for each, original in expected.items() if each != original}


def test_a_single_document_has_no_communities(scratch):
    scratch.add(["The goalkeeper saved a penalty."], method="graph")
    with pytest.raises(InputError, match="No two documents"):
        scratch.analytics.communities()


@pytest.mark.parametrize("analysis", ["concepts", "communities", "overlaps"])
def test_command_writes_rows_and_a_plot(examples, cli, tmp_path, analysis):
    outcome = cli("analyze", analysis, *NAME, "--format", "jsonl", "--plot", tmp_path / "plot.svg")
    assert outcome.exit_code == 0, outcome.stderr
    rows = [json.loads(line) for line in outcome.stdout.splitlines()]
    assert len(rows) == len(getattr(examples.analytics, analysis)()) > 0
    assert "<svg" in (tmp_path / "plot.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["communities", "--resolution", "0"], "above 0"),
        (["communities", "--resolution", "nan"], "above 0"),
        (["duplicates", "--similarity", "2"], "at most 1"),
        (["concepts", "--plot", "plot.doc"], ".png"),
        (["taxonomy", "-o", "taxonomy.doc"], ".yaml"),
    ],
)
def test_bad_option_is_explained(examples, cli, arguments, cause):
    outcome = cli("analyze", *arguments, *NAME)
    assert outcome.exit_code == 1
    assert cause in outcome.stderr
