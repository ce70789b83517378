import contextlib
import io
import json
import random
from email.message import EmailMessage
from pathlib import Path

import docx
import openpyxl
import pytest
from matplotlib.figure import Figure

from semgraph.errors import InputError
from semgraph.inputs.documents import ReadOptions, read_documents
from semgraph.inputs.labels import read_labelled
from semgraph.inputs.taxonomy import read_taxonomy

EXAMPLES = Path(__file__).parents[2] / "examples"


def saved(save, **options):
    buffer = io.BytesIO()
    save(buffer, **options)
    return buffer.getvalue()


def pdf(*lines):
    figure = Figure()
    for position, line in enumerate(lines):
        figure.text(0.1, 0.9 - position / 10, line)
    return saved(figure.savefig, format="pdf", metadata={"CreationDate": None})


def word_document():
    document = docx.Document()
    document.add_heading("Café")
    document.add_table(1, 1).cell(0, 0).text = "The tip"
    paragraph = document.add_paragraph("was ad")
    paragraph.add_run("ded").bold = True
    return saved(document.save)


def message(subtype="plain", body="The tip was added", number=1):
    mail = EmailMessage()
    mail["From"], mail["Subject"], mail["Message-ID"] = "help@example.org", "Café", f"<{number}@example.org>"
    mail.set_content(body, subtype=subtype, charset="latin-1", cte="quoted-printable")
    mail.add_attachment(b"\0\1", maintype="application", subtype="octet-stream")
    mail.set_boundary("part")
    return bytes(mail)


def mailbox(*messages):
    return b"".join(b"From help@example.org Mon Jan  1 10:00:00 2024\n" + each + b"\n" for each in messages)


@pytest.fixture(scope="module")
def samples():
    return {
        "a.txt": "Café\r\nThe tip was added\r\n".encode("cp1252"),
        "a.md": "---\ntitle: Café\nlayout: post\n---\nThe **tip** was [added](https://example.org/bill)".encode(),
        "a.html": b"<title>Caf&eacute;</title><style>p{}</style><nav>Up</nav><p>The t<b>i</b>p<p>was<br>added<!--x-->",
        "unclosed.html": b"<font>" * 400 + b"<p>Caf&eacute;<p>The tip was added",
        "a.xml": "<note><title>Café</title><body><![CDATA[The tip was added]]></body></note>".encode(),
        "a.rtf": rb"{\rtf1\ansi Caf\'e9\par The {\b tip} was added}",
        "a.pdf": pdf("Café", "The tip was added"),
        "a.docx": word_document(),
        "a.eml": message(),
        "html.eml": message("html", "<p>The tip</p><p>was added</p>"),
        "no-ending": message(),
    }


def test_every_format_gives_the_same_words(write, tmp_path, samples):
    for name, content in samples.items():
        write(f"nested/{name}", content)
    found = {document.id: " ".join(document.text.split()) for document in read_documents([tmp_path])}
    assert found == {f"nested/{name}": "Café The tip was added" for name in samples}


def test_mailboxes_give_each_message_and_may_share_one(write, tmp_path):
    write("all.mbox", mailbox(message(body="Hello\nFrom here on"), message(number=2)))
    write("inbox.mbox", mailbox(message(number=2)))
    first, second, again = read_documents([tmp_path])
    assert first.text == "Café\n\nHello\nFrom here on"
    assert (first.fields["from"], first.fields["message_id"]) == ("help@example.org", "<1@example.org>")
    assert first.id != second.id == again.id


def test_an_unreadable_file_gets_its_cause_and_the_rest_go_on(write, tmp_path):
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O (%s) /U (%s) >> /Root" % (b"o" * 32, b"u" * 32)
    causes = {
        "cut.docx": (word_document()[:500], "damaged"),
        "cut.pdf": (b"%PDF-1.4 and no more", "damaged"),
        "locked.pdf": (pdf("Secret").replace(b"/Root", lock), "encrypted"),
        "scan.pdf": (pdf(), "scan"),
        "photo.png": (b"\x89PNG", "OCR"),
        "noise.bin": (random.Random(0).randbytes(2000), "not text"),
        "broken.jsonl": ('{"text": "a"}\n{', "line 2"),
    }
    for name, (content, _) in causes.items():
        write(name, content)
    write("good.txt", "Fine")
    write("empty.txt", "")
    write(".DS_Store", b"\0")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "dangling.txt").symlink_to(tmp_path / "gone")

    found = {document.id: document for document in read_documents([tmp_path])}
    assert found.keys() == {*causes, "good.txt", "empty.txt", "dangling.txt"}
    assert all(cause in found[name].problem for name, (_, cause) in causes.items())
    assert "broken link" in found["dangling.txt"].problem
    assert [(found[name].text, found[name].problem) for name in ("good.txt", "empty.txt")] == [
        ("Fine", None),
        ("", None),
    ]
    with pytest.raises(InputError, match="scan"):
        read_documents([tmp_path / "scan.pdf"])


def test_two_folders_do_not_collide(write, tmp_path):
    paths = [write("2023/notes.txt", "a"), write("2024/notes.txt", "b")]
    documents = read_documents([tmp_path / "2023", tmp_path / "2024"])
    assert [document.id for document in documents] == ["2023/notes.txt", "2024/notes.txt"]
    assert [document.file for document in documents] == [str(path.resolve()) for path in paths]


def test_subfolders_serve_as_labels(write, tmp_path):
    for name in ("Sport/Golf/a.txt", "Tax/b.txt", "loose.txt"):
        write(name, name)
    expected = [("Sport/Golf",), ("Tax",), ()]
    assert [each.labels for each in read_documents([tmp_path], ReadOptions(folder_labels=True))] == expected
    assert [each.labels for each in read_labelled([tmp_path])] == expected
    assert not any(each.labels for each in read_documents([tmp_path]))


def test_the_example_labels_match_the_example_documents():
    labelled = read_labelled([EXAMPLES / "labels.jsonl"])
    taxonomy = read_taxonomy(EXAMPLES / "taxonomy.yaml")
    assert {each.id: each.text for each in labelled} == {
        each.id: each.text for each in read_documents([EXAMPLES / "documents"])
    }
    assert {taxonomy.find(each.labels[0]) for each in labelled} == set(taxonomy.leaves)


def test_a_damaged_file_is_read_or_refused_but_never_crashes(write, samples):
    workbook = openpyxl.Workbook()
    workbook.active.append(["id", "text"])
    workbook.active.append([1, "The tip"])
    others = {
        "a.xlsx": saved(workbook.save),
        "a.mbox": mailbox(message(), message(number=2)),
        "a.csv": b'id,text\n1,"a, b"\n2,c\n',
        "a.jsonl": b'{"id": 1, "text": "a \\ud83d", "labels": ["x"]}\n{"id": 2, "text": "b"}\n',
    }
    rng = random.Random(0)
    for name, content in (samples | others).items():
        for _ in range(25):
            start = rng.randrange(len(content))
            damaged = content[:start] + rng.randbytes(rng.randrange(3)) + content[start + rng.randrange(9) :]
            with contextlib.suppress(InputError):
                for document in read_documents([write(name, damaged)]):
                    assert document.id
                    assert json.dumps([document.id, document.text, document.fields], ensure_ascii=False).encode()
