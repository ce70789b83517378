"""Measures what labels add, through the real Library, and prints the tables of docs/accuracy.md.

    bench_labels.py SUITES CORPORA [--only few|archives ...]

SUITES holds the benchmark's *.json.gz files; CORPORA holds 20newsgroups.jsonl.gz and reuters.jsonl.gz.
"""

import argparse
import random
from pathlib import Path
from statistics import mean

import numpy as np
from accuracy_tasks import Task, Trial, categorize, print_row, read_corpus, read_suite, scratch_library
from scipy.sparse import csr_array, dok_array

from semgraph.decisions import Decision
from semgraph.learning.fit import fit_model
from semgraph.learning.model import Labels

THREE_SUITES = ("news20", "agnews", "banking77")
ANSWERS = 50
RANDOM_DRAWS = 5


def taught(trial: Trial, task: Task, ids: list[str]) -> list[Decision]:
    positive = dok_array(trial.evidence.network.shape, dtype=np.float32)
    for name in ids:
        positive[trial.ids.index(name), trial.leaves.index(task.gold[name][0])] = 1
    return trial.guesses(fit_model(trial.evidence, Labels(positive.tocsr(), csr_array(positive.shape))))


def few_labels(task: Task) -> list[object]:
    with scratch_library() as library:
        before, trial = categorize(library, task)
        chosen = [each.id for each in library.results(review=True, limit=ANSWERS)]
        one_each, eight_each = ([name for ids in task.by_category().values() for name in ids[:n]] for n in (1, 8))
        library.learn(task.labelled(eight_each))
        after_eight = library.results()

    def gain(ids: list[str], after: list[Decision] | None = None) -> str:
        return f"{task.accuracy(before, ids):.1f} to {task.accuracy(after or taught(trial, task, ids), ids):.1f}"

    def errors_removed(ids: list[str]) -> int:
        return sum(task.right(taught(trial, task, ids), ids)) - sum(task.right(before, ids))

    wrong = [name for name, right in zip(task.gold, task.right(before), strict=True) if not right]
    corrections = random.Random(0).sample(sorted(set(wrong) & set(trial.ids)), ANSWERS)
    draws = [errors_removed(random.Random(seed).sample(trial.ids, ANSWERS)) for seed in range(RANDOM_DRAWS)]
    by_chance = f"{mean(draws):.0f} ({min(draws)} to {max(draws)})"
    gains = [gain(one_each[:1]), gain(one_each), gain(eight_each, after_eight), gain(corrections)]
    return [*gains, len(wrong), errors_removed(chosen), by_chance]


def print_few_labels(args: argparse.Namespace) -> None:
    gains = ("One label", "1 a category", "8 a category", f"{ANSWERS} corrections")
    print_row("Suite", *gains, "Errors", "Removed by chosen answers", "Removed by random answers")
    for name in THREE_SUITES:
        print_row(f"`{name}`", *few_labels(*read_suite(args.suites / f"{name}.json.gz")))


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


TABLES = {"few": print_few_labels, "archives": print_archives}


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
