"""The docs' examples run, their links lead somewhere, and every query says what it is."""

import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_python_page_runs(database, monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(encoding="utf-8"), re.DOTALL)
    names = {}
    for block in blocks:
        exec(block, names)
    assert names["decisions"][0].category == "Soccer"
    assert "example" not in [summary.name for summary in names["Library"].all()]


def test_the_command_reference_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "write_command_reference.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["reference"](), "run scripts/write_command_reference.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_query_lists_its_parameters_and_columns():
    for path in (ROOT / "cypher").rglob("*.cypher"):
        lines = path.read_text(encoding="utf-8").splitlines()
        comment = " ".join(line for line in lines if line.lstrip().startswith("//"))
        code = " ".join(line for line in lines if not line.lstrip().startswith("//"))
        assert "Parameters" in comment and "Columns" in comment, path
        assert [name for name in re.findall(r"\$\w+", code) if name not in comment] == [], path
