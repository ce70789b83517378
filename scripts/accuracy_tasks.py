"""Labelled tasks for the accuracy benchmarks, and libraries to run them in."""

import gzip
import json
import random
import uuid
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean
from unittest import mock

from semgraph import Library
from semgraph.categorize import methods
from semgraph.decisions import Decision
from semgraph.learning.fit import fit_model
from semgraph.learning.model import Evidence, Model
from semgraph.store.libraries import read_state
from semgraph.taxonomy import Category, Taxonomy

# Model-labelled names for Reuters' commoner topic codes.
REUTERS_NAMES = {
    "acq": "Mergers and acquisitions", "alum": "Aluminium", "cocoa": "Cocoa", "coffee": "Coffee", "copper": "Copper",
    "cpi": "Consumer prices", "crude": "Crude oil", "earn": "Earnings", "gnp": "Gross national product", "gold": "Gold",
    "grain": "Grain", "interest": "Interest rates", "ipi": "Industrial production", "iron-steel": "Iron and steel",
    "jobs": "Employment", "money-fx": "Foreign exchange", "money-supply": "Money supply", "nat-gas": "Natural gas",
    "reserves": "Reserves", "rubber": "Rubber", "ship": "Shipping", "sugar": "Sugar", "trade": "Trade",
}  # fmt: skip


@dataclass(frozen=True)
class Task:
    #: By document id.
    texts: dict[str, str]
    gold: dict[str, list[str]]
    #: Each leaf's path, and an example text for it.
    examples: dict[str, str]

    def documents(self) -> list[dict]:
        return [{"id": name, "text": self.texts[name]} for name in self.gold]

    def labelled(self, ids: Iterable[str]) -> list[dict]:
        return [{"id": name, "text": self.texts[name], "labels": self.gold[name]} for name in ids]

    def taxonomy(self, with_examples: bool = False) -> Taxonomy:
        categories = {}
        for path, example in self.examples.items():
            names = path.split("/")
            for depth, name in enumerate(names):
                here, parents = "/".join(names[: depth + 1]), ("/".join(names[:depth]),) if depth else ()
                examples = (example,) if with_examples and here == path else ()
                categories.setdefault(here, Category(here, name, parents, examples=examples))
        return Taxonomy(tuple(categories.values()))

    def by_category(self) -> dict[str, list[str]]:
        """Document ids by first label, in the task's order."""
        members = defaultdict(list)
        for name, labels in self.gold.items():
            members[labels[0]].append(name)
        return members

    def only(self, ids: Iterable[str]) -> "Task":
        return replace(self, gold={name: self.gold[name] for name in ids})

    def right(self, decisions: Iterable[Decision], leaving_out: Collection[str] = ()) -> list[bool]:
        """In the task's order. A document with no guess is wrong."""
        guesses = {each.id: each.best_guess for each in decisions}
        return [guesses.get(name) in labels for name, labels in self.gold.items() if name not in leaving_out]

    def accuracy(self, decisions: Iterable[Decision], leaving_out: Collection[str] = ()) -> float:
        return 100 * mean(self.right(decisions, leaving_out))


def read_suite(path: Path) -> list[Task]:
    suite = json.loads(gzip.decompress(path.read_bytes()))
    texts = suite["texts"]
    return [
        Task(texts, task["gold"], {leaf: texts[name] for leaf, name in task["examples"].items()})
        for task in suite["tasks"]
    ]


def read_suites(folder: Path) -> dict[str, list[Task]]:
    return {path.name.removesuffix(".json.gz"): read_suite(path) for path in sorted(folder.glob("*.json.gz"))}


def read_corpus(path: Path) -> list[dict]:
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def cut_task(records: Sequence[dict], most: int, seed: int = 0) -> Task:
    """Up to `most` random records of each label, and one more as its example."""
    records = random.Random(seed).sample(records, len(records))
    whole = Task({each["id"]: each["text"] for each in records}, {each["id"]: each["labels"] for each in records}, {})
    members = dict(sorted(whole.by_category().items()))
    task = whole.only(name for ids in members.values() for name in ids[1 : most + 1])
    return replace(task, examples={label: whole.texts[ids[0]] for label, ids in members.items()})


def corpus_tasks(corpora: Path) -> dict[str, list[Task]]:
    """Tasks that are in no suite: Reuters stories on one topic, and Brown's genres."""
    stories = [
        each | {"labels": [REUTERS_NAMES[each["labels"][0]]]}
        for each in read_corpus(corpora / "reuters.jsonl.gz")
        if len(each["labels"]) == 1 and each["labels"][0] in REUTERS_NAMES
    ]
    return {"reuters-topics": [cut_task(stories, 40)], "brown": [cut_task(read_corpus(corpora / "brown.jsonl.gz"), 20)]}


@contextmanager
def scratch_library() -> Iterator[Library]:
    with Library(f"accuracy-{uuid.uuid4().hex[:8]}") as library:
        try:
            yield library
        finally:
            if library.exists():
                library.drop()


@dataclass(frozen=True)
class Trial:
    """A real run's evidence, with the activation from Cypher, on which other models are tried without being stored."""

    evidence: Evidence
    ids: list[str]
    leaves: list[str]

    def guesses(self, model: Model) -> list[Decision]:
        """By the formula of `semgraph.learning.model`, which `categorize` checks against Cypher's answers."""
        seen = self.evidence
        scores = model.offsets + model.network_scales * seen.network + seen.embeddings @ model.centroids.T
        scores += (seen.terms @ model.words.T + model.links @ model.leads).toarray()
        best = (self.leaves[column] for column in scores.argmax(axis=1))
        return [Decision(name, leaf, 0.0, "filed", leaf, "") for name, leaf in zip(self.ids, best, strict=True)]


def categorize(library: Library, task: Task) -> tuple[list[Decision], Trial]:
    with mock.patch.object(methods, "fit_model", wraps=fit_model) as fit:
        decisions = library.categorize(task.documents(), task.taxonomy())
    ids = library.workspace.features(read_state(library.workspace.store)).in_canonical_order().ids
    trial = Trial(fit.call_args.args[0], ids, sorted(task.examples))
    stored = {each.id: each.best_guess for each in decisions}
    agreement = mean(stored[each.id] == each.best_guess for each in trial.guesses(fit_model(trial.evidence)))
    assert agreement > 0.995, f"Cypher and the formula agree on only {agreement:.1%} of the documents"
    return decisions, trial


def print_row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)
