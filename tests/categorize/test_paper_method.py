"""`--method paper`: how it reads, and that the Cypher runs Bloom's network."""

import pytest

from semgraph.categorize.methods import method_for
from semgraph.store.scores import score_documents

SENTENCE = "I want to fly to Paris in a jet."
TAXONOMY = {
    "categories": [
        {"name": "A", "examples": ["Soccer is a game. The striker shoots, the goalkeeper saves, the referee watches."]},
        {"name": "B", "examples": ["Cooking prepares food. Bake or roast it in an oven, or simmer onions in a soup."]},
        {"name": "C", "examples": ["Astronomy studies each star, planet, comet and galaxy through a telescope."]},
    ]
}


def counts(nlp, text=SENTENCE):
    return method_for("paper", nlp).count_terms([text])[0]


def test_without_nlp_a_word_activates_all_its_senses_alike():
    assert counts("none", "Flies fly, zzyzxq. Flying!")["fly (noun/verb/adjective)"] >= 2
    assert counts("none", "zzyzxq") == {}
    senses = dict(method_for("paper", "none").senses("fly (noun/verb/adjective)"))
    assert senses["fly.n.01"] == senses["fly.v.01"] == pytest.approx(1 / len(senses))


def test_the_tagger_keeps_the_senses_of_the_part_of_speech():
    assert counts("pos") == {"want (verb)": 1, "fly (verb)": 1, "paris (noun)": 1, "jet (noun)": 1}
    assert {name.split(".")[-2] for name, _ in method_for("paper", "pos").senses("fly (verb)")} == {"v"}
    assert {"see (verb)", "saw (noun)", "space shuttle (noun)"} <= counts(
        "pos", "I saw a saw on space shuttles."
    ).keys()


def test_the_parser_boosts_a_word_by_its_share_of_the_links():
    """Of the sentence's eight links, four involve "fly" and one "Paris"."""
    boosted = counts("parser")
    assert boosted["fly (verb)"] == pytest.approx(1 + 4 / 8)
    assert boosted["paris (noun)"] == pytest.approx(1 + 1 / 8)


def test_spans_point_into_the_text_however_it_is_laid_out():
    text = "Goalkeepers\tdive.\n\n\n" + "=" * 5000 + " " * 5000 + "The comet's\ntail glows."
    found = {term: text[start:end] for term, start, end in method_for("paper", "parser").term_spans(text)}
    assert (found["goalkeeper (noun)"], found["comet (noun)"], found["tail (noun)"]) == (
        "Goalkeepers",
        "comet's",
        "tail",
    )


def test_documents_go_to_their_main_article_after_a_switch_of_method_or_mode(library, records):
    library.categorize(records, TAXONOMY, method="graph")
    for nlp in ("none", "parser"):
        decisions = library.categorize(records, method="paper", nlp=nlp)
        assert "".join(decision.best_guess for decision in decisions) == "AAABBBCCC"
    stored = library.cypher(
        "MATCH (t:Semgraph) WHERE t.key STARTS WITH $library + '|term|' "
        "RETURN t.text AS text, [(t)-[s:SENSE]->(synset) | [synset.name, s.weight]] AS senses"
    )
    assert len(stored) > 30
    for term in stored:
        assert dict(term["senses"]) == dict(method_for("paper", "parser").senses(term["text"]))
    best = library.explain("s1").candidates[0]
    assert best.score == pytest.approx(best.parts["network"])
    assert best.words[0].term in ("goalkeeper (noun)", "soccer (noun)")


def test_sister_terms_count_and_gloss_links_do_not(library):
    """Cello and violin share a hypernym. Only its definition ties a goalkeeper to soccer."""
    taxonomy = {"categories": [{"name": "A", "examples": ["violin"]}, {"name": "B", "examples": ["soccer"]}]}
    records = [{"id": word, "text": word} for word in ("cello", "goalkeeper")]
    cello, goalkeeper = library.categorize(records, taxonomy, method="paper")
    assert (cello.best_guess, goalkeeper.status) == ("A", "review")
    assert not any(score_documents(library.workspace.store, ["goalkeeper"], 2)[0].scores)
    [word] = library.explain("cello").candidates[0].words
    assert word.route.synsets == ["cello.n.01", "bowed_stringed_instrument.n.01", "violin.n.01"]


def test_names_stand_in_for_missing_main_articles_with_a_note(library, records, caplog):
    with caplog.at_level("INFO", "semgraph"):
        decisions = library.categorize(records, ["Soccer", "Oven", "Planet", "Other"], method="paper")
    assert [decision.best_guess for decision in decisions[::3]] == ["Soccer", "Oven", "Planet"]
    assert '"Soccer" and 2 more have no "examples"' in caplog.text
