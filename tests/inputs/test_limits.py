"""Each oversized file is refused in a process with a cap on memory and processor time."""

import gzip
import io
import json
import subprocess
import sys
import zipfile
import zlib

import openpyxl

from semgraph.inputs import limits, pdf
from semgraph.inputs.documents import read_documents
from semgraph.inputs.limits import MAX_CATEGORIES, MAX_DOCUMENT_CHARACTERS, MAX_FILE_BYTES

CAPPED_READER = """
import json, os, resource, sys
os.environ["OPENBLAS_NUM_THREADS"] = "1"
resource.setrlimit(resource.RLIMIT_DATA, (500_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20,) * 2)
from semgraph.errors import InputError
from semgraph.inputs.documents import read_documents
from semgraph.inputs.taxonomy import read_taxonomy
for path in sys.argv[1:]:
    try:
        read_taxonomy(path) if os.path.basename(path).startswith("taxonomy") else read_documents([path])
        print("read")
    except InputError as error:
        print(error)
"""
FORKING_READER = """
import multiprocessing, sys
from semgraph.inputs.documents import read_documents
read_documents(sys.argv[1:2])
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(*(each.text for [each] in pool.map(read_documents, [[path] for path in sys.argv[1:]])))
"""


def zipped_spaces():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 25_000_000)
    return buffer.getvalue()


def packed_pdf(content, repeats=1):
    packer = zlib.compressobj()
    start, block = (packer.compress(part) + packer.flush(zlib.Z_FULL_FLUSH) for part in (b" ", content))
    stream = start + block * repeats
    return (
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R>>endobj\n"
        b"4 0 obj<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream endobj\ntrailer<</Root 1 0 R>>"
    ) % (len(stream), stream)


def far_cell():
    workbook, buffer = openpyxl.Workbook(), io.BytesIO()
    workbook.active["XFD2"] = "text"
    workbook.save(buffer)
    return buffer.getvalue()


def test_what_is_over_a_limit_is_refused_quickly(write):
    aliases = "a0: &a0 [x, y]\n" + "".join(f"a{n}: &a{n} {{l: *a{n - 1}, r: *a{n - 1}}}\n" for n in range(1, 30))
    diamonds = "".join(f"{a}{n + 1},{b}{n}\n" for n in range(30) for a in "ab" for b in "ab")
    entities = '<!ENTITY e0 "text">' + "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 11))
    rdf = f'<!DOCTYPE r [{entities}]><r xmlns="http://example.org/"><p>&e10;</p></r>'
    cases = {
        "huge.txt": (b"", "MB a file"),
        "long.txt": ("x" * (MAX_DOCUMENT_CHARACTERS + 1), "characters"),
        "packed.txt.gz": (gzip.compress(b" " * 1_000_000) * 500, "unpacks"),
        "packed.docx": (zipped_spaces(), "unpacks"),
        "packed.xlsx": (zipped_spaces(), "unpacks"),
        "packed.pdf": (packed_pdf(b" " * 1_000_000, 900), "unpacks"),
        "wide.xlsx": (far_cell(), "columns"),
        "wide.csv": ("id,text" + ",x" * 100_000 + "\n1,a" * 10_000, "columns"),
        "deep.json": ("[" * 1_000_000, "nested"),
        "deep.jsonl": ('{"text": "a", "x": ' + "[" * 100 + "]" * 100 + "}", "nested"),
        "taxonomy-deep.json": ("[" * 1_000_000, "nested"),
        "taxonomy-deep.yaml": ("- " * 5_000, "nested"),
        "taxonomy-deep.txt": ("".join(f"{'  ' * n}c\n" for n in range(2_000)), "nested"),
        "taxonomy-many.json": (json.dumps([f"c{n}" for n in range(MAX_CATEGORIES + 1)]), "categories"),
        "taxonomy-aliases.yaml": (aliases, "categories"),
        "taxonomy-diamonds.csv": ("name,parent\n" + diamonds, "categories"),
        "taxonomy-entities.rdf": (rdf, "entit"),
    }
    paths = [write(name, content) for name, (content, _) in cases.items()]
    with paths[0].open("wb") as sparse:
        sparse.truncate(MAX_FILE_BYTES + 1)

    run = subprocess.run([sys.executable, "-c", CAPPED_READER, *paths], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    for path, (_, cause), message in zip(paths, cases.values(), run.stdout.splitlines(), strict=True):
        assert message.startswith(str(path))
        assert cause in message.removeprefix(str(path))


def test_a_pdf_that_takes_too_much_memory_or_time_costs_only_its_own_row(write, tmp_path, monkeypatch):
    write("a.pdf", packed_pdf(b" " * 1_000_000, 900))
    write("b.pdf", packed_pdf(b"BT /F1 12 Tf (Readable) Tj ET"))
    too_large, good = read_documents([tmp_path])
    assert "unpacks to over 50" in too_large.problem
    assert good.text == "Readable"

    monkeypatch.setattr(limits, "PDF_SECONDS", 0.05)
    monkeypatch.setattr(limits, "PDF_SECONDS_PER_MEGABYTE", 0)
    write("a.pdf", packed_pdf(b"q Q " * 250_000, 100))
    assert "seconds" in read_documents([tmp_path])[0].problem


def test_a_pdf_is_not_blamed_for_a_reader_that_was_ended_while_idle(write):
    path = write("a.pdf", packed_pdf(b"BT /F1 12 Tf (Readable) Tj ET"))
    reader = pdf._reader.start()
    reader.kill()
    reader.wait()
    assert read_documents([path])[0].text == "Readable"


def test_forked_processes_do_not_share_a_pdf_reader(write):
    paths = [write(f"{number}.pdf", packed_pdf(b"BT /F1 12 Tf (Page%d) Tj ET" % number)) for number in range(40)]
    run = subprocess.run([sys.executable, "-c", FORKING_READER, *paths], capture_output=True, text=True, timeout=60)
    assert run.stdout.split() == [f"Page{number}" for number in range(40)], run.stderr
