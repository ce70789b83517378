from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semgraph.text.terms import Analyser


@pytest.fixture(scope="module")
def analyser():
    return Analyser()


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("HR, R&D and HIV/AIDS", {"hr", "r&d", "hiv", "aids"}),
        ("IT in the U.S. is not for us, is it", {"it", "us"}),
        ("The caf\u00e9\u2019s cafe\u0301s didn\u2019t", {"cafe"}),
        ("Zorblax in C++", {"zorblax", "c++"}),
        ("the interest on two bills", {"interest", "bill"}),
        ("physics; buildings; geese; years", {"physics", "building", "goose", "year"}),
        ("space shuttles", {"space", "shuttle", "space shuttle"}),
        ("space. Shuttles", {"space", "shuttle"}),
        ("first aid", {"aid", "first aid"}),
        (f"1999 3.14 {'x' * 99}", set()),
    ],
)
def test_terms(analyser, text, terms):
    assert set(analyser.count_terms(text)) == terms


def test_spans_point_into_the_text_as_written(analyser):
    text = "Na\u00efve space-shuttles"
    spans = [(term, text[start:end]) for term, start, end in analyser.term_spans(text)]
    assert spans[:2] == [("naive", "Na\u00efve"), ("space shuttle", "space-shuttles")]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["New", "York", "city", "of", "dogs", "."]) | st.text(max_size=6)).map(" ".join))
def test_spans_and_counts_agree_on_any_text(analyser, text):
    assert Counter(term for term, _, _ in analyser.term_spans(text)) == analyser.count_terms(text)
