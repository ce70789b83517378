"""Large files are read a part at a time, with the result that reading them whole would give."""

import csv
import gzip
import io
import json
import random
import resource
import subprocess
import sys
from contextlib import contextmanager
from unittest import mock

import pytest

from semgraph import spool
from semgraph.errors import InputError
from semgraph.inputs import sources
from semgraph.inputs.documents import read_documents
from semgraph.inputs.labels import read_labelled

WORDS = ["café", "bill", '"quoted"', "a,b", "two\nlines", "\u2019s", "From", "{", "]", "\\"]
COUNTING_READER = """
import sys
from semgraph.inputs.documents import read_documents
print(sum(len(document.text) for document in read_documents(sys.argv[1:])))
"""


@contextmanager
def in_parts_of(size):
    with mock.patch.object(sources, "BLOCK_BYTES", size), mock.patch.object(spool, "PAGE_SIZE", 20 * size):
        yield


def saved_forms(rng):
    records = [
        {"id": str(number), "text": " ".join(rng.choices(WORDS, k=6)), "label": rng.choice("AB")}
        for number in range(40)
    ]
    table = io.StringIO()
    csv.writer(table).writerows([records[0], *(record.values() for record in records)])
    lines = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    mail = "".join(
        f"From a@b.org Mon 10:0{n % 9}\nSubject: {n}\n\n{each['text']}\n\n" for n, each in enumerate(records)
    )
    return {
        "a.csv": table.getvalue().encode(),
        "windows.csv": table.getvalue().encode("cp1252"),
        "wide.csv": table.getvalue().encode("utf-16"),
        "a.jsonl": lines.encode("utf-8-sig"),
        "a.jsonl.gz": gzip.compress(lines.encode()),
        "raw-line-ends.jsonl": lines.replace("two\\n", "two\n").encode(),
        "indented.jsonl": "".join(json.dumps(record, indent=1) for record in records).encode(),
        "array.json": json.dumps(records, indent=1).encode(),
        "a.lines": lines.encode(),
        "a.mbox": mail.encode(),
    }


def outcome(read, path):
    try:
        return list(read([path]))
    except InputError as error:
        return str(error)


@pytest.mark.parametrize("seed", range(6))
def test_where_a_file_is_cut_into_parts_changes_no_document_and_no_message(write, seed):
    rng = random.Random(seed)
    for name, content in saved_forms(rng).items():
        cut = rng.randrange(len(content))
        damaged = content[:cut] + b"".join(content[cut:].partition(b"\n")[1:])
        for path in (write(name, content), write(f"damaged/{name}", damaged if content.isascii() else content)):
            whole = [outcome(read, path) for read in (read_documents, read_labelled)]
            with in_parts_of(rng.randrange(8, 90)):
                assert [outcome(read, path) for read in (read_documents, read_labelled)] == whole
        assert len(read_documents([path.parent.parent / name])) == 40


def test_a_spool_is_a_sequence():
    with in_parts_of(100):
        numbers = spool.spooled(range(100), lambda _: 1)
    assert isinstance(numbers, spool.Spool)
    assert (list(numbers), numbers[57], numbers[-1], numbers[5:8]) == (list(range(100)), 57, 99, [5, 6, 7])
    assert list(zip(numbers, numbers, strict=True))[60] == (60, 60)


def run_capped(limit, amount, path):
    command, cap = [sys.executable, "-c", COUNTING_READER, path], lambda: resource.setrlimit(limit, (amount, amount))
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)


@pytest.mark.parametrize(("name", "header", "row"), [("a.jsonl", "", '{"text": "%s"}\n'), ("a.csv", "text\n", "%s\n")])
def test_a_file_larger_than_the_memory_allowed_is_read(tmp_path, name, header, row):
    with (tmp_path / name).open("w") as file:
        file.write(header)
        file.writelines(row % f"{number:04}{' word' * 10_000}" for number in range(4000))
    assert run_capped(resource.RLIMIT_DATA, 150_000_000, tmp_path / name).stdout == f"{4000 * 50_004}\n"
    assert "TMPDIR" in run_capped(resource.RLIMIT_FSIZE, 1_000_000, tmp_path / name).stderr
    (tmp_path / name).unlink()
