import json
import uuid
from pathlib import Path

import pytest

from semgraph import Library

EXAMPLES = Path(__file__).parents[2] / "examples"

TEXTS = {
    "s1": "The goalkeeper saved a penalty in the soccer final.",
    "s2": "A striker scored twice and the goalkeeper was booked by the referee.",
    "s3": "The soccer club signed a young striker and a defender.",
    "c1": "Simmer the onions in butter, then bake the pie in a hot oven.",
    "c2": "Roast the chicken in the oven and season the gravy.",
    "c3": "This recipe for soup needs onions, garlic and a slow simmer.",
    "a1": "The telescope found a planet in orbit around a distant star.",
    "a2": "A comet will pass the planet Jupiter, visible in a small telescope.",
    "a3": "Astronomers mapped the galaxy and its brightest star.",
}
CATEGORIES = ["Soccer", "Cooking", "Astronomy"]


@pytest.fixture
def new_library(database):
    """Makes empty libraries, and drops them afterwards."""
    made = []

    def make():
        made.append(Library(f"test-{uuid.uuid4().hex[:8]}", driver=database))
        return made[-1]

    yield make
    for library in made:
        if library.exists():
            library.drop()


@pytest.fixture
def library(new_library):
    return new_library()


@pytest.fixture
def records():
    return [{"id": name, "text": text} for name, text in TEXTS.items()]


@pytest.fixture
def filed(library, records):
    """Nine documents in three categories."""
    library.categorize(records, CATEGORIES)
    return library


@pytest.fixture(scope="session")
def labelled_examples():
    return [json.loads(line) for line in (EXAMPLES / "labels.jsonl").read_text().splitlines()]


@pytest.fixture(scope="package")
def examples(database):
    """The example library. Tests leave it as it is."""
    library = Library("test-examples", driver=database)
    library.categorize(EXAMPLES / "documents", EXAMPLES / "taxonomy.yaml")
    yield library
    library.drop()


@pytest.fixture
def census():
    """Counts a library's nodes by kind and its relationships by type."""

    def count(library):
        owned = "MATCH (n:Semgraph) WHERE n.key STARTS WITH $library + '|' "
        nodes = library.cypher(owned + "RETURN split(n.key, '|')[1] AS name, count(*) AS n")
        edges = library.cypher(owned + "MATCH (n)-[r]->() RETURN type(r) AS name, count(*) AS n")
        return {row["name"]: row["n"] for row in nodes + edges}

    return count
