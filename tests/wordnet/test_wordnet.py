import subprocess
import sys

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.linalg import norm

from semgraph.wordnet.lexicon import load_lexicon
from semgraph.wordnet.network import RELATION_TYPES, load_network


@pytest.fixture(scope="module")
def network():
    return load_network()


def test_all_of_wordnet_is_there(network):
    counts = dict(zip(RELATION_TYPES, np.bincount(network.relations.types), strict=True))
    assert len(set(network.synsets.names)) == 117_659
    assert (counts["HYPERNYM"], counts["INSTANCE_OF"], counts["PART_OF"]) == (89_089, 8_577, 9_097)
    assert min(counts.values()) > 0


def test_a_dog_is_a_canine_and_its_gloss_names_the_wolf(network):
    names, relations, links = network.synsets.names, network.relations, network.gloss_links
    dog = names.index("dog.n.01")
    hypernyms = relations.targets[(relations.sources == dog) & (relations.types == RELATION_TYPES.index("HYPERNYM"))]
    assert {names[each] for each in hypernyms} == {"canine.n.02", "domestic_animal.n.01"}
    assert "wolf.n.01" in {names[each] for each in links.targets[links.sources == dog]}
    assert network.synsets.lemmas[dog] == ["dog", "domestic dog", "Canis familiaris"]


def test_weights_are_normalised_as_described(network):
    relations, links, shape = network.relations, network.gloss_links, (len(network.synsets.names),) * 2
    related = csr_array((relations.weights, (relations.sources, relations.targets)), shape=shape)
    related += csr_array((relations.reverse_weights, (relations.targets, relations.sources)), shape=shape)
    glosses = csr_array((links.weights, (links.sources, links.targets)), shape=shape)
    for lengths in (
        related.sum(axis=1),
        norm(glosses, axis=1),
        norm(related + glosses, axis=0) / network.synsets.inflow,
    ):
        np.testing.assert_allclose(lengths[lengths > 0], 1, atol=1e-3)


def test_senses_share_a_term_commonest_first():
    lexicon = load_lexicon()
    names, shares = zip(*lexicon.senses("bank"), strict=True)
    assert names[:2] == ("bank.n.01", "depository_financial_institution.n.01")
    assert sum(shares) == pytest.approx(1)
    assert all(".v." in name for name, _ in lexicon.senses("bank", "v"))
    assert lexicon.senses("zorblax") == []


def test_base_forms_and_rarity():
    lexicon = load_lexicon()
    assert (lexicon.base_forms("saw", "v"), lexicon.base_forms("geese")) == (["saw", "see"], ["goose"])
    assert lexicon.rarity("person") < lexicon.rarity("goalkeeper") <= lexicon.rarity("zorblax")


def test_nltk_is_needed_only_for_the_first_build(network):
    code = "import sys, semgraph.text.terms as terms; terms.Analyser(); sys.exit('nltk' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
