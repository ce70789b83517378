"""Compares the accuracy of adding a task's documents in batches with adding them at once.

    bench_batches.py TASK... [--batches N]

A TASK folder holds gold.jsonl and names.json. The documents arrive in random order.
"""

import argparse
import json
import random
import uuid
from pathlib import Path
from statistics import mean

from semgraph import Library


def accuracies(task: Path, batches: int) -> tuple[float, float]:
    """As decided on arrival, and after a refresh."""
    records = [json.loads(line) for line in (task / "gold.jsonl").read_text().splitlines()]
    gold = {record["id"]: record.pop("labels") for record in records}
    random.Random(0).shuffle(records)
    with Library(f"batches-{uuid.uuid4().hex[:8]}") as library:

        def accuracy() -> float:
            return 100 * mean(decision.category in gold[decision.id] for decision in library.results())

        try:
            for start in range(batches):
                library.categorize(records[start::batches], task / "names.json", min_confidence=0)
            on_arrival = accuracy()
            library.refresh()
            return on_arrival, accuracy()
        finally:
            library.drop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tasks", nargs="+", type=Path)
    parser.add_argument("--batches", type=int, default=10)
    args = parser.parse_args()
    print("| Task | At once | In batches | In batches, then `refresh` |")
    for task in args.tasks:
        (at_once, _), (on_arrival, refreshed) = accuracies(task, 1), accuracies(task, args.batches)
        print(f"| `{task.parent.name}` | {at_once:.1f} | {on_arrival:.1f} | {refreshed:.1f} |", flush=True)


if __name__ == "__main__":
    main()
