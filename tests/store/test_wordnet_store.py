import pytest

from semgraph.store.wordnet import load_wordnet
from semgraph.wordnet.network import RELATION_TYPES, load_network


def test_every_synset_and_relation_is_stored_once(database):
    assert load_wordnet(database) is False
    network = load_network()
    assert database.run_text("MATCH (synset:Synset) RETURN count(synset)")[0][0] == 117_659
    stored = database.run_text("CALL db.stats.retrieve('GRAPH COUNTS') YIELD data RETURN data.relationships")[0][0]
    counts = {row["relationshipType"]: row["count"] for row in stored if row.keys() == {"relationshipType", "count"}}
    assert counts["GLOSS"] == len(network.gloss_links.sources)
    for number, name in enumerate(RELATION_TYPES):
        assert counts[name] == (network.relations.types == number).sum() > 0


def test_a_synset_has_its_words_hypernyms_and_weights(database):
    [dog] = database.run_text("""
        MATCH (dog:Synset:Semgraph {key: '|synset|dog.n.01'})
        RETURN dog.lemmas AS lemmas, [(dog)-[:HYPERNYM]->(above) | above.name] AS above,
               [(dog)-[link:GLOSS]->() | link.weight] AS gloss_weights,
               [(dog)-[link:!GLOSS]-(:Synset) |
                CASE startNode(link) WHEN dog THEN link.weight ELSE link.reverse_weight END] AS leaving
    """)
    assert dog["lemmas"] == ["dog", "domestic dog", "Canis familiaris"]
    assert sorted(dog["above"]) == ["canine.n.02", "domestic_animal.n.01"]
    assert sum(dog["leaving"]) == pytest.approx(1, abs=1e-4)
    assert sum(weight**2 for weight in dog["gloss_weights"]) == pytest.approx(1, abs=1e-4)
