"""Measures accuracy with no labels, through the real Library, and prints the tables of docs/accuracy.md.

    bench_accuracy.py SUITES [--corpora FOLDER] [--only suites|piles|open-set ...]

SUITES holds the benchmark's *.json.gz files; the corpora folder holds reuters.jsonl.gz and brown.jsonl.gz.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean

import numpy as np
from accuracy_tasks import Task, categorize, corpus_tasks, print_row, read_suites, scratch_library
from scipy.stats import mannwhitneyu

from semgraph.learning.fit import MIN_CONFIDENCE, fit_model, seed_model

Suites = dict[str, list[Task]]
THREE_SUITES = ("news20", "agnews", "banking77")
CALIBRATION_BINS = 10


def measure_task(task: Task) -> dict[str, float]:
    with scratch_library() as library:
        decisions, trial = categorize(library, task)
        silent = replace(trial, evidence=replace(trial.evidence, network=np.zeros_like(trial.evidence.network)))
        figures = {
            "names": task.accuracy(decisions),
            "no network": task.accuracy(silent.guesses(fit_model(silent.evidence))),
            "seeds only": task.accuracy(trial.guesses(seed_model(trial.evidence))),
            "examples": task.accuracy(library.categorize(task.documents(), task.taxonomy(with_examples=True))),
        }
    with scratch_library() as library:
        figures["graph"] = task.accuracy(library.categorize(task.documents(), task.taxonomy(), method="graph"))
    right, confidences = np.array(task.right(decisions)), np.array([each.confidence for each in decisions])
    filed = confidences >= MIN_CONFIDENCE
    gaps = np.bincount((confidences * CALIBRATION_BINS).astype(int), right - confidences)
    return figures | {
        "filed": 100 * filed.mean(),
        "of those right": 100 * right[filed].mean(),
        "calibration error": 100 * np.abs(gaps).sum() / len(right),
    }


def print_suites(suites: Suites) -> None:
    rows = []
    for name, tasks in suites.items():
        measured = [measure_task(task) for task in tasks]
        if not rows:
            print_row("Suite", *measured[0])
        rows.append([mean(each[column] for each in measured) for column in measured[0]])
        print_row(f"`{name}`", *rows[-1])
    print_row("Mean", *map(mean, zip(*rows, strict=True)))


def piles(task: Task) -> Iterator[tuple[str, Task]]:
    rng, members, ids = random.Random(0), task.by_category(), list(task.gold)
    large = sorted(members, key=lambda category: -len(members[category]))[: max(len(members) // 4, 4)]
    for size, repeats in ((1, 2), (5, 2), (30, 1), (200, 1)):
        for _ in range(repeats):
            yield f"{size} document{'s' * (size > 1)}", task.only(rng.sample(ids, size))
    one, other = (members[category][:95] for category in rng.sample(large, 2))
    yield "All in one category", task.only(one)
    yield "95 % in one", task.only(other + rng.sample(ids, len(other) // 19))
    kept = [name for category in rng.sample(sorted(members), len(members) // 2) for name in members[category]]
    yield "Half the categories empty", task.only(rng.sample(kept, min(len(kept), 200)))
    base = task.only(rng.sample(ids, 120))
    copies = {f"{name} copy {number}": name for name in list(base.gold)[:3] for number in range(40)}
    texts = base.texts | {copy: f"{base.texts[name]} ({number})" for number, (copy, name) in enumerate(copies.items())}
    gold = base.gold | {copy: base.gold[name] for copy, name in copies.items()}
    yield "Half are near-copies of three", replace(base, texts=texts, gold=gold)


def print_piles(suites: Suites) -> None:
    """Copies are in the library but are not scored, or three documents would decide the figure."""
    results = defaultdict(list)
    for name in THREE_SUITES:
        for shape, pile in piles(suites[name][0]):
            copies = pile.gold.keys() - suites[name][0].gold.keys()
            with scratch_library() as library:
                decisions, trial = categorize(library, pile)
            seeds_only = trial.guesses(seed_model(trial.evidence))
            results[shape].append((pile.accuracy(seeds_only, copies), pile.accuracy(decisions, copies)))
    print_row("Pile", "Seeds only", "All steps")
    for shape, figures in results.items():
        print_row(shape, *map(mean, zip(*figures, strict=True)))


def print_open_set(suites: Suites) -> None:
    print_row("Suite", "AUROC, 1st, 3rd... kept", "AUROC, 2nd, 4th... kept")
    for name in THREE_SUITES:
        task, areas = suites[name][0], []
        with scratch_library() as library:
            for first in (0, 1):
                kept = replace(task, examples=dict(list(task.examples.items())[first::2]))
                belongs = defaultdict(list)
                for each in library.categorize(task.documents(), kept.taxonomy(), min_confidence=0):
                    belongs[task.gold[each.id][0] in kept.examples].append(each.confidence)
                wins = mannwhitneyu(belongs[True], belongs[False]).statistic
                areas.append(f"{wins / len(belongs[True]) / len(belongs[False]):.3f}")
        print_row(f"`{name}`", *areas)


TABLES = {"suites": print_suites, "piles": print_piles, "open-set": print_open_set}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("suites", type=Path)
    parser.add_argument("--corpora", type=Path)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=TABLES)
    args = parser.parse_args()
    for table in args.only:
        TABLES[table](read_suites(args.suites))
        if table == "suites" and args.corpora:
            print_suites(corpus_tasks(args.corpora))


if __name__ == "__main__":
    main()
