"""The queries in cypher/browser/, and the guide in real Chromium."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from semgraph.store.queries import QUERY_FOLDER
from semgraph.store.server import ManagedServer, guide

PARAMETERS = {"document": "cup-final.txt", "category": "Sport/Soccer", "word": "goalkeeper", "other_word": "soccer"}
# Generous, for a busy machine. Nothing waits this long unless it fails.
PATIENCE = 90_000


@pytest.fixture
def ask(examples):
    return lambda name, **changed: examples.workspace.store.read(f"browser/{name}", **PARAMETERS | changed)


def test_the_guide_holds_every_query():
    shipped = {path.stem for path in (QUERY_FOLDER / "browser").glob("*.cypher")}
    assert shipped == {"choose", *(name for names in guide.PAGES.values() for name in names)}


def test_chosen_values_exist(ask, database):
    [chosen] = ask("choose")
    assert database.read("browser/why_here", **chosen)


def test_queries_about_one_document(ask):
    reasons = ask("why_here")
    assert "goalkeeper" in [row["word"] for row in reasons]
    assert {tuple(link.type for link in row["path"]) for row in reasons} == {("CONTAINS", "SENSE", "EVOKES")}
    assert ask("activate_document")[0]["category"] == "Sport/Soccer"
    assert ask("neighbours")[0]["category"]["path"][0] == "Sport"


def test_queries_about_categories(ask, gold):
    parents = {row["category"]["name"]: row["parent"] and row["parent"]["name"] for row in ask("taxonomy")}
    assert (len(parents), parents["Tax"], parents["Money"]) == (12, "Money", None)
    home = {row["document"]["id"] for row in ask("category_documents", category="Home")}
    assert home == {each for each, label in gold.items() if label.startswith("Home")}
    assert "soccer.n.01" in [row["synset"]["name"] for row in ask("category_concepts")]


def test_queries_about_words(ask):
    [path] = ask("word_path")
    assert (path["synsets"][0][:10], path["synsets"][-1], len(path["path"])) == ("goalkeeper", "soccer.n.01", 1)
    assert {row["sense"] for row in ask("word_senses")} == {"goalkeeper.n.01", "goalkeeper.n.02"}
    found = {row["document"]: row["words"] for row in ask("documents_about", word="vegetable")}
    assert "onion" in found["onion-soup.txt"]


def test_queries_about_doubt_and_learning(ask, examples):
    margins = [row["margin"] for row in ask("close_calls")]
    assert 0 <= margins[0] < margins[-1] and margins == sorted(margins)
    # The comet's neighbours are all astronomy, and it is confirmed as tennis.
    bridges = {(row["category"], row["other_category"]) for row in ask("bridge_documents")}
    assert ("Science/Astronomy", "Sport/Tennis") in bridges
    moved = {row["document"]: (row["before"], row["now"]) for row in ask("what_learning_changed")}
    assert moved["comet.txt"] == ("Science/Astronomy", "Sport/Tennis")
    assert "telescope" in [row["word"] for row in ask("learned_words", category="Science/Astronomy")]


def test_queries_about_analyses(ask, examples):
    communities, concepts = examples.analytics.communities(), examples.analytics.concepts(limit=5)
    assert {row["community"]["name"] for row in ask("communities")} == {each.name for each in communities}
    assert [row["synset"]["name"] for row in ask("central_concepts")] == [each.synset for each in concepts]


def test_every_sentence_belongs_to_one_neuron(scratch, examples):
    summary = scratch.scm.train(examples.documents()[:3], side=2, method="graph")
    store = scratch.workspace.store
    rows = [each for at in range(4) for each in store.read("browser/neuron_sentences", row=at // 2, column=at % 2)]
    assert len(rows) == summary.sentences
    assert all(row["sentence"].split()[0] in scratch.documents([row["document"]])[0].text for row in rows)


def test_guide_draws_a_graph_in_browser_and_asks_nothing_of_the_outside(examples, cli, chromium, tmp_path):
    opened = cli("db", "browser", "--no-open")
    password = ManagedServer().login()[1]
    assert password not in opened.stdout + opened.stderr
    page, outside = chromium.new_page(viewport={"width": 1500, "height": 900}), []
    page.set_default_timeout(PATIENCE)
    # Only requests that the server's policy lets through get this far, and none goes further.
    page.route(
        lambda url: urlsplit(url).hostname not in ("localhost", "127.0.0.1"),
        lambda route: (outside.append(route.request.url), route.abort()),
    )

    def run(query, answer):
        query.click()
        expect(page.get_by_test_id("activeEditor")).to_contain_text(query.inner_text().split()[0], timeout=PATIENCE)
        page.get_by_test_id("editor-Run").click()
        expect(page.get_by_test_id("frameContents").first).to_contain_text(answer, timeout=PATIENCE)

    page.goto(opened.stdout.strip())
    expect(page.get_by_test_id("username")).to_have_value("neo4j", timeout=PATIENCE)
    page.get_by_test_id("password").fill(password)
    page.get_by_test_id("connect").click()
    page.get_by_text("You are connected as user").wait_for()
    queries = page.get_by_test_id("guidesDrawer").locator("pre.runnable")
    run(queries.first, "other_word")
    page.get_by_test_id("guideNextSlide").click()
    run(queries.first, "EVOKES")
    page.screenshot(path=tmp_path / "why-here.png")
    fills = {circle.get_attribute("fill") for circle in page.locator("g.node circle.b-outline").all()}
    assert fills == {"#2B6CB0", "#F6E05E", "#9AE6B4", "#C05621"}
    page.get_by_test_id(f"pagination-{len(guide.PAGES) + 2}").click()
    run(queries.last, "shares")
    assert outside == []
