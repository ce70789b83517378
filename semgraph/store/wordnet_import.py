"""A store that holds only WordNet, built once by Neo4j's offline importer and copied into each new managed server."""

import csv
import os
import shutil
import subprocess
import zlib
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock

from semgraph.errors import UnavailableError
from semgraph.progress import note
from semgraph.store.schema import FORMAT
from semgraph.store.server import installation, settings
from semgraph.store.wordnet_rows import Row, link_rows, row_count, synset_rows
from semgraph.wordnet.cache import WORDNET_VERSION
from semgraph.wordnet.network import Network, load_network

LEMMA_SEPARATOR = "|"
# Whatever the settings, the importer pads its transaction log of a few hundred bytes with 256 MB of zeros.
LOG_BYTES = 2**16


def imported_store() -> Path:
    """A Neo4j data folder in the cache. It gets its name only once the importer has succeeded."""
    network = load_network()
    # Named after the weights too, so that it can never disagree with the arrays.
    digest = zlib.crc32(network.synsets.inflow.tobytes())
    store = installation.installation_folder() / f"wordnet-{WORDNET_VERSION}-{digest:08x}-format-{FORMAT}"
    with FileLock(store.with_name("import.lock")):
        if not store.exists():
            scratch = store.with_name("import")
            shutil.rmtree(scratch, ignore_errors=True)
            (scratch / "conf").mkdir(parents=True)
            try:
                _write_tables(network, scratch)
                _run_importer(scratch)
                for log in scratch.glob("data/transactions/neo4j/neostore.transaction.db.*"):
                    os.truncate(log, LOG_BYTES)
                (scratch / "data").replace(store)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    return store


def _write_tables(network: Network, folder: Path) -> None:
    note("Importing WordNet, once.")
    synsets = (
        (number, key, name, pos, LEMMA_SEPARATOR.join(lemmas), gloss, inflow)
        for number, (key, name, pos, lemmas, gloss, inflow) in enumerate(synset_rows(network))
    )
    links = link_rows(network, range(len(network.synsets.names)))
    _write_table(folder / "synsets.csv", ":ID,key,name,pos,lemmas:string[],gloss,inflow:double", synsets)
    _write_table(folder / "links.csv", ":START_ID,:END_ID,:TYPE,weight:double,reverse_weight:double", links)
    # Not finished: the importer cannot create the constraint, so `load_wordnet` has the last word.
    marker = (len(network.synsets.names), "|store", FORMAT, row_count(network), "false")
    _write_table(folder / "marker.csv", ":ID,key,format:long,loaded:long,finished:boolean", [marker])


def _write_table(file: Path, header: str, rows: Iterable[Row]) -> None:
    with file.open("w", encoding="utf-8", newline="") as stream:
        stream.write(f"{header}\n")
        csv.writer(stream, lineterminator="\n").writerows(rows)


def _run_importer(home: Path) -> None:
    settings.write_settings(home / "conf" / "neo4j.conf", settings.NO_PREALLOCATION)
    arguments = [
        *("database", "import", "full", "neo4j"),
        "--additional-config=conf/neo4j.conf",
        "--id-type=actual",
        f"--array-delimiter={LEMMA_SEPARATOR}",
        "--max-off-heap-memory=256m",
        "--nodes=Synset:Semgraph=synsets.csv",
        "--nodes=Store:Semgraph=marker.csv",
        "--relationships=links.csv",
    ]
    command = installation.java_command("org.neo4j.cli.AdminTool", "-Xmx512m") + arguments
    done = subprocess.run(command, cwd=home, env=installation.java_environment(home), capture_output=True)
    if done.returncode:
        cause = installation.failure_cause((done.stdout + done.stderr).decode(errors="replace"))
        raise UnavailableError(f"Neo4j's importer failed in {home.parent}. {cause}")
