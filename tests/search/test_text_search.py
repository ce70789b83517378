import json

import pytest

from semgraph.errors import InputError, NotFoundError
from semgraph.library import Library

TICKETS = {
    "asks": "My order came late. Please send me a refund.",
    "thanks": "I received the refund yesterday. Please close my account.",
    "broken": "The printer doesn't work.",
    "fine": "The printer works well.",
    "mixed": "The printer works, but I don't like the colour.",
    "brand": "Please repair my Zorblax.",
    "doctor": "The physician examined the patient at the hospital.",
    "sky": "Astronomers pointed a telescope at a distant galaxy.",
}


@pytest.fixture(scope="module")
def tickets(database):
    library = Library("tickets-searched", driver=database)
    library.scm.train([{"id": name, "text": text} for name, text in TICKETS.items()], side=3, method="graph")
    yield library
    library.drop()


def ids(found):
    return [each.id for each in found]


def test_the_network_finds_a_document_with_no_word_in_common(tickets):
    best = tickets.search("doctor")[0]
    assert (best.id, best.words[0], best.excerpt) == ("doctor", "physician", TICKETS["doctor"])
    assert ids(tickets.search("astronomy"))[0] == "sky"


@pytest.mark.parametrize(
    ("text", "filters", "expected"),
    [
        ("refund", {"having": ["request"]}, ["asks"]),
        ("refund", {"having": "past", "without": ["request"]}, ["thanks"]),
        ("works", {"having": ["not"]}, ["broken"]),
        ("works", {"without": ["not"]}, ["fine", "mixed"]),
        ("zorblax", {"having": ["request"]}, ["brand"]),
        ("galaxy", {"having": ["request"]}, []),
    ],
)
def test_attributes_hold_where_the_word_stands(tickets, text, filters, expected):
    assert ids(tickets.search(text, **filters)) == expected


def test_the_command_shows_the_sentence(tickets, cli):
    outcome = cli("search", "refund", "--with", "request", "--library", tickets.name, "--format", "jsonl")
    assert json.loads(outcome.stdout)["excerpt"] == "Please send me a refund."


def test_a_search_is_only_text_and_leaves_nothing(tickets):
    count = "MATCH (node:Semgraph) WHERE node.key STARTS WITH $library + '|' RETURN count(node) AS nodes"
    before = tickets.cypher(count)
    assert ids(tickets.search("refund'}) DETACH DELETE * // \udcff ~(", limit=2)) in (
        ["asks", "thanks"],
        ["thanks", "asks"],
    )
    assert tickets.search("the of") == tickets.search("qqqzzz") == []
    assert tickets.cypher(count) == before


@pytest.mark.parametrize(
    "wrong", [{"text": " "}, {"having": ["angry"]}, {"having": ["not"], "without": ["not"]}, {"limit": 0}]
)
def test_wrong_searches_are_refused(tickets, wrong):
    with pytest.raises(InputError):
        tickets.search(**{"text": "refund"} | wrong)


def test_the_encoder_finds_what_wordnet_lacks_in_this_library_only(database, tickets):
    library = Library("gadgets-searched", driver=database)
    library.add([{"id": "phone", "text": "My Android smartphone."}, {"id": "soup", "text": "Boil the lentils."}])
    try:
        assert ids(library.search("iPhone")) == ["phone"]
        assert library.search("refund") == []
        with pytest.raises(NotFoundError, match="scm train"):
            library.search("phone", having=["not"])
    finally:
        library.drop()


def test_attributes_filter_a_library_of_the_paper_method_too(database):
    library = Library("paper-searched", driver=database)
    taxonomy = {
        "categories": [{"name": "Pay", "examples": ["A refund."]}, {"name": "Health", "examples": ["A doctor."]}]
    }
    library.categorize([{"id": name, "text": TICKETS[name]} for name in ("asks", "thanks")], taxonomy, method="paper")
    try:
        library.scm.train(side=2)
        assert ids(library.search("refund", having=["request"])) == ["asks"]
    finally:
        library.drop()
