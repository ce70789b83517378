import csv
import json

import openpyxl
import pytest

from semgraph.errors import InputError, UnavailableError
from semgraph.outputs import atomic_file, check_destination, plain, result_row, write_results, write_rows
from semgraph.outputs.terminal import table_lines

FORMULA = '=HYPERLINK("https://example.org")'
ROWS = [{"id": "007", "note": FORMULA, "score": -0.5}, {"id": "é\x1b[2J\x9b", "tags": ["a", "b"]}]


def test_jsonl_keeps_every_value_and_prints_no_control_character(capsys):
    write_rows(ROWS, "jsonl")
    lines = capsys.readouterr().out.splitlines()
    assert [json.loads(line) for line in lines] == ROWS
    assert all(line.isprintable() for line in lines)


def test_csv_keeps_formulas_as_text(tmp_path):
    write_rows(ROWS, path=tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["id", "note", "score", "tags"],
            ["007", f"'{FORMULA}", "-0.5", ""],
            [ROWS[1]["id"], "", "", "a; b"],
        ]


def test_xlsx_keeps_formulas_and_ids_as_text(tmp_path):
    write_rows(ROWS, path=tmp_path / "out.xlsx")
    first = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2][:3]
    assert [(cell.value, cell.data_type) for cell in first] == [("007", "s"), (FORMULA, "s"), (-0.5, "n")]


def test_plain_text_cannot_drive_the_terminal():
    assert plain("é\x1b]0;x\x07\r\n\u202eb") == r"é\x1b]0;x\x07 \u202eb"
    assert plain("a\nb\rc", keep_lines=True) == "a\nb\\rc"


def test_a_table_wraps_only_in_a_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "32")
    rows = [{"id": "日本", "n": 0.5, "reason": "goalkeeper -> soccer -> sport"}, {"id": "b", "n": 12, "reason": None}]
    assert list(table_lines(rows, is_terminal=True)) == [
        "id       n  reason",
        "----  ----  --------------------",
        "日本  0.50  goalkeeper -> soccer",
        "            -> sport",
        "b       12",
    ]
    assert len(list(table_lines(rows, is_terminal=False))) == 4


def test_the_users_columns_come_back_beside_ours():
    row = result_row({"id": "1", "category": "A"}, {"Category": "x", "status": "open", "input_status": "y", "n": 2})
    assert row == {
        "id": "1",
        "category": "A",
        "input_Category": "x",
        "input_input_status": "open",
        "input_status": "y",
        "n": 2,
    }


def test_the_results_table_shows_the_best_guess_of_a_doubtful_document(capsys):
    decision = {
        "id": "a",
        "category": None,
        "confidence": 0.314,
        "status": "review",
        "best_guess": "Tax",
        "reason": "vat",
    }
    write_results([result_row(decision, {"team": "red"}, "VAT is due")])
    assert capsys.readouterr().out.splitlines()[2].split() == ["a", "(review)", "Tax", "0.31", "vat"]


def test_an_input_is_never_overwritten(tmp_path):
    (source := tmp_path / "in.csv").write_text("id,text\n")
    (link := tmp_path / "link.csv").symlink_to(source)
    for path, inputs in ((source, [source]), (link, [None, "-", source]), (tmp_path / "new.csv", [tmp_path])):
        with pytest.raises(InputError, match="input"):
            write_rows(ROWS, path=path, inputs=inputs)
    assert source.read_text() == "id,text\n"


@pytest.mark.parametrize(
    ("format", "name", "message"),
    [
        ("xlsx", None, "-o results.xlsx"),
        ("xml", None, "There are: table"),
        (None, "out.dat", "--format"),
        ("csv", "out.xlsx", "no program would open it"),
        (None, "missing/out.csv", "does not exist"),
        ("csv", ".", "is a folder"),
    ],
)
def test_a_bad_destination_is_refused_before_the_work(tmp_path, format, name, message):
    with pytest.raises(InputError, match=message):
        check_destination(format, name and tmp_path / name)


@pytest.mark.parametrize(("failure", "raised"), [(KeyboardInterrupt, KeyboardInterrupt), (OSError, UnavailableError)])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, failure, raised):
    (path := tmp_path / "out.csv").write_text("old")
    with pytest.raises(raised), atomic_file(path) as scratch:
        scratch.write_text("half")
        raise failure
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("out.csv", "old")]
