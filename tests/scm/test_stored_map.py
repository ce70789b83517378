import io
import json
import logging

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.sparse import load_npz

from semgraph.errors import InputError, NotFoundError
from semgraph.estimators import ExtendedVectorizer
from semgraph.library import Library
from semgraph.scm import fitting, placing, training

NAME = ("--library", "letters")
SIDE = 4
HITS = """
MATCH (document:Document {library: $library})-[:HAS_SENTENCE]->(sentence:Sentence)
RETURN document.id AS id, sentence.text AS text, sentence.key AS key,
       [(sentence)-[:HITS]->(neuron) | [neuron.row, neuron.column]] AS hits
ORDER BY document.id, sentence.position
"""


@pytest.fixture(scope="module")
def mapped(database, cli, letters, tmp_path_factory):
    file = tmp_path_factory.mktemp("letters") / "letters.jsonl"
    file.write_text("\n".join(map(json.dumps, [*letters, {"id": "blank", "text": ""}])))
    outcome = cli("scm", "train", file, *NAME, "--side", SIDE, "--method", "graph", "--format", "jsonl")
    assert json.loads(outcome.stdout).items() >= {"documents": 24, "sentences": 120, "failed_sentences": 0}.items()
    library = Library("letters", driver=database)
    yield library
    library.drop()


def test_the_graph_holds_sentences_mentions_and_a_lattice(mapped):
    assert all(len(row["hits"]) == 1 for row in mapped.cypher(HITS))
    [row] = mapped.cypher("""
        MATCH (sentence:Sentence {library: $library, text: 'Please send the kettle.'})-[:MENTIONS]->(synset)
        RETURN sentence.attributes AS attributes, collect(synset.name) AS synsets""")
    assert "request" in row["attributes"] and "kettle.n.01" in row["synsets"]
    gaps = mapped.cypher("""
        MATCH (a:Neuron {library: $library})-[:NEXT_TO]->(b)
        RETURN abs(a.row - b.row) + abs(a.column - b.column) AS gap""")
    assert gaps == [{"gap": 1}] * 2 * SIDE * (SIDE - 1)


def test_the_neuron_highest_on_the_request_plane_holds_requests(mapped, cli):
    view = mapped.scm.view()
    row, column = divmod(int(np.argmax(np.multiply(view.planes["request"], view.hits))), SIDE)
    neuron = mapped.scm.neuron(row, column)
    assert "request" in neuron.traits
    assert neuron.hits == view.category_hits["asking"][row * SIDE + column] > 0
    assert neuron.sentences[0].text in cli("scm", "neuron", row, column, *NAME).stdout


def test_the_transformer_gives_the_librarys_vectors(mapped, letters):
    stored, vectorizer = mapped.vectors("extended"), ExtendedVectorizer(side=SIDE)
    direct = vectorizer.fit_transform([letter["text"] for letter in letters] + [""])
    assert vectorizer.get_feature_names_out().tolist() == stored.features
    assert direct.toarray() == pytest.approx(stored.matrix.toarray(), abs=1e-4)


def test_raw_extended_vectors_are_tfidf_and_the_hit_counts(mapped):
    tfidf, hits = (mapped.vectors(kind).matrix.toarray() for kind in ("tfidf", "scm"))
    assert np.linalg.norm(tfidf, axis=1) == pytest.approx([1] * 24 + [0])
    assert hits.sum(axis=1).tolist() == [5] * 24 + [0]
    assert hits[0].tolist() == mapped.scm.hits("asking-printer")
    assert (mapped.vectors("extended", raw=True).matrix.toarray() == np.hstack([tfidf, hits])).all()


def test_exports_load_in_scipy_and_pandas(mapped, cli, tmp_path):
    cli("vectors", "--kind", "synset", *NAME, "-o", tmp_path / "v.npz")
    matrix, names = load_npz(tmp_path / "v.npz"), np.load(tmp_path / "v.npz")
    wide = pd.DataFrame(matrix.toarray(), index=names["ids"], columns=names["features"])
    assert wide.index[wide["kettle.n.01"] > 0].tolist() == ["asking-kettle", "telling-kettle"]
    long = pd.read_csv(io.StringIO(cli("vectors", "--kind", "synset", *NAME, "--format", "csv").stdout))
    assert len(long) == matrix.nnz
    assert long["value"].tolist() == pytest.approx(
        wide.stack()[list(zip(long["id"], long["feature"], strict=True))].tolist()
    )


def test_similar_by_topic_and_by_style_differ(mapped, cli):
    assert mapped.similar("asking-kettle")[0].id == "telling-kettle"
    by_style = mapped.similar("asking-kettle", by="style", limit=11)
    assert len(by_style) == 11 and all(each.id.startswith("asking") for each in by_style)
    both = json.loads(cli("similar", "asking-kettle", "--by", "both", "--limit", 1, "--format", "jsonl", *NAME).stdout)
    assert min(both["topic"], both["style"]) < both["score"] < max(both["topic"], both["style"])


