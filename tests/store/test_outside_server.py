"""One story on someone else's server, since its WordNet load takes most of the time."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from semgraph.errors import DatabaseError
from semgraph.store import schema, wordnet
from semgraph.store.connection import Database
from semgraph.store.uninstall import uninstall
from semgraph.store.wordnet_rows import row_count
from semgraph.wordnet import network

EXAMPLES = Path(__file__).parents[2] / "examples"
COUNT = "RETURN COUNT { (:Synset:Semgraph) } + COUNT { (:Semgraph)-->() }"
SAMPLE = """
MATCH (synset:Semgraph) WHERE synset.key STARTS WITH '|synset|do'
MATCH (synset)-[link]-(other:Synset)
RETURN properties(synset), type(link) AS type, startNode(link) = synset AS leaves, properties(link), other.name AS other
ORDER BY synset.name, type, other, leaves
"""


class CutOff(Database):
    """Stops as Ctrl-C does, inside a transaction that has done its work but not committed."""

    def __init__(self, database, transactions):
        super().__init__(database.driver)
        self.left = transactions

    def transact(self, work, *, commit=True):
        def work_then_stop(run):
            outcome = work(run)
            if not self.left:
                raise KeyboardInterrupt
            self.left -= 1
            return outcome

        return super().transact(work_then_stop, commit=commit)


@pytest.fixture
def thinned_network(monkeypatch):
    """All synsets and relations, but only the gloss links of SAMPLE's synsets, which spares most of the load."""
    whole = network.load_network()
    sampled, links = np.char.startswith(whole.synsets.names, "do"), whole.gloss_links
    kept = sampled[links.sources] | sampled[links.targets]
    thinned = replace(whole, gloss_links=network.GlossLinks(*(column[kept] for column in vars(links).values())))
    monkeypatch.setattr(network, "load_network", lambda: thinned)
    return thinned


def test_whole_product_on_an_outside_server(outside_server, database, thinned_network, cli, tmp_path):
    theirs, before = outside_server.database, outside_server.foreign_data()
    environment = outside_server.environment | {"SEMGRAPH_HOME": str(tmp_path)}

    def run(*args):
        return cli(*args, env=environment)

    def succeed(*args):
        outcome = run(*args)
        assert outcome.exit_code == 0, outcome.stderr
        return outcome.stdout

    # Nothing is written before the user asks, and a load that was cut off is not taken for a whole one.
    categorize = ["categorize", EXAMPLES / "documents", "-t", EXAMPLES / "taxonomy.yaml", "-l", "news"]
    assert "load-wordnet" in run(*categorize).stderr
    assert schema.read_marker(theirs) is None
    with pytest.raises(KeyboardInterrupt):
        wordnet.load_wordnet(CutOff(theirs, transactions=9))
    assert schema.read_marker(theirs).loaded > 117_659
    assert "only part of WordNet" in run(*categorize).stderr

    # Two loads at once finish it, and store what the importer does.
    with ThreadPoolExecutor(1) as pool:
        other_load = pool.submit(wordnet.load_wordnet, theirs)
        succeed("load-wordnet")
        other_load.result()
    assert theirs.run_text(COUNT)[0][0] == row_count(thinned_network)
    assert theirs.run_text(SAMPLE) == database.run_text(SAMPLE) != []

    rows = [json.loads(line) for line in succeed(*categorize, "--format", "jsonl").splitlines()]
    assert len(rows) == len(list((EXAMPLES / "documents").iterdir()))
    assert next(row for row in rows if row["id"] == "cup-final.txt")["best_guess"] == "Sport/Soccer"
    assert "Soccer" in succeed("explain", "cup-final.txt")
    succeed("correct", "comet.txt", "Tennis")
    assert "comet.txt" in succeed("analyze", "labels")
    for analysis in (["overlaps"], ["duplicates"], ["graphml", "-o", tmp_path / "news.graphml"]):
        succeed("analyze", *analysis)
    assert "foreign" not in succeed("results") + (tmp_path / "news.graphml").read_text()
    for analysis in ("concepts", "communities", "missing", "splits"):
        refused = run("analyze", analysis)
        assert refused.exit_code == 1
        assert "needs the Graph Data Science plugin" in refused.stderr
    assert outside_server.foreign_data() == before

    # An uninstall that was cut off is not taken for a store either.
    with pytest.raises(KeyboardInterrupt):
        uninstall(CutOff(theirs, transactions=2))
    assert run("results").exit_code == 1
    with pytest.raises(DatabaseError, match="uninstall was interrupted"):
        wordnet.load_wordnet(theirs)
    succeed("db", "uninstall", "--yes")
    assert theirs.run_text("MATCH (node) RETURN count(node)")[0][0] == len(before)
    assert theirs.run_text("SHOW CONSTRAINTS") == []
    assert outside_server.foreign_data() == before
    assert not (tmp_path / "managed-neo4j").exists()
    assert list(tmp_path.glob("derived/*")) == []
