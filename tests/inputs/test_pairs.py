import json

import pytest
from openpyxl import Workbook

from semgraph.errors import InputError
from semgraph.inputs.pairs import as_pairs, read_pairs
from semgraph.records import Document

IDS = [("1", "2"), ("x.txt", "007")]
PROSE = "The goalkeeper saved a penalty, twice."


@pytest.fixture
def read(tmp_path):
    def read_text(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_pairs(tmp_path / name)

    return read_text


def ids(pairs):
    return [(first.id, second.id) for first, second in pairs]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.csv", "a,b\n1,2\nx.txt,007\n"),
        ("p.csv", "1,2\nx.txt,007\n"),
        ("p.txt", "1\t2\nx.txt\t007\n"),
        ("p.csv", "\ufeffOur pairs\n\nID 1;ID 2;Note\r\n1;2;same story\r\n;;\r\nx.txt;007;\r\n"),
        ("p.tsv", "related_id\tid\n2\t1\n007\tx.txt\n"),
        ("p.csv", "id,first,second,label\n8,1,2,1\n9,x.txt,007,yes\n"),
        ("p.jsonl", '[1, 2]\n["x.txt", "007"]\n'),
        ("p.jsonl", '{"left": 1, "right": {"id": 2}}\n{"sourceId": "x.txt", "targetId": "007"}\n'),
        ("p.json", '[["1", "2"], ["x.txt", "007"]]'),
        ("p.json", '{"pairs": [{"a": "1", "b": "2"}, {"a": "x.txt", "b": "007"}]}'),
    ],
)
def test_ids_are_read_however_the_table_is_laid_out(read, name, text):
    assert ids(read(name, text)) == IDS


def test_a_workbook_is_read(tmp_path):
    book = Workbook()
    for row in [("First", "Second"), (1, 2.0), ("x.txt", "007")]:
        book.active.append(row)
    book.save(tmp_path / "p.xlsx")
    assert ids(read_pairs(tmp_path / "p.xlsx")) == IDS


def test_a_cell_is_a_file_beside_the_table_or_a_text_or_only_an_id(read, tmp_path):
    (tmp_path / "page.html").write_text("<p>Bake the pie.</p>")
    lost = "a file that is not there.txt"
    [(file, text), (missing, long)] = read("p.jsonl", json.dumps([["page.html", PROSE], [lost, "pie " * 2000]]))
    assert (file.id, file.text) == ("page.html", "Bake the pie.")
    assert ids(read("p.csv", "file a,b\npage.html,page.html\n")) == [(None, "page.html")]
    assert (text.text, text.guessed) == (PROSE, True)
    assert (missing.id, missing.text) == (lost, None)
    assert (long.id, len(long.text)) == (None, 7999)


def test_text_columns_are_never_ids_or_files(read):
    [pair] = read("p.csv", "id1,id2,text1,text2\n1,2,p.csv,golf\n")
    assert [(member.id, member.text) for member in pair] == [(None, "p.csv"), (None, "golf")]


def test_from_python_only_a_path_is_read_as_a_file(tmp_path):
    path = tmp_path / "pie.txt"
    path.write_text("Bake the pie.")
    pairs = as_pairs([(path, str(path)), (Document("d", PROSE), Document("e", ""))])
    assert [member.text for pair in pairs for member in pair] == ["Bake the pie.", None, PROSE, None]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("p.csv", "a,b\n", "holds no pairs"),
        ("p.csv", "a,b\n1,2\n3,\n", "line 3: one side of the pair is missing"),
        ("p.csv", "x,y\nv,w\np,q,r\n", "line 3: this is not a pair"),
        ("p.csv", "a,b,label\n1,2,1\n3,4,0\n", 'line 3: "label" is 0'),
        ("p.jsonl", '["a", "b"]\n["c", null]\n', "line 2: one side"),
        ("p.jsonl", '{"id": "1", "text": "A document is no pair."}\n{"id": "2", "text": "No."}', "not a pair"),
    ],
)
def test_a_bad_table_is_refused_with_its_line(read, name, text, message):
    with pytest.raises(InputError, match=message):
        read(name, text)
