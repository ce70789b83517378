"""The commands on a real Dask scheduler and two workers, with the server reached as an outside one."""

import json
from pathlib import Path

from semgraph.categorize import methods, reading
from semgraph.store.server import ManagedServer

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_cluster_that_loses_a_worker_gives_the_results_of_one_machine(cli, new_library, dask_cluster, monkeypatch):
    server, here, there = ManagedServer(), new_library(), new_library()
    outside = {"NEO4J_URI": server.start().bolt_uri, "NEO4J_PASSWORD": server.login()[1]}

    def rows(library, *words):
        outcome = cli(*words, "--library", library.name, "--format", "jsonl", env=outside)
        assert outcome.exit_code == 0, outcome.stderr
        return list(map(json.loads, outcome.stdout.splitlines()))

    categorize = ("categorize", EXAMPLES / "documents", "--taxonomy", EXAMPLES / "taxonomy.yaml")
    expected = rows(here, *categorize), rows(here, "scm", "train", "--side", 4)

    def kill_a_worker_and_store(store, embeddings):
        embeddings = list(embeddings)
        if embeddings:
            dask_cluster.workers[0].kill()
        set_embeddings(store, embeddings)

    set_embeddings = reading.set_embeddings
    monkeypatch.setattr(reading, "set_embeddings", kill_a_worker_and_store)
    monkeypatch.setattr(reading, "CHARACTERS_PER_ENCODING", 1)
    monkeypatch.setattr(methods.Method, "characters_per_batch", 1000)
    monkeypatch.setattr(reading, "load_encoder", None)  # Only the workers may read documents with it.
    cluster = ("--scheduler", dask_cluster.address)
    assert (rows(there, *categorize, *cluster), rows(there, "scm", "train", "--side", 4, *cluster)) == expected
    assert dask_cluster.workers[0].poll() is not None
    assert (there.vectors("scm").matrix != here.vectors("scm").matrix).sum() == 0
