import json

import pytest

from semgraph.errors import InputError, NotFoundError

LABELS = {"s": "Soccer", "c": "Cooking", "a": "Astronomy"}


@pytest.fixture
def labelled(records):
    return [record | {"labels": [LABELS[record["id"][0]]]} for record in records]


def test_stored_and_new_documents_are_measured_but_not_those_it_was_taught(filed, labelled, census):
    filed.correct("s1", "Soccer")
    before = census(filed)
    others = [
        {"id": "twin", "text": labelled[0]["text"], "labels": ["Soccer"]},
        {"id": "new", "text": "Fry the garlic and bake the bread.", "labels": ["Astronomy"]},
    ]
    report = filed.evaluate(labelled + others)
    assert (report.documents, report.accuracy) == (9, pytest.approx(8 / 9))
    assert [(each.actual, each.predicted) for each in report.confusions] == [("Astronomy", "Cooking")]
    assert census(filed) == before
    assert filed.evaluate([{"id": "c1", "labels": ["Cooking"]}]).accuracy == 1
    with pytest.raises(InputError, match="cannot test it"):
        filed.evaluate(labelled[:1])
    with pytest.raises(NotFoundError, match='no category "Golf"'):
        filed.evaluate([{"text": "A putt", "labels": ["Golf"]}])


def test_a_temporary_library_never_sees_the_labels_and_is_not_kept(database, labelled, cli, tmp_path):
    wrong = {"Soccer": "Cooking", "Cooking": "Astronomy", "Astronomy": "Soccer"}
    path = tmp_path / "wrong.jsonl"
    path.write_text("\n".join(json.dumps(each | {"labels": [wrong[each["labels"][0]]]}) for each in labelled))
    categories = [word for name in wrong for word in ("--category", name)]
    outcome = cli("evaluate", path, *categories, "--format", "jsonl", "--plot", tmp_path / "report.svg")
    summary = json.loads(outcome.stdout.splitlines()[0])
    assert (summary["part"], summary["documents"], summary["accuracy"]) == ("summary", 9, 0)
    assert "<svg" in (tmp_path / "report.svg").read_text()
    assert not database.run_text("MATCH (node:Semgraph) WHERE node.key STARTS WITH '(evaluation)|' RETURN node")
