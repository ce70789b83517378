"""Measures what labels add, through the real Library, and prints the tables of docs/accuracy.md.

    bench_labels.py SUITES CORPORA [--only few|review|archives ...]

SUITES holds the benchmark's *.json.gz files; CORPORA holds 20newsgroups.jsonl.gz and reuters.jsonl.gz.
"""

import argparse
import random
from pathlib import Path
from statistics import mean

import numpy as np
from accuracy_tasks import Task, print_row, read_corpus, read_suite, scratch_library

from semgraph import Library
from semgraph.decisions import Decision

THREE_SUITES = ("news20", "agnews", "banking77")
ANSWERS = 50
RANDOM_DRAWS = 3


def taught(library: Library, task: Task, ids: list[str]) -> list[Decision]:
    """The decisions after learning these labels, which are then taken back."""
    library.learn(task.labelled(ids))
    decisions = library.results()
    library.undo()
    return decisions


def print_few_labels(args: argparse.Namespace) -> None:
    print_row("Suite", "One label", "1 a category", "8 a category", f"{ANSWERS} corrections")
    for name in THREE_SUITES:
        [task], cells = read_suite(args.suites / f"{name}.json.gz"), []
        members = task.by_category().values()
        with scratch_library() as library:
            before = library.categorize(task.documents(), task.taxonomy())
            wrong = [each.id for each, right in zip(before, task.right(before), strict=True) if not right]
            first = [[each for ids in members for each in ids[:count]] for count in (1, 8)]
            for ids in (first[0][:1], *first, random.Random(0).sample(wrong, ANSWERS)):
                after = taught(library, task, ids)
                cells.append(f"{task.accuracy(before, set(ids)):.1f} to {task.accuracy(after, set(ids)):.1f}")
        print_row(f"`{name}`", *cells)


def print_review(args: argparse.Namespace) -> None:
    print_row("Suite", "Errors", "Removed by chosen answers", "Removed by random answers")
    for name in THREE_SUITES:
        [task] = read_suite(args.suites / f"{name}.json.gz")
        with scratch_library() as library:
            before = library.categorize(task.documents(), task.taxonomy())
            chosen = [each.id for each in library.results(review=True, limit=ANSWERS)]
            draws = [random.Random(seed).sample(sorted(task.gold), ANSWERS) for seed in range(RANDOM_DRAWS)]
            removed = [
                sum(task.right(taught(library, task, ids), ids)) - sum(task.right(before, ids))
                for ids in (chosen, *draws)
            ]
        print_row(f"`{name}`", task.right(before).count(False), removed[0], f"{mean(removed[1:]):.0f} {removed[1:]}")


def print_archives(args: argparse.Namespace) -> None:
    print_row("Corpus", "Accuracy", "Micro-F1", "Macro-F1", "Cross-validated")
    for name, multi_label in (("20newsgroups", False), ("reuters", True)):
        records = read_corpus(args.corpora / f"{name}.jsonl.gz")
        test = [each for each in records if each["split"] == "test"]
        with scratch_library() as library:
            lesson = library.learn([each for each in records if each["split"] == "train"])
            unlabelled = [{"id": each["id"], "text": each["text"]} for each in test]
            decisions = library.categorize(unlabelled, min_confidence=0, multi_label=multi_label)
        labels = sorted({label for each in records for label in each["labels"]})
        gold = np.array([[label in each["labels"] for label in labels] for each in test])
        filed = np.array([[label in each.categories for label in labels] for each in decisions])
        hits, claims = 200.0 * (gold & filed).sum(axis=0), gold.sum(axis=0) + filed.sum(axis=0)
        accuracy = mean(each.best_guess in record["labels"] for each, record in zip(decisions, test, strict=True))
        checked = f"{lesson.measure} {100 * lesson.before:.1f} to {100 * lesson.after:.1f}"
        print_row(f"`{name}`", 100 * accuracy, hits.sum() / claims.sum(), (hits / claims).mean(), checked)


TABLES = {"few": print_few_labels, "review": print_review, "archives": print_archives}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("suites", type=Path)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=TABLES)
    args = parser.parse_args()
    for table in args.only:
        TABLES[table](args)


if __name__ == "__main__":
    main()
