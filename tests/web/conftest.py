"""The real application on loopback ports of its own, small libraries, and a page in Chromium."""

import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from semgraph import Library
from semgraph.errors import InputError
from semgraph.web.app import create_app
from semgraph.web.listening import address_of, http_server, listen
from semgraph.web.shelf import Shelf

EXAMPLES = Path(__file__).parents[2] / "examples"
# Generous, for a busy machine. Nothing waits this long unless it fails.
PATIENCE_SECONDS = 90
MARKUP = '<img src=x onerror="document.title=1"><b>'


@pytest.fixture(scope="session")
def serving():
    @contextmanager
    def serve(app):
        with listen("127.0.0.1", 0, None) as listener:
            server = http_server(app)
            thread = threading.Thread(target=server.run, args=([listener],))
            address = address_of(listener)
            thread.start()
            try:
                yield address
            finally:
                server.should_exit = True
                thread.join()

    return serve


@contextmanager
def dropped_afterwards(name, database):
    library = Library(name, driver=database, workers=1)
    yield library
    library.drop()


@contextmanager
def undone_afterwards(library):
    yield library
    with suppress(InputError):
        while True:
            library.undo()


@pytest.fixture(scope="session")
def token():
    return "a-token-for-the-tests"


@pytest.fixture(scope="module")
def address(serving, database, example_library):
    with serving(create_app(Shelf(database, example_library.name))) as url:
        yield url


@pytest.fixture(scope="module")
def address_with_token(serving, database, example_library, token):
    with serving(create_app(Shelf(database, example_library.name), token)) as url:
        yield url


@pytest.fixture(scope="package")
def example_library(database):
    """The examples, with a map, and with a threshold that leaves many for review."""
    with dropped_afterwards("web-examples", database) as library:
        library.categorize(EXAMPLES / "documents", EXAMPLES / "taxonomy.yaml", min_confidence=0.99)
        library.scm.train(side=4)
        yield library


@pytest.fixture
def library(example_library):
    with undone_afterwards(example_library):
        yield example_library


@pytest.fixture(scope="package")
def odd_library(database):
    """Markup wherever it can go, an emoji, a long text, an empty one, and enough rows for two pages."""
    filler = "Nothing much happened after that. " * 1000
    documents = [
        {"id": f"../{MARKUP}?&#", "text": f"{MARKUP} 😀😀 The goalkeeper 🥅 saved a penalty.", MARKUP: MARKUP},
        {"id": "long", "text": f"{filler}The goalkeeper loves soccer. {filler}"},
        {"id": "empty", "text": ""},
        {"id": "=1+1", "text": "=SUM(A1) Bake the pie in the oven."},
        *({"id": f"recipe-{n}", "text": f"Simmer and bake {n} onions in the oven."} for n in range(56)),
    ]
    taxonomy = {"categories": [{"name": f"{MARKUP} Soccer"}, {"name": "Cooking/Baking"}]}
    with dropped_afterwards(f"web/odd {MARKUP}", database) as library:
        library.categorize(documents, taxonomy, method="graph", min_confidence=0)
        yield library


@pytest.fixture
def odd(odd_library):
    with undone_afterwards(odd_library):
        yield odd_library


@pytest.fixture(scope="package")
def scratch(database):
    """A library that tests may leave in any state."""
    with dropped_afterwards("web-scratch", database) as library:
        texts = {"cup-final.txt": "The goalkeeper saved a penalty.", "pie.txt": "Bake the pie in a hot oven."}
        documents = [{"id": name, "text": text} for name, text in texts.items()]
        library.categorize(documents, ["Sport > Soccer", "Cooking"], method="graph")
        yield library


@pytest.fixture
def api(address):
    with httpx.Client(base_url=f"{address}/api", timeout=PATIENCE_SECONDS, trust_env=False) as client:
        yield client


@pytest.fixture
def page(chromium):
    """A script error, a breach of the content security policy or a request to another host fails the test."""
    expect.set_options(timeout=1000 * PATIENCE_SECONDS)
    with chromium.new_context(viewport={"width": 1366, "height": 768}) as context:
        opened, faults = context.new_page(), []
        opened.set_default_timeout(1000 * PATIENCE_SECONDS)
        opened.on("pageerror", faults.append)
        opened.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        opened.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        yield opened
        assert faults == []
