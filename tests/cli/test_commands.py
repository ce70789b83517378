import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
TOPICS = ("-c", "Soccer", "-c", "Cooking", "--method", "graph")


def rows(outcome):
    assert outcome.exit_code == 0, outcome.stderr
    return [json.loads(line) for line in outcome.stdout.splitlines()]


@pytest.fixture(scope="module")
def name(cli, database):
    """The library that the README's command makes."""
    outcome = cli("categorize", EXAMPLES / "documents", "--taxonomy", EXAMPLES / "taxonomy.yaml")
    header, _, *table = outcome.stdout.splitlines()
    assert header.split() == ["document", "category", "confidence", "reason"]
    assert len(table) == 32
    assert "left for review" in outcome.stderr
    name = outcome.stderr.split('"')[1]
    yield name
    assert cli("drop", name, "--yes").exit_code == 0


def test_help_imports_nothing_heavy():
    check = "import sys, semgraph.cli; print([m for m in ('neo4j', 'numpy', 'scipy', 'spacy') if m in sys.modules])"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout == "[]\n"


def test_ctrl_c_inside_a_finalizer_still_stops_the_command():
    script = """
import signal, time
from semgraph.cli import app, main

class Doomed:
    def __del__(self):
        raise KeyboardInterrupt

@app.command()
def work():
    Doomed()
    for _ in range(500):
        time.sleep(0.01)

signal.signal(signal.SIGINT, signal.default_int_handler)
main(["work"])
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ended.returncode, "Traceback" in ended.stderr) == (130, False)


def test_the_same_path_finds_the_same_library_and_another_does_not(cli, name, tmp_path):
    again = cli("categorize", EXAMPLES / "documents" / ".." / "documents", "--format", "jsonl", "--top", "2")
    assert f'"{name}"' in again.stderr
    assert list(rows(again)[0])[:7] == ["id", "category", "confidence", "status", "best_guess", "reason", "top"]
    (tmp_path / "documents").mkdir()
    (tmp_path / "documents" / "a.txt").write_text("Bake the pie.")
    other = cli("categorize", tmp_path / "documents")
    assert (other.exit_code, name in other.stderr, "--taxonomy" in other.stderr) == (1, False, True)


def test_explain_shows_paths_and_the_runner_up(cli, name):
    shown = cli("explain", "cup-final.txt", "-l", name).stdout
    assert "goalkeeper -> soccer -> Sport/Soccer" in shown
    assert "Runner-up: " in shown


def test_an_edited_results_sheet_confirms_only_what_a_person_touched(cli, name, tmp_path):
    sheet = tmp_path / "results.csv"
    assert cli("results", "-l", name, "-o", sheet).exit_code == 0
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        table = {row["id"]: row for row in csv.DictReader(file)}
    table["comet.txt"]["category"] = "Gardening"
    table["sourdough.txt"]["confirm"] = "x"
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(table["comet.txt"]))
        writer.writeheader()
        writer.writerows(table.values())
    assert cli("learn", sheet, "-l", name).exit_code == 0
    confirmed = rows(cli("results", "-l", name, "--status", "confirmed", "--format", "jsonl"))
    assert {row["id"]: row["category"] for row in confirmed} == {
        "comet.txt": "Home/Gardening",
        "sourdough.txt": "Home/Cooking",
    }
    assert "Took back" in cli("undo", "-l", name).stderr


def test_a_shown_taxonomy_applies_as_no_change(cli, name, tmp_path):
    assert cli("taxonomy", "show", "-l", name, "-o", tmp_path / "tree.json").exit_code == 0
    assert "already" in cli("taxonomy", "apply", tmp_path / "tree.json", "-l", name).stderr


def test_cypher_takes_a_query_or_a_shipped_name(cli, name):
    query = (
        "MATCH (d:Document:Semgraph {library: $library, id: $id}) RETURN d.status AS status, date('2020-01-02') AS day"
    )
    found = rows(cli("cypher", query, "-l", name, "-p", "id=comet.txt", "--format", "jsonl"))
    assert found == [{"status": "filed", "day": "2020-01-02"}]
    assert len(rows(cli("cypher", "categories/list", "-l", name, "--format", "jsonl"))) == 12


def test_from_cypher_files_the_users_own_nodes_and_cannot_write(cli, database):
    database.run_text("CREATE (:Ticket {number: 7, body: 'The goalkeeper saved a penalty.'})")
    query = "MATCH (t:Ticket) RETURN t.number AS id, t.body AS text"
    try:
        [row] = rows(cli("categorize", "--from-cypher", query, *TOPICS, "-l", "tickets", "--format", "jsonl"))
        assert (row["id"], row["best_guess"]) == ("7", "Soccer")
        refused = cli("categorize", "--from-cypher", "MATCH (t:Ticket) DELETE t RETURN 1 AS id, 'x' AS text", *TOPICS)
        assert (refused.exit_code, len(database.run_text(query))) == (1, 1)
    finally:
        database.run_text("MATCH (t:Ticket) DELETE t")
        cli("drop", "tickets", "--yes")


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ('{"id": "a", "text": "x"}\n{"id": \n', TOPICS, "line 2"),
        ('{"id": "a", "text": "x"}\n{"id": "a", "text": "y"}\n', TOPICS, "line"),
        ('{"id": "a", "text": "x"}\n', ("-c", "A", "--method", "magic"), "hybrid, graph, paper"),
        ('{"id": "a", "text": "x"}\n', (*TOPICS, "--min-confidence", "80"), "from 0 to 1"),
        ('{"id": "a", "text": "x"}\n', (*TOPICS, "--under", "Golf"), 'no category "Golf"'),
    ],
)
def test_bad_input_gets_one_message_and_stores_nothing(cli, database, tmp_path, content, options, message):
    (tmp_path / "in.jsonl").write_text(content)
    outcome = cli("categorize", tmp_path / "in.jsonl", "-l", "bad", *options)
    assert (outcome.exit_code, outcome.stdout, outcome.stderr.count("\n")) == (1, "", 1)
    assert message in outcome.stderr
    assert not database.run_text("MATCH (n:Semgraph) WHERE n.key STARTS WITH 'bad|' RETURN n")


def test_drop_asks_first(cli, name):
    assert cli("drop", name, stdin="n\n").exit_code == 1
    assert name in [row["name"] for row in rows(cli("libraries", "--format", "jsonl"))]
