"""Searches labelled documents for the name of each of their categories, and counts the results that are in it.

    python scripts/bench_search.py SUITE.json.gz

The suite holds {"texts": {id: text}, "tasks": [{"gold": {id: [category]}}]}. Its libraries are dropped afterwards.
"""

import argparse
import gzip
import json
import time
from statistics import mean, median

from semgraph import Library
from semgraph.store.libraries import new_token

DEPTHS = (10, 80)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite")
    with gzip.open(parser.parse_args().suite) as file:
        suite = json.load(file)
    gold = suite["tasks"][0]["gold"]
    for method in ("graph", "hybrid"):
        with Library(f"bench-search-{new_token()[:8]}") as library:
            library.add([{"id": name, "text": suite["texts"][name]} for name in gold], method=method)
            try:
                right, seconds = [], []
                for category in sorted({labels[0] for labels in gold.values()}):
                    start = time.perf_counter()
                    found = library.search(category, limit=max(DEPTHS))
                    seconds.append(time.perf_counter() - start)
                    right.append([category in gold[each.id] for each in found])
            finally:
                library.drop()
        precisions = (
            f"precision at {depth}: {mean(sum(row[:depth]) / depth for row in right):.0%}" for depth in DEPTHS
        )
        print(f"{method:<7}", *precisions, f"median {1000 * median(seconds):.0f} ms", sep="   ")


if __name__ == "__main__":
    main()
