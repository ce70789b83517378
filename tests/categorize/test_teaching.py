import random

import pytest

from semgraph.categorize.taxonomy_edit import plan_taxonomy
from semgraph.errors import InputError, NotFoundError
from semgraph.inputs.taxonomy import as_taxonomy
from semgraph.store.judgements import Judgement

CATEGORIES = ["Soccer", "Cooking", "Astronomy"]
STRAYS = [
    {"id": "p1", "text": "Please reset the password of my e-mail account."},
    {"id": "p2", "text": "Please reset the password of my e-mail account today."},
]


def placed(library, document_id):
    [decision] = library.results([document_id])
    return decision.category, decision.status


def scores(library):
    return [candidate.score for name in ("s2", "c1") for candidate in library.explain(name).candidates]


def test_a_correction_reaches_a_similar_document_and_undo_takes_both_back(library, records):
    before = library.categorize(records + STRAYS, CATEGORIES)
    other = next(name for name in CATEGORIES if name != before[-1].best_guess)
    change = library.correct("p1", other)
    assert [(move.id, move.after.best_guess) for move in change.moves] == [("p2", other)]
    assert library.explain("p2").candidates[0].similar[0].confirmed
    assert {move.id for move in library.undo().moves} == {"p1", "p2"}
    assert library.results() == before
    with pytest.raises(InputError, match="no correction"):
        library.undo()


def test_a_confirmed_label_survives_everything(filed, records):
    filed.correct("s1", "Cooking")
    filed.categorize(records, CATEGORIES, min_confidence=1)
    filed.refresh()
    filed.categorize([{"id": "s1", "text": ""}], update=True)
    filed.categorize(records, [*CATEGORIES, "Music"], method="graph", update=True)
    assert placed(filed, "s1") == ("Cooking", "confirmed")
    [row] = filed.cypher("MATCH (j:Judgement:Semgraph {library: $library}) RETURN j.text AS text")
    assert row["text"] == records[0]["text"]


def test_a_rejected_category_is_never_suggested_again(filed):
    filed.correct("s1", rejected="Soccer")
    filed.learn()
    assert "Soccer" not in [guess.category for guess in filed.results(["s1"])[0].guesses]
    filed.correct("s1", rejected=["Cooking", "Astronomy"])
    assert placed(filed, "s1") == (None, "review")
    filed.correct("s1", "soccer")
    assert placed(filed, "s1") == ("Soccer", "confirmed")


def test_undo_takes_back_learning_with_its_weights_and_documents(filed):
    filed.categorize([{"id": "blank", "text": ""}])
    decisions, before = filed.results(), scores(filed)
    labels = [{"id": name, "labels": ["Cooking"]} for name in ("s1", "blank")]
    lesson = filed.learn([*labels, {**STRAYS[0], "labels": ["Astronomy"]}])
    assert (lesson.labelled, placed(filed, "p1")) == (3, ("Astronomy", "confirmed"))
    assert scores(filed) != pytest.approx(before)
    filed.undo()
    assert filed.results() == decisions
    assert scores(filed) == pytest.approx(before)


def test_learning_counts_each_label_once(filed):
    """A label votes through its links only until the model has learned it."""
    filed.learn([{"id": "s1", "labels": ["Soccer"]}])
    [row] = filed.cypher("MATCH (d:Semgraph {key: $library + '|document|s2'}) RETURN d.scores[0] AS score")
    assert row["score"] == pytest.approx(filed.explain("s2").candidates[0].score)


def test_undo_of_a_correction_that_a_refresh_has_learned(filed):
    decisions, before = filed.results(), scores(filed)
    filed.correct("s1", "Cooking")
    filed.refresh()
    filed.undo()
    assert filed.results() == decisions
    assert scores(filed) == pytest.approx(before)


