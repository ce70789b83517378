import pytest

from semgraph.errors import InputError, UnavailableError
from semgraph.text import sentences
from semgraph.text.link_grammar import LinkGrammar
from semgraph.text.sentences import check_parser, parse_texts

JOHN = [
    "John plays football.",
    "John did not play football.",
    "John likes to play football.",
    "John cannot play football.",
    "He asked John to play football.",
]


@pytest.mark.parametrize(
    ("parser", "links"),
    [
        ("spacy", {"nsubj": 1, "dobj": 1, "punct": 1}),
        pytest.param("link-grammar", {"S": 1, "O": 1}, marks=pytest.mark.system),
    ],
)
def test_the_papers_five_sentences_get_five_vectors(parser, links):
    parsed = [text.sentences[0] for text in parse_texts(JOHN, parser)]
    assert len({frozenset(sentence.counts.items()) for sentence in parsed}) == 5
    assert links.items() <= parsed[0].links.items()


def test_mentions_follow_the_part_of_speech():
    verb, noun = (
        text.sentences[0].mentions
        for text in parse_texts(["We will book the flights.", "I lost a book and a credit card."])
    )
    assert "book.v.01" in verb
    assert {"book.n.01", "credit_card.n.01"} <= set(noun)


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("The printer doesn't work.", True),
        ("I don't think it works.", True),
        ("It does not start or work.", True),
        ("The printer works, but I don't like it.", False),
        ("I didn't pay although the printer works.", False),
    ],
)
def test_negation_reaches_its_own_clause_only(text, negated):
    assert parse_texts([text])[0].sentences[0].mentions["work.v.01"] is negated


def test_line_breaks_change_nothing_and_blank_lines_end_sentences():
    wrapped, plain, empty = parse_texts(
        ["My order\r\n\r\nIt came\r\n  late.\n\n-----", "My order\n\nIt came late.", " "]
    )
    assert wrapped == plain
    assert [sentence.text for sentence in plain.sentences] == ["My order", "It came late."]
    assert empty.sentences == empty.failures == []


def test_a_long_paragraph_is_cut_between_sentences(monkeypatch):
    monkeypatch.setattr(sentences, "PARAGRAPH_CHARACTERS", 120)
    [parsed] = parse_texts(["The dog barked loudly. " * 20])
    assert [sentence.text for sentence in parsed.sentences] == ["The dog barked loudly."] * 20


def test_an_endless_run_of_punctuation_is_cut_short():
    [parsed] = parse_texts(["Help" + "!" * 500_000 + " It broke."])
    assert parsed.sentences[-1].text.endswith("It broke.")


def test_a_sentence_that_spacy_fails_on_costs_nothing_else():
    broken, whole = parse_texts(["It rained. Bad \ud800 half. We left.", "All is well."])
    assert [sentence.text for sentence in broken.sentences] == ["It rained.", "We left."]
    assert broken.failures == ["Bad \ud800 half."]
    assert len(whole.sentences) == 1


@pytest.mark.system
def test_link_grammar_survives_a_crash_and_a_stall():
    tangled = "The man saw the dog with the telescope in the park near the the of river and " * 14
    with LinkGrammar(stall_seconds=0.3) as grammar:
        for fatal in ("", tangled):
            process = grammar._child.start()
            assert grammar.link_types(fatal) is None
            assert process.returncode is not None
        assert "S" in grammar.link_types("Dogs bark.")


def test_missing_link_grammar_gives_the_install_command(monkeypatch, tmp_path):
    monkeypatch.setenv("SEMGRAPH_LINK_GRAMMAR", str(tmp_path / "absent.so"))
    with pytest.raises(UnavailableError, match="apt-get install liblink-grammar5"):
        check_parser("link-grammar")


def test_unknown_parser_lists_the_choices():
    with pytest.raises(InputError, match="spacy, link-grammar"):
        check_parser("stanza")
