import math

import pytest

from semgraph.categorize.seeds import seed_leaves
from semgraph.taxonomy import Category, Taxonomy
from semgraph.text.encoder import load_encoder
from semgraph.text.terms import Analyser


def seeds_of(*categories, encoder=None):
    taxonomy = Taxonomy(categories)
    return seed_leaves(taxonomy, taxonomy.leaves, Analyser(), encoder)


def test_the_name_counts_most_then_the_description_then_ancestors():
    golf = Category("golf", "Golf", ("sport",), description="Putters")
    [seeds] = seeds_of(Category("sport", "Sport"), golf)
    assert list(seeds.terms) == ["golf", "putter", "sport"]
    assert max(seeds.senses, key=seeds.senses.get) == "golf.n.01"
    assert math.hypot(*seeds.senses.values()) == pytest.approx(1)


def test_odd_names():
    names = ("HR", "IT", "Zorblax", "About", "MotorRacing", "iPhone")
    hr, it, made_up, empty, joined, phone = seeds_of(*(Category(name, name) for name in names))
    assert (list(hr.terms), hr.senses) == (["hr"], {})
    assert list(it.senses) == ["information_technology.n.01"]
    assert (list(made_up.terms), empty.terms, list(phone.terms)) == (["zorblax"], {}, ["iphone"])
    assert {"motor", "race"} <= set(joined.terms)


@pytest.mark.parametrize("field", [{"description": "Golf"}, {"examples": ("Golf",)}, {"aliases": ("Golf",)}])
def test_all_that_is_said_of_a_category_reaches_its_prototype(field):
    encoder = load_encoder()
    bare, told = seeds_of(Category("a", "Zorblax"), Category("b", "Zorblax", **field), encoder=encoder)
    [golf] = encoder.encode(["The putt won the golf tournament"])
    assert told.prototype @ golf > bare.prototype @ golf + 0.1
