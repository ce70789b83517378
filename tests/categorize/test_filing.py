import random

import pandas as pd
import pytest

from semgraph import Library
from semgraph.errors import InputError, NotFoundError, UnavailableError
from semgraph.text.encoder import Encoder

CATEGORIES = ["Soccer", "Cooking", "Astronomy"]
BY_PREFIX = {"s": "Soccer", "c": "Cooking", "a": "Astronomy"}


def test_the_example_library_is_filed_rightly(examples, labelled_examples):
    gold = {record["id"]: record["labels"][0] for record in labelled_examples}
    decisions = examples.results()
    assert all(
        decision.category in (gold[decision.id], None) for decision in decisions if len(decision.path or "ab") > 1
    )
    assert sum(decision.best_guess == gold[decision.id] for decision in decisions) >= 31
    assert examples.summary().filed >= 28


@pytest.mark.parametrize("method", ["graph", "hybrid"])
def test_the_order_of_documents_and_categories_changes_no_answer(new_library, records, method):
    first = new_library().categorize(records, CATEGORIES, method=method, min_confidence=0)
    shuffled = random.Random(1).sample(records, len(records))
    second = new_library().categorize(shuffled, CATEGORIES[::-1], method=method, min_confidence=0)
    assert [decision.id for decision in second] == [record["id"] for record in shuffled]
    assert {each.id: each for each in second} == {each.id: each for each in first}
    assert all(decision.category == BY_PREFIX[decision.id[0]] for decision in first)


def test_running_twice_duplicates_nothing(filed, records, census):
    counts, decisions = census(filed), filed.results()
    assert filed.categorize(records, CATEGORIES) == decisions
    assert census(filed) == counts
    assert filed.refresh().moves == []
    assert census(filed) == counts


def test_unusable_documents_get_a_row_with_the_cause(library):
    french = "Le gouvernement a annoncé hier une nouvelle réforme des retraites qui sera débattue à l'automne prochain."
    decisions = library.categorize(["", "it is, of the 42", french, "Bake the pie."], CATEGORIES, min_confidence=0)
    assert [(each.category, each.status, each.reason) for each in decisions[:3]] == [
        (None, "unusable", "the document is empty"),
        (None, "unusable", "the text has no usable word"),
        (None, "unusable", "the text is not English"),
    ]
    assert decisions[3].category == "Cooking"


def test_a_library_of_only_unusable_documents_takes_good_ones_later(library):
    assert library.categorize([""], CATEGORIES)[0].status == "unusable"
    assert library.suggest(["Bake the pie."], min_confidence=0)[0].category == "Cooking"
    assert library.categorize(["Bake the pie."], min_confidence=0)[0].category == "Cooking"


def test_new_documents_leave_earlier_decisions_as_they_are(filed):
    earlier = filed.results()
    one = filed.categorize([{"id": "s4", "text": "The referee gave the striker a penalty."}])
    more = filed.categorize(["Fry the garlic in oil.", "The moon and Saturn rise at dusk.", "Bake the bread."])
    assert [decision.best_guess for decision in one + more] == ["Soccer", "Cooking", "Astronomy", "Cooking"]
    assert filed.results() == earlier + one + more


def test_a_suggestion_stores_nothing_and_is_what_categorize_then_gives(filed, census):
    counts, record = census(filed), {"id": "new", "text": "A zorblaxian goalkeeper caught the corner kick."}
    suggested = filed.suggest([record])
    assert filed.explain_text(record["text"]).candidates[0].category == "Soccer"
    assert census(filed) == counts
    assert filed.categorize([record]) == suggested


def test_unchanged_text_is_never_encoded_twice(filed, records, monkeypatch):
    encoded, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, texts: encoded.extend(texts) or encode(self, texts))
    twins = [{"id": name, "text": "Whisk the eggs."} for name in "xy"]
    filed.categorize([*records, {"id": "copy", "text": records[0]["text"]}, *twins], CATEGORIES)
    filed.refresh()
    filed.apply_taxonomy([*CATEGORIES, "Music"])
    assert [text for text in encoded if text in {record["text"] for record in records + twins}] == ["Whisk the eggs."]


def test_a_known_id_with_other_text_needs_update_or_batch(filed, census):
    counts, reused = census(filed), [{"id": "s1", "text": "Bake the pie with onions."}, {"id": "z", "text": "Soup."}]
    with pytest.raises(InputError, match=r'"s1".*--update.*--batch'):
        filed.categorize(reused)
    assert census(filed) == counts
    assert [each.id for each in filed.categorize(reused, batch="week2")] == ["week2:s1", "week2:z"]
    assert filed.results(["s1"])[0].best_guess == "Soccer"
    assert filed.categorize(reused, update=True)[0].best_guess == "Cooking"


