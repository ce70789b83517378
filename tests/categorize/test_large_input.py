"""The paths that only large libraries take, with their thresholds lowered."""

import random

import pytest

from semgraph import spool
from semgraph.categorize import reading
from semgraph.learning import sampling
from semgraph.store import documents

CATEGORIES = ["Soccer", "Cooking", "Astronomy"]


def test_input_that_waits_on_disk_gets_the_same_decisions(new_library, records, monkeypatch):
    records += [{"text": "Bake the loaf.", "shop": shop} for shop in ("north", "south")] + [{"id": "none", "text": ""}]
    records += [{"id": "twin", "text": records[0]["text"]}]
    in_memory = new_library().categorize(records, CATEGORIES, batch="may")
    monkeypatch.setattr(spool, "PAGE_SIZE", 1200)
    monkeypatch.setattr(documents, "CHARACTERS_PER_BATCH", 150)
    monkeypatch.setattr(reading, "CHARACTERS_PER_ENCODING", 3 * reading.TEXT_CHARACTERS)
    library = new_library()
    assert library.categorize(iter(records), CATEGORIES, batch="may") == in_memory
    assert library.categorize(iter(records), batch="may") == in_memory


@pytest.mark.parametrize("method", ["hybrid", "paper"])
def test_a_model_fitted_on_a_sample_files_the_rest_and_keeps_every_label(
    library, labelled_examples, monkeypatch, method
):
    rng, words = random.Random(0), {}
    for example in labelled_examples:
        words.setdefault(example["labels"][0], []).extend(example["text"].split())
    gold = {f"{label} {number}": label for label in words for number in range(20)}
    records = [{"id": name, "text": " ".join(rng.sample(words[label], 40))} for name, label in gold.items()]

    def right():
        return sum(each.best_guess == gold[each.id] for each in library.results())

    library.categorize(records, list(words), method=method)
    fitted_on_all = right()
    monkeypatch.setattr(sampling, "MOST_CELLS", 50 * len(words))
    library.refresh()
    assert right() >= 0.95 * fitted_on_all

    lesson = library.learn([{"id": name, "labels": [gold[name]]} for name in list(gold)[::2]])
    assert library.summary().confirmed == lesson.labelled == 80
    assert right() >= fitted_on_all
