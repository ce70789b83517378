"""Times every command on libraries of several sizes, as whole processes on a warm server.

    bench_commands.py POSTS [--sizes 1000 10000] [--quick] [--home FOLDER]

POSTS is as for bench_scale.py. --quick leaves out the commands that rework or copy a whole library, and then uses the
libraries that bench_scale.py left in --home.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from itertools import combinations, islice
from pathlib import Path

from bench_scale import Bench
from timing import SEMGRAPH, own_server, timed

ANALYSES = ("concepts", "communities", "taxonomy", "missing", "splits", "overlaps", "duplicates", "labels")


def commands(bench: Bench, name: str, size: int, quick: bool) -> Iterator[tuple[str, list[object]]]:
    """In an order in which each finds what it needs."""
    folder, documents, taxonomy = bench.folder, bench.write_documents(name, size, 1), bench.write_taxonomy(0)
    gold = documents.with_suffix(".gold.jsonl")
    with gold.open() as lines:
        first, *records = map(json.loads, islice(lines, 101))
    (folder / "labels.jsonl").write_text("\n".join(map(json.dumps, records)))
    related = [(a["id"], b["id"]) for a, b in combinations(records, 2) if a["labels"] == b["labels"]]
    (folder / "pairs.csv").write_text("\n".join(map(",".join, [("a", "b"), *related[:50]])))
    (folder / "edited.json").write_text(json.dumps([*bench.posts, "Cooking"]))
    if not quick:
        yield "categorize", ["categorize", documents, "--taxonomy", taxonomy]
    yield "categorize, the same input again", ["categorize", documents]
    yield "categorize, one more document", ["categorize", bench.write_documents("added", 1, 1)]
    yield "remove", ["remove", "added-0"]
    yield "results --review --limit 50", ["results", "--review", "--limit", 50]
    for ending in ("csv", "xlsx"):
        yield f"results -o all.{ending}", ["results", "-o", folder / f"all.{ending}"]
    yield "explain", ["explain", first["id"]]
    yield "correct", ["correct", first["id"], first["labels"][0]]
    yield "undo, a correction", ["undo"]
    yield "search", ["search", "space exploration"]
    yield "similar", ["similar", first["id"]]
    yield "evaluate", ["evaluate", gold]
    yield "taxonomy show", ["taxonomy", "show"]
    yield "cypher", ["cypher", "browser/close_calls"]
    yield "vectors", ["vectors", "-o", folder / "vectors.npz"]
    for analysis in ANALYSES:
        yield f"analyze {analysis}", ["analyze", analysis]
    yield "analyze graphml", ["analyze", "graphml", "-o", folder / "picture.graphml"]
    if quick:
        return
    yield "learn, 100 labels", ["learn", folder / "labels.jsonl"]
    yield "undo, learning", ["undo"]
    yield "refresh", ["refresh"]
    yield "taxonomy apply", ["taxonomy", "apply", folder / "edited.json"]
    yield "learn --pairs", ["learn", "--pairs", folder / "pairs.csv"]
    yield "weights", ["weights"]
    yield "export", ["export", folder / f"{name}.gz"]
    yield "scm train", ["scm", "train"]
    yield "scm plot", ["scm", "plot", "-o", folder / "map.png"]
    yield "scm evaluate", ["scm", "evaluate"]
    yield "scm neuron", ["scm", "neuron", 0, 0]
    yield "drop", ["drop", "--yes"]
    yield "import", ["import", folder / f"{name}.gz"]


def measure(bench: Bench, size: int, quick: bool) -> Iterator[tuple[str, float]]:
    name = f"{size // 1000}k" if size % 1000 == 0 else str(size)
    for title, words in commands(bench, name, size, quick):
        yield title, timed(SEMGRAPH, *words, *([name] if title == "drop" else ["--library", name])).seconds
    yield "libraries", timed(SEMGRAPH, "libraries").seconds
    yield "db status", timed(SEMGRAPH, "db", "status").seconds
    yield "--help", timed(SEMGRAPH, "--help").seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("posts", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--home", type=Path, help="keep the libraries in this data folder")
    args = parser.parse_args()
    with own_server(args.home) as server, tempfile.TemporaryDirectory() as folder:
        bench = Bench(args.posts, Path(folder), server, "hybrid")
        bench.warm_up()
        for size in args.sizes:
            print(f"| Command | {size:,} documents |")
            for title, seconds in measure(bench, size, args.quick):
                print(f"| `{title}` | {seconds:.1f} s |", flush=True)


if __name__ == "__main__":
    main()
