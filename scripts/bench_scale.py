"""Measures how time and memory grow with documents, categories and length, and whether a big library slows a small one.

    bench_scale.py POSTS [--only CASE...] [--home FOLDER]

POSTS is a gzipped JSONL corpus with `text` and `labels`. To reach any size with no two texts alike, each document is
the first half of one post and the second half of another with the same label. Large taxonomies are drawn from
WordNet's nouns.
"""

import argparse
import gzip
import json
import os
import random
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from unittest import mock

import psutil
from timing import SEMGRAPH, own_server, timed

from semgraph.wordnet.network import load_network

#: Name: documents, categories (0 for the corpus's own labels), posts joined in each document.
CASES = {
    "10k": (10_000, 0, 1),
    "150-categories": (2000, 150, 1),
    "1500-categories": (2000, 1500, 1),
    "100-long": (100, 0, 40),
    "1000-long": (1000, 0, 40),
    "100k": (100_000, 0, 1),
    "10k-1500-categories": (10_000, 1500, 1),
    "100k-1500-categories": (100_000, 1500, 1),
}
SMALL_DOCUMENTS, SMALL_TURNS, WARMING_TURNS = 500, 5, 3
LEAVES_PER_BRANCH = 15


class Bench:
    def __init__(self, corpus: Path, folder: Path, server: psutil.Process, method: str) -> None:
        self.folder, self.server, self.method = folder, server, method
        self.posts = defaultdict(list)
        with gzip.open(corpus, "rt", encoding="utf-8") as lines:
            for post in map(json.loads, lines):
                self.posts[post["labels"][0]].append(post["text"].split(" "))

    def write_documents(self, name: str, count: int, joined: int) -> Path:
        rng, labels = random.Random(name), sorted(self.posts)

        def spliced(label: str) -> str:
            first, second = rng.sample(self.posts[label], 2)
            return " ".join(first[: len(first) // 2] + second[len(second) // 2 :])

        path = self.folder / f"{name}.jsonl"
        with path.open("w") as file, path.with_suffix(".gold.jsonl").open("w") as gold:
            for number in range(count):
                label = rng.choice(labels)
                text = "\n\n".join(spliced(label) for _ in range(joined))
                print(json.dumps({"id": f"{name}-{number}", "text": text}), file=file)
                print(json.dumps({"id": f"{name}-{number}", "text": text, "labels": [label]}), file=gold)
        return path

    def write_taxonomy(self, leaves: int) -> Path:
        categories = [{"name": label} for label in self.posts]
        if leaves:
            synsets = load_network().synsets
            nouns = [
                name for name, inflow in zip(synsets.names, synsets.inflow, strict=True) if ".n." in name and inflow > 1
            ]
            words = sorted({name.split(".")[0].replace("_", " ") for name in nouns})
            names = iter(random.Random(0).sample(words, 2 * leaves))
            categories = [
                {"name": next(names), "children": [{"name": next(names)} for _ in range(LEAVES_PER_BRANCH)]}
                for _ in range(leaves // LEAVES_PER_BRANCH)
            ]
        path = self.folder / "taxonomy.json"
        path.write_text(json.dumps({"categories": categories}))
        return path

    def categorize(self, name: str, count: int, leaves: int, joined: int) -> str:
        inputs = (self.write_documents(name, count, joined), "--taxonomy", self.write_taxonomy(leaves))
        options = ("--library", name, "--method", self.method, "--format", "jsonl")
        run = timed(SEMGRAPH, "categorize", *inputs, *options, server=self.server)
        return f"{run.seconds:.1f} s | {run.peak_gb:.1f} GB | {run.peak_with_server_gb:.1f} GB"

    def one_more(self, name: str) -> str:
        paths = [self.write_documents(f"one-{turn}", 1, 1) for turn in range(3)]
        return f"{median(timed(SEMGRAPH, 'categorize', path, '--library', name).seconds for path in paths):.1f} s"

    def small(self) -> float:
        inputs = (self.write_documents("small", SMALL_DOCUMENTS, 1), "--taxonomy", self.write_taxonomy(0))
        seconds = timed(SEMGRAPH, "categorize", *inputs, "--library", "small", "--method", self.method).seconds
        timed(SEMGRAPH, "drop", "small", "--yes")
        return seconds

    def warm_up(self) -> None:
        for _ in range(WARMING_TURNS):
            self.small()

    def small_beside_and_alone(self) -> list[float]:
        """On this server and on an empty one, in turns, since the machine's speed drifts by more than they differ."""
        full = os.environ["SEMGRAPH_HOME"]

        def on(home: str) -> float:
            with mock.patch.dict(os.environ, SEMGRAPH_HOME=home):
                return self.small()

        with mock.patch.dict(os.environ), own_server():
            self.warm_up()
            turns = [(on(full), on(os.environ["SEMGRAPH_HOME"])) for _ in range(SMALL_TURNS)]
        return list(map(median, zip(*turns, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("posts", type=Path)
    parser.add_argument("--only", nargs="*", choices=CASES, default=list(CASES))
    parser.add_argument("--method", default="hybrid")
    parser.add_argument("--home", type=Path, help="keep the libraries in this data folder")
    args = parser.parse_args()
    with own_server(args.home) as server, tempfile.TemporaryDirectory() as folder:
        bench = Bench(args.posts, Path(folder), server, args.method)
        print("| Case | Time | Peak memory | With the server | One more document |")
        bench.warm_up()
        for name in args.only:
            print(f"| {name} | {bench.categorize(name, *CASES[name])} | {bench.one_more(name)} |", flush=True)
        beside, alone = bench.small_beside_and_alone()
        print(f"A small library takes {beside:.1f} s beside them all, and {alone:.1f} s on an empty server.")


if __name__ == "__main__":
    main()