def test_labels_alone_make_a_library_and_teach_names_that_mean_nothing(library, labelled_examples):
    codes = {label: f"Q{at}" for at, label in enumerate(sorted({each["labels"][0] for each in labelled_examples}))}
    lesson = library.learn([each | {"labels": [codes[each["labels"][0]]]} for each in labelled_examples])
    assert lesson.after > lesson.before + 0.3
    texts = ["The striker scored a goal.", "Income tax is due in April."]
    assert [each.best_guess for each in library.suggest(texts)] == [codes["Sport/Soccer"], codes["Money/Tax"]]


def test_learn_says_why_there_is_nothing_to_learn_from(filed):
    assert filed.learn().summary == "Nothing to learn from: no document has a label"
    labels = [{"id": "s1", "labels": ["Soccer"]}]
    filed.learn(labels)
    assert "learned all these labels already" in filed.learn(labels).summary


def test_a_bad_label_changes_nothing(filed, census):
    counts = census(filed)
    with pytest.raises(NotFoundError, match=r'no category "Golf".*Soccer'):
        filed.learn([{**STRAYS[0], "labels": ["Soccer"]}, {**STRAYS[1], "labels": ["Golf"]}])
    with pytest.raises(NotFoundError, match='no document "nobody"'):
        filed.correct("nobody", "Soccer")
    assert census(filed) == counts


def test_accept_confirms_many_in_one_step(filed):
    filed.accept(["s1", "c1"])
    assert [placed(filed, name) for name in ("s1", "c1")] == [("Soccer", "confirmed"), ("Cooking", "confirmed")]
    filed.undo()
    assert filed.summary().confirmed == 0


def test_a_change_of_taxonomy_keeps_labels_or_asks_and_can_be_undone(filed):
    filed.correct("s1", "Soccer")
    filed.correct("c1", "Cooking")
    before, taxonomy = filed.results(), filed.taxonomy()
    edited = ["Sport > Soccer", "Sport > Golf", "Astronomy", "Food"]
    preview = filed.apply_taxonomy(edited, preview=True)
    assert [(edit.change, edit.before, edit.labels) for edit in preview.edits if edit.before] == [
        ("moved", "Soccer", 1),
        ("deleted", "Cooking", 1),
    ]
    with pytest.raises(InputError, match='--map "Cooking=NEW"'):
        filed.apply_taxonomy(edited)
    assert filed.results() == before

    filed.apply_taxonomy(edited, {"Cooking": "Food"})
    assert [placed(filed, name) for name in ("s1", "c1")] == [("Sport/Soccer", "confirmed"), ("Food", "confirmed")]
    assert filed.taxonomy().find("Food").id == taxonomy.find("Cooking").id
    filed.apply_taxonomy(["Astronomy", "Food"], {"Sport/Soccer": "Food"})
    assert placed(filed, "s1") == ("Food", "confirmed")
    filed.undo()
    filed.undo()
    assert (filed.taxonomy(), filed.results()) == (taxonomy, before)


@pytest.mark.parametrize("seed", range(40))
def test_no_edit_of_a_taxonomy_moves_a_label_to_another_name(seed):
    rng = random.Random(seed)

    def shuffled_tree():
        return as_taxonomy([f"{rng.choice('AB')} > {name}" for name in rng.sample("uvwxyz", rng.randint(2, 5))])

    stored = shuffled_tree()
    for _ in range(4):
        judgements = {leaf.name: Judgement((leaf.id,)) for leaf in stored.leaves}
        plan = plan_taxonomy(stored, shuffled_tree(), judgements, {})
        assert len({each.id for each in plan.taxonomy.categories}) == len(plan.taxonomy.categories)
        deleted = {edit.before for edit in plan.edits if edit.change == "deleted" and edit.labels}
        for name, judgement in judgements.items():
            [category_id] = judgement.confirmed
            if stored.label(category_id) in deleted:
                assert name not in {leaf.name for leaf in plan.taxonomy.leaves}
            else:
                assert plan.taxonomy[category_id].name == name
        stored = plan.taxonomy
