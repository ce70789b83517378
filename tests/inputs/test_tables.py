import csv
import gzip
import io
import json
import sys

import openpyxl
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semgraph.errors import InputError
from semgraph.inputs.documents import ReadOptions, as_documents, read_documents
from semgraph.inputs.values import clean_text
from semgraph.records import Document

CLEAN = 'id,text,team\n007,"The café\u2019s bill, again",red\n8,Lost card £5,blue\n'
EXPECTED = [("007", "The café\u2019s bill, again", {"team": "red"}), ("8", "Lost card £5", {"team": "blue"})]
RECORDS = [{"id": id_, "text": text, **fields} for id_, text, fields in EXPECTED]
JSONL = "".join(json.dumps(record) + "\n" for record in RECORDS)
SAME_TABLE = {
    "clean.csv": CLEAN,
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "windows.CSV": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old-mac.csv": CLEAN.replace("\n", "\r"),
    "utf16.tsv": "id\ttext\tteam\n007\tThe café\u2019s bill, again\tred\n8\tLost card £5\tblue".encode("utf-16"),
    "semicolons.csv": "sep=;\nid;text;team\n007;The café\u2019s bill, again;red\n8;Lost card £5;blue\n",
    "spaces.csv": ' ID , Text ,team,\n007 , "The café\u2019s bill, again", red,\n\n,,,\n8,Lost card £5 ,blue,\n',
    "title.csv": "Comments,,\nExported,2024-01-02,\n\n" + CLEAN,
    "two-headers.csv": "Details,,Values\n" + CLEAN,
    "joined.csv": CLEAN.replace("8,", "id,text,team\n8,"),
    "decomposed.csv": CLEAN.replace("é", "e\u0301").replace("t c", "t\u00a0c"),
    "packed.csv.gz": gzip.compress(CLEAN.encode(), mtime=0),
    "lines.jsonl": JSONL.replace("\n", "\n\n"),
    "lines.json": JSONL,
    "array.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"count": 2, "data": RECORDS}),
    "packed.jsonl.gz": gzip.compress(JSONL.encode(), mtime=0),
}


def contents(documents):
    return [(document.id, document.text, document.fields) for document in documents]


@pytest.mark.parametrize("name", SAME_TABLE)
def test_a_table_reads_the_same_however_it_was_saved(write, name):
    assert contents(read_documents([write(name, SAME_TABLE[name])])) == EXPECTED


