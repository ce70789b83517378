import csv
import random

import openpyxl
import pytest

from semgraph.errors import InputError
from semgraph.inputs.documents import ReadOptions
from semgraph.inputs.labels import read_labelled
from semgraph.outputs import result_row, write_results


def result(id_, category="Sport/Golf", **more):
    decision = {"id": id_, "category": category, "confidence": 0.5, "status": "filed", "best_guess": "Sport/Golf"}
    return result_row(decision | more, {"Category": "theirs", "subject": "A putt"}, "A putt on the last green")


def edit(path, changes):
    """Applies {(row, column): value} as a spreadsheet program would."""
    if path.suffix == ".xlsx":
        workbook = openpyxl.load_workbook(path)
        header = [cell.value for cell in workbook.active[1]]
        for (row, column), value in changes.items():
            workbook.active.cell(row + 2, header.index(column) + 1).value = value
        workbook.save(path)
        return
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    for (row, column), value in changes.items():
        rows[row][header.index(column)] = value
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows([header, *reversed(rows)])


def verdicts(path, **options):
    documents = read_labelled([path], ReadOptions(**options))
    assert not any(document.text for document in documents)
    return {document.id: (document.labels, document.not_labels) for document in documents}


@pytest.fixture(params=["results.csv", "results.xlsx"])
def sheet(request, tmp_path):
    return tmp_path / request.param


def test_only_changed_or_marked_rows_come_back(sheet):
    ids = ["untouched", "007", "ticked", "refused", "cleared", "retyped"]
    write_results([*map(result, ids), result("guess", None), result("left", None)], path=sheet)
    edit(
        sheet,
        {
            (1, "id"): 7,
            (1, "category"): "Money > Tax",
            (2, "confirm"): "X",
            (3, "confirm"): "no",
            (4, "category"): None,
            (5, "category"): "sport / golf",
            (6, "confirm"): "yes",
        },
    )
    golf = ("Sport/Golf",)
    assert verdicts(sheet) == {
        "007": (("Money/Tax",), ()),
        "ticked": (golf, ()),
        "refused": ((), golf),
        "cleared": ((), golf),
        "guess": (golf, ()),
    }


def test_a_multi_label_row_takes_its_edited_list(sheet):
    write_results([result(id_, categories=["Sport/Golf", "A;B"]) for id_ in "abc"], path=sheet)
    edit(sheet, {(0, "categories"): "Sport/Golf; Tax", (1, "confirm"): "y"})
    assert verdicts(sheet) == {"a": (("Sport/Golf", "Tax"), ()), "b": (("Sport/Golf", "A;B"), ())}


def test_awkward_ids_and_names_survive_the_round_trip(sheet):
    rng = random.Random(0)
    awkward = ["=", "'", "+", "-", "@", ";", "|", '"', ",", "é", "_x0041_", "\x1b", "1", "[", "]", " x"]
    texts = sorted({"".join(rng.choices(awkward, k=rng.randint(1, 4))).strip() for _ in range(300)})
    write_results([result(text, text, best_guess=text) for text in texts], path=sheet)
    edit(sheet, {(row, "confirm"): "yes" for row in range(0, len(texts), 2)})
    assert verdicts(sheet) == {text: ((text,), ()) for text in texts[::2]}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({}, "no row was changed or marked"),
        ({(0, "confirm"): "perhaps"}, 'says "perhaps"'),
        ({(0, "id"): "2", (1, "id"): "1"}, "sorted without the others"),
        ({(0, "as_written"): "x"}, "cell was changed"),
    ],
)
def test_an_unclear_sheet_confirms_nothing(sheet, changes, message):
    write_results([result("1"), result("2")], path=sheet)
    edit(sheet, changes)
    with pytest.raises(InputError, match=message):
        read_labelled([sheet])


def test_results_that_cannot_show_edits_are_not_taken_for_labels(tmp_path):
    write_results([result("a")], path=(path := tmp_path / "results.jsonl"))
    with pytest.raises(InputError, match="--label category"):
        read_labelled([path])
    assert verdicts(path, label_column="category") == {"a": (("Sport/Golf",), ())}


def test_a_table_of_ids_and_labels_needs_no_text(write):
    path = write("labels.csv", "ID,Category,Not category,Remark\n1,A; B,,seen by the whole team\n1,C,,\n2,,A,\n3,,,\n")
    assert verdicts(path) == {"1": (("A", "B", "C"), ()), "2": ((), ("A",))}