def test_evaluation_beats_its_control_and_both_pictures_are_drawn(mapped, cli, tmp_path):
    outcome = cli("scm", "evaluate", *NAME, "--format", "jsonl", "--plot", tmp_path / "measures.svg")
    rows = {row["vectors"]: row for row in map(json.loads, outcome.stdout.splitlines())}
    assert rows["raw hits"]["separation"] > 2 * rows["raw hits, shuffled"]["separation"]
    assert rows["tfidf"]["I(C,D)"] == pytest.approx(rows["tfidf"]["H(C)"] - rows["tfidf"]["H(C|D)"], abs=1e-3)
    assert "asking" in (tmp_path / "measures.svg").read_text()
    cli("scm", "plot", *NAME, "-o", tmp_path / "map.png")
    assert np.asarray(Image.open(tmp_path / "map.png")).std() > 20


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("scm", "neuron", SIDE, 0), "from 0 to 3"),
        (("scm", "plot", "-o", "map.txt"), ".png"),
        (("scm", "train", "--parser", "other"), "link-grammar"),
        (("vectors", "--kind", "other"), "tfidf, synset"),
        (("similar", "blank"), "no usable text"),
        (("similar", "absent"), "no document"),
        (("similar", "asking-lamp", "--by", "colour"), "topic, style"),
    ],
)
def test_wrong_input_is_explained(mapped, cli, arguments, message):
    outcome = cli(*arguments, *NAME)
    assert outcome.exit_code == 1 and message in outcome.stderr


def test_a_library_without_a_map_or_sentences_says_so(library):
    library.add(["12345"], method="graph")
    with pytest.raises(NotFoundError, match="scm train"):
        library.vectors("extended")
    with pytest.raises(InputError, match="no English sentence"):
        library.scm.train()


def test_later_documents_join_the_map_and_unchanged_text_is_not_parsed_again(library, letters, monkeypatch):
    monkeypatch.setattr(fitting, "TRAINING_SENTENCES", 15)
    monkeypatch.setattr(placing, "SENTENCES_PER_BATCH", 12)
    library.scm.train(letters[:4], side=SIDE, method="graph")
    library.add(
        [{"id": "copy", "text": letters[0]["text"]}, {"id": letters[1]["id"], "text": "It broke."}], update=True
    )
    assert library.scm.hits("copy") == library.scm.hits(letters[0]["id"])
    assert sum(library.scm.hits(letters[1]["id"])) == 1
    before = library.cypher(HITS)
    assert library.scm.train(side=3, training="online").sentences == 21
    after = library.cypher(HITS)
    assert [row["key"] for row in after] == [row["key"] for row in before]
    assert all(len(row["hits"]) == 1 and max(row["hits"][0]) < 3 for row in after)
    library.remove(["copy"])
    assert sum(library.scm.view().hits) == 16


def test_an_interrupted_training_leaves_the_old_map_and_a_rerun_finishes(library, letters, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    library.scm.train(letters[:4], side=SIDE, method="graph")
    view, hits = library.scm.view(), library.cypher(HITS)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(training, "publish_map", interrupt)
        library.scm.train(side=3)
    assert library.scm.view() == view
    library.scm.train(side=SIDE)
    assert (library.scm.view(), library.cypher(HITS)) == (view, hits)


@pytest.mark.system
def test_changing_the_parser_parses_again_and_failures_are_reported(library, letters, caplog):
    salad = {"id": "salad", "text": "Dogs bark.\n\nThe of the of the of the of the of the of the of the dog."}
    library.scm.train([*letters[:2], salad], side=SIDE, method="graph")
    with caplog.at_level(logging.INFO, "semgraph"):
        summary = library.scm.train(parser="link-grammar", side=SIDE)
    assert (summary.sentences, summary.failed_sentences) == (11, 1)
    assert "salad: The of the" in caplog.text
    planes = library.scm.view().planes
    assert "S" in planes and "nsubj" not in planes
    assert library.scm.train(side=SIDE) == summary


def test_learning_uses_the_hits_when_only_style_tells_the_classes_apart(library):
    things, verbs = ["printer", "camera", "kettle", "lamp", "radio", "oven"], ["check", "clean", "open", "pack"]

    def letter(form, thing, verb):
        return " ".join(form.format(verb, name) for name in (thing, "box", "door", "bag"))

    forms = {"Red": "They will not {} the {}.", "Blue": "They {} a {}."}  # They differ in function words only.
    labelled = [
        {"id": f"{label}-{thing}-{verb}", "text": letter(form, thing, verb), "labels": [label]}
        for label, form in forms.items()
        for thing in things
        for verb in verbs
    ]
    library.scm.train(labelled, side=SIDE, method="graph")
    library.learn(labelled)
    new = [letter(form, "window", "paint") for form in forms.values()]
    assert [decision.best_guess for decision in library.suggest(new)] == ["Red", "Blue"]
    library.scm.train(side=3, seed=1)
    decisions = library.categorize(new)
    assert [decision.best_guess for decision in decisions] == ["Red", "Blue"]
    assert "style" in decisions[0].reason