@pytest.mark.parametrize("content", [CLEAN, JSONL])
def test_standard_input_is_recognised_by_content(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert contents(read_documents(["-"])) == EXPECTED


def test_comment_lines_above_a_single_column_are_no_documents(write):
    path = write("one.csv", "# Source: the help desk\n# Exported: 2024-01-02\ntext\n#1 best bill ever\n")
    assert [document.text for document in read_documents([path])] == ["#1 best bill ever"]


def test_a_workbook_gives_its_one_table_with_ids_as_shown(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me first"])
    sheet = workbook.create_sheet("Tickets")
    for row in (
        ["Weekly export"],
        [],
        ["id", "text", "team"],
        [7, EXPECTED[0][1], "red"],
        [8.0, EXPECTED[1][1], "blue"],
    ):
        sheet.append(row)
    sheet["A4"].number_format = "000"
    workbook.save(path := tmp_path / "tickets.xlsx")
    assert contents(read_documents([path])) == EXPECTED

    workbook.copy_worksheet(sheet).title = "More"
    workbook.save(path)
    with pytest.raises(InputError, match="--sheet"):
        read_documents([path])
    assert contents(read_documents([path], ReadOptions(sheet="more"))) == EXPECTED


def test_the_subject_joins_the_body_and_the_choice_is_printed(write, caplog):
    caplog.set_level("INFO", "semgraph")
    path = write("t.csv", "Customer ID,Ticket ID,Body,Subject\n1,T1,It broke,Kettle\n1,T2,Thanks,\n")
    assert contents(read_documents([path])) == [
        ("T1", "Kettle\n\nIt broke", {"Customer ID": "1"}),
        ("T2", "Thanks", {"Customer ID": "1"}),
    ]
    assert 'text from "Subject" + "Body", ids from "Ticket ID"' in caplog.text


def test_unclear_columns_are_listed_and_can_be_picked(write):
    path = write("t.csv", "code,asked,answered\nA,where is my new card,it is in the post\n")
    with pytest.raises(InputError, match=r'"code", "asked", "answered".*--text'):
        read_documents([path])
    options = ReadOptions(id_column="CODE", text_columns=("answered", "asked"))
    assert contents(read_documents([path], options)) == [("A", "it is in the post\n\nwhere is my new card", {})]


def test_a_cell_that_spells_a_column_name_is_not_the_header(write):
    path = write("t.csv", "kind,words\nbug,the page will not load\nquestion,how do I log in\n")
    assert [document.fields["kind"] for document in read_documents([path])] == ["bug", "question"]


def test_unquoted_tsv_keeps_its_quotation_marks(write):
    documents = read_documents([write("t.tsv", 'id\ttext\n1\t"Never" again\n2\t"Unclosed\n')])
    assert [document.text for document in documents] == ['"Never" again', '"Unclosed']


def test_ids_from_content_ignore_position_and_may_repeat(write):
    first = read_documents([write("a.csv", "text\nred, green\nblue\nred, green\n")])
    second = read_documents([write("b.txt", "blue\n\nred, green\n")], ReadOptions(format="lines"))
    assert [document.id for document in first] == [second[1].id, second[0].id, second[1].id]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "t.jsonl",
            '{"id": 1, "text": "a"}\n{"id": 2, "text": "b"\n{"id": 3, "text": "c"}\n',
            "line 2: not valid JSON",
        ),
        ("t.jsonl", '{"id": 1, "text": "a"}\n\n{"id": "1", "text": "b"}\n', 'line 3: the id "1" .*line 1'),
        ("t.jsonl", '{"id": 1, "text": "a"}\n{"id": 2}\n', 'line 2: the record has no "text"'),
        ("t.jsonl", '{"id": 1, "text": "a"}\n42\n', "line 2: expected a record"),
        ("t.jsonl", '{"id": [1], "text": "a"}\n', "line 1: the id must be"),
        ("t.jsonl", '{"id": 1, "text": {"a": 1}}\n', "line 1: the text must be"),
        ("t.jsonl", json.dumps({"id": "x" * 1001, "text": "a"}), "line 1: an id must have 1 to 1,000"),
        ("t.csv", 'id,text\n1,"two\nlines"\n2,"never closed\n3,c\n', "line 4: a quote"),
        ("t.csv", "id,text\n1,a\n2,b, and more\n", "line 3: 3 cells"),
        ("t.csv", "1,lost card\n2,new card\n", "not a header"),
        ("t.csv", "id,text\n", "no documents"),
        ("t.csv.gz", gzip.compress(CLEAN.encode())[:-9], "cut short"),
        ("t.xlsx", "not a workbook", "damaged"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_malformed_file_gets_one_message(write, name, content, message):
    with pytest.raises(InputError, match=message) as raised:
        read_documents([write(name, content)])
    assert name in str(raised.value)


def test_python_values_pass_the_same_checks():
    documents = as_documents(["half \ud83d", {"id": 7, "text": "b", "n": float("nan")}, Document("c", "\udc00")])
    assert [document.text for document in documents] == ["half \ufffd", "b", "\ufffd"]
    assert (documents[1].id, documents[1].fields) == ("7", {"n": None})
    with pytest.raises(InputError, match="item 2"):
        as_documents([Document("7", "a"), {"id": 7, "text": "b"}])
    with pytest.raises(InputError, match="list of documents"):
        as_documents("one string")


def test_a_data_frame_gives_json_values():
    frame = pandas.DataFrame({"id": [1, 2], "text": ["a", None], "day": pandas.to_datetime(["2024-01-02", None])})
    assert contents(as_documents(frame.set_index("id"))) == [
        ("1", "a", {"day": "2024-01-02"}),
        ("2", "", {"day": None}),
    ]


AWKWARD_TEXT = st.text(st.sampled_from('ab é£\u2019,;|\t"\n\\#'), max_size=20)


@settings(derandomize=True, max_examples=120, deadline=None, database=None)
@given(
    texts=st.lists(AWKWARD_TEXT, min_size=1, max_size=5),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    line_end=st.sampled_from(["\n", "\r\n"]),
)
def test_whatever_a_csv_writer_wrote_is_read_back(tmp_path_factory, texts, separator, encoding, line_end):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator, lineterminator=line_end).writerows([("id", "text"), *enumerate(texts)])
    assert contents(read_documents([path])) == [(str(at), clean_text(text), {}) for at, text in enumerate(texts)]
