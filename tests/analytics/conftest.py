import json
from pathlib import Path

import pytest

from semgraph import Library

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="package")
def gold():
    records = map(json.loads, (EXAMPLES / "labels.jsonl").read_text().splitlines())
    return {record["id"]: record["labels"][0] for record in records}


@pytest.fixture(scope="package")
def examples(database):
    """The example library, with one wrong label: the comet is confirmed as tennis."""
    library = Library("analysed", driver=database, workers=1)
    library.categorize(EXAMPLES / "documents", EXAMPLES / "taxonomy.yaml", min_confidence=0)
    library.correct("comet.txt", "Tennis")
    yield library
    library.drop()


@pytest.fixture
def scratch(database):
    library = Library("scratch", driver=database, workers=1)
    yield library
    library.drop()
