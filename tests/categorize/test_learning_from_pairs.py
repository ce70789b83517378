"""Learned weights: stored for one library, used by the Cypher, and taken back."""

import csv
import io

import numpy as np
import pytest

from semgraph import Library
from semgraph.categorize.methods import method_for
from semgraph.errors import InputError
from semgraph.pairs.activation import Activation, Wiring
from semgraph.store.factors import read_factors
from semgraph.store.library_store import LibraryStore
from semgraph.wordnet.network import load_network

CATEGORIES = ["Violin", "Trumpet"]
RECORDS = [{"id": word, "text": word} for word in ("cello", "violin", "viol", "trumpet", "trombone", "bugle")]
# The sisters are all alike at first, so these pairs have to be learned.
PAIRS = [("cello", "violin"), ("viol", {"text": "viola da gamba"}), ("trumpet", "trombone")]
EDGES = "MATCH (:Semgraph {key: $library + '|category|Violin'})-[e:%s]->(s:Synset) RETURN s.name AS name, e.weight AS w"


@pytest.fixture
def instruments(new_library):
    def make(method="paper"):
        library = new_library()
        library.categorize(RECORDS, CATEGORIES, method=method)
        return library

    return make


def edges(library, kind="EVOKES"):
    return {row["name"]: row["w"] for row in library.cypher(EDGES % kind)}


def factors(library):
    return read_factors(library.workspace.store)


@pytest.mark.parametrize("method", ["paper", "graph"])
def test_the_cypher_spreads_with_the_learned_weights_just_as_training_does(instruments, method):
    library, other = instruments(method), instruments(method)
    before = edges(library)
    lesson = library.network.learn(PAIRS)
    assert lesson.found_before < lesson.found_after
    assert lesson.found_after + len(lesson.not_found) == lesson.documents == 6
    assert lesson.edges_changed == len(factors(library))
    assert len(library.documents()) == len(RECORDS)

    network, spreading = load_network(), method_for(method, "none").spreading
    wiring, number = Wiring.of(network, spreading.plain), {name: at for at, name in enumerate(network.synsets.names)}
    learned, seeds = np.ones(wiring.weights.nnz), np.zeros(len(number))
    for (source, target), factor in factors(library).items():
        learned[wiring.edge(number[source], number[target])] = factor
    for name, weight in edges(library, "SEED").items():
        seeds[number[name]] = weight
    levels = Activation(wiring, spreading, learned, seeds).levels
    expected = {network.synsets.names[at]: levels[at] for at in np.flatnonzero(levels)}
    assert edges(library) == pytest.approx(expected, abs=1e-6)
    assert edges(library) != pytest.approx(before, abs=1e-3)

    other.refresh()
    assert (factors(other), edges(other)) == ({}, pytest.approx(before))


def test_undo_takes_back_each_lesson_and_a_reset(instruments):
    library = instruments()
    library.correct("bugle", "Violin")
    history = []
    for change in (
        lambda: library.network.learn(PAIRS),
        lambda: library.network.learn([("violin", "viol"), ("trumpet", "bugle"), ("cello", "trombone")], cycles=2),
        library.network.reset,
    ):
        history.append((factors(library), pytest.approx(edges(library)), library.results()))
        change()
        assert factors(library) != history[-1][0]
        assert library.results(["bugle"])[0].category == "Violin"
    assert (factors(library), edges(library)) == history[0][:2]
    assert library.network.reset().step is None
    while history:
        library.undo()
        assert (factors(library), edges(library), library.results()) == history.pop()


@pytest.mark.parametrize("query", ["pairs/add_overlay", "pairs/add_factors", "spread"])
def test_an_interrupted_lesson_is_either_absent_or_finished(instruments, monkeypatch, database, query):
    library, write = instruments(), LibraryStore.write
    before = edges(library)

    def interrupted(self, name, /, **parameters):
        rows = write(self, name, **parameters)
        if name == query:
            raise KeyboardInterrupt
        return rows

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(LibraryStore, "write", interrupted)
        library.network.learn(PAIRS)
    reopened = Library(library.name, driver=database)
    if query != "pairs/add_overlay":
        assert reopened.network.weights().rose
        assert edges(reopened) != pytest.approx(before)
        reopened.undo()
    assert (factors(reopened), edges(reopened)) == ({}, pytest.approx(before))


def test_bad_pairs_name_their_place_and_change_nothing(instruments, census):
    library = instruments()
    before = census(library)
    for pairs, message in [
        ([*PAIRS, ("cello", "harp")], 'pair 4: "harp" is neither a document'),
        ([*PAIRS, ("a long id with a typo", "viol")], "is neither a document"),
        ([*PAIRS, ("viol", {"text": "viol"})], "paired with the same text"),
        ([*PAIRS, ("viol", {"text": "the of and"})], "pair 4: .* no usable word"),
        (PAIRS[:1], "at least two pairs"),
        ([], "at least two pairs"),
    ]:
        with pytest.raises(InputError, match=message):
            library.network.learn(pairs)
    assert census(library) == before


def test_weights_are_learned_with_no_taxonomy_and_travel_in_an_export(new_library, tmp_path):
    library, copy = new_library(), new_library()
    library.add(RECORDS, method="paper")
    library.network.learn(PAIRS)
    library.export(tmp_path / "library.semgraph")
    copy.import_from(tmp_path / "library.semgraph")
    assert factors(copy) == factors(library) != {}
    copy.undo()
    assert factors(copy) == {} != factors(library)


def test_the_commands_learn_show_and_reset(instruments, cli, tmp_path):
    name = instruments().name
    (tmp_path / "gamba.txt").write_text("viola da gamba")
    (tmp_path / "pairs.csv").write_text("a,b\ncello,violin\nviol,gamba.txt\ntrumpet,trombone\n")
    learned = cli("learn", "--pairs", tmp_path / "pairs.csv", "-l", name)
    assert learned.exit_code == 0
    assert "Learned from 3 pairs" in learned.stderr

    rows = list(csv.DictReader(io.StringIO(cli("weights", "--limit", 2, "--format", "csv", "-l", name).stdout)))
    assert [row["change"] for row in rows] == ["rose", "rose", "fell", "fell"]
    highest, high, lowest, low = (float(row["factor"]) for row in rows)
    assert highest >= high > 1 > low >= lowest
    assert all(row["relations"] for row in rows)

    assert cli("weights", "--reset", "-l", name).exit_code == 0
    assert "no learned weights" in cli("weights", "-l", name).stderr