def test_a_file_that_is_edited_or_moved_keeps_its_correction(library, records, tmp_path):
    for record in records:
        (tmp_path / f"{record['id']}.txt").write_text(record["text"])
    library.categorize(tmp_path, CATEGORIES)
    library.correct("s1.txt", "Cooking")
    library.correct("s2.txt", "Astronomy")
    (tmp_path / "s1.txt").write_text("The soccer match ended in a draw.")
    (tmp_path / "old").mkdir()
    (tmp_path / "s2.txt").rename(tmp_path / "old" / "renamed.txt")
    decisions = {each.id: (each.category, each.status) for each in library.categorize(tmp_path)}
    assert decisions["s1.txt"] == ("Cooking", "confirmed")
    assert decisions["old/renamed.txt"] == ("Astronomy", "confirmed")
    assert {each.id for each in library.results()} == set(decisions)
    assert library.documents(["s1.txt"])[0].text == "The soccer match ended in a draw."


def test_a_document_that_fits_nowhere_is_left_for_review_or_goes_to_other(new_library, records):
    stray = {"id": "stray", "text": "Please reset the password of my e-mail account before the audit."}
    left = new_library().categorize([*records, stray], CATEGORIES)[-1]
    assert (left.category, left.status, left.best_guess in CATEGORIES) == (None, "review", True)
    decisions = new_library().categorize([*records, stray], [*CATEGORIES, "Other"])
    assert [decision.id for decision in decisions if decision.category == "Other"] == ["stray"]


def test_options_apply_to_stored_documents_too(examples):
    text = "The goalkeeper saved a penalty."
    assert examples.suggest([text], min_confidence=1)[0].status == "review"
    assert examples.suggest([text], min_confidence=0, under="Home")[0].path[0] == "Home"


def test_a_rerun_with_another_threshold_decides_by_it(filed, records):
    assert {each.status for each in filed.categorize(records, min_confidence=1)} == {"review"}
    assert len(filed.results(review=True)) == len(records)
    assert {each.status for each in filed.categorize(records, min_confidence=0)} == {"filed"}


def test_multi_label_files_a_document_under_both_its_topics(examples):
    both = "Tennis and soccer: the sports club offers tennis lessons and soccer training."
    mixed, single = examples.suggest([both, "Roast the chicken in the oven."], multi_label=True)
    assert set(mixed.categories) == {"Sport/Soccer", "Sport/Tennis"}
    assert single.categories == ("Home/Cooking",)


def test_odd_names_and_several_parents_work(library):
    shared = {"id": "hiv", "name": "HIV/AIDS"}
    taxonomy = [
        {"name": "Health", "children": [shared]},
        {"name": "Company's `work`", "children": [shared, {"name": "HR"}, {"name": "Zentrix"}]},
    ]
    texts = ["Antiretroviral drugs suppress HIV.", "Payroll and hiring of employees.", "Zentrix crashes on start."]
    decisions = library.categorize(texts, {"categories": taxonomy}, min_confidence=0)
    assert [each.path for each in decisions] == [
        ("Health", "HIV/AIDS"),
        ("Company's `work`", "HR"),
        ("Company's `work`", "Zentrix"),
    ]
    assert len(library.taxonomy().categories) == 5


def test_a_dataframe_keeps_its_other_columns(library, records):
    decisions = library.categorize(pd.DataFrame(records).assign(owner="sales"), CATEGORIES, method="graph")
    assert [each.fields for each in decisions + library.results()] == [{"owner": "sales"}] * 18


def test_switching_method_gives_what_a_new_library_would(filed, new_library, records):
    switched = filed.categorize(records, method="graph")
    assert switched == new_library().categorize(records, CATEGORIES, method="graph")


def test_a_missing_encoder_names_the_other_method_and_stores_nothing(library, records, tmp_path, census):
    with pytest.raises(UnavailableError, match="--method graph"):
        library.categorize(records, CATEGORIES, encoder=str(tmp_path))
    assert census(library) == {}


def test_remove_deletes_all_that_hangs_on_a_document(filed, new_library, records, census):
    filed.correct("s1", "Cooking")
    filed.remove(["s1"])
    with pytest.raises(NotFoundError, match='no document "s1"'):
        filed.explain("s1")
    filed.refresh()
    fresh = new_library()
    assert fresh.categorize(records[1:], CATEGORIES) == filed.results()
    assert {kind: count for kind, count in census(filed).items() if kind not in ("step", "CHANGED")} == census(fresh)


def test_drop_leaves_nothing_and_touches_no_other_library(filed, examples, census, database, home):
    counts, caches = census(examples), len(list((home / "derived").iterdir()))
    filed.drop()
    assert (census(filed), census(examples)) == ({}, counts)
    assert len(list((home / "derived").iterdir())) == caches - 1
    assert filed.name not in [summary.name for summary in Library.all(driver=database)]


def test_the_cache_on_disk_can_be_deleted(filed, database, home):
    text = ["The striker missed a penalty."]
    with_cache = filed.suggest(text)
    for path in (home / "derived").glob("*.npz"):
        path.unlink()
    assert Library(filed.name, driver=database).suggest(text) == with_cache


def test_documents_can_come_before_the_taxonomy(library, new_library, records):
    library.add(records)
    assert {each.status for each in library.results()} == {"review"}
    library.apply_taxonomy(CATEGORIES)
    assert library.results() == new_library().categorize(records, CATEGORIES)
