"""Reproduces Table 1 of Bloom (2012) on the `wiki-paper` suite, and prints it as Markdown.

    python scripts/paper_table.py SUITES [--nlp none pos parser]

SUITES is the folder with wiki-paper.json.gz and wiki-tree.json.gz. docs/paper.md describes the columns.
"""

import argparse
import gzip
import json
import sys
import uuid
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfVectorizer

from semgraph import Library
from semgraph.categorize.methods import NLP_MODES, method_for
from semgraph.store.scores import score_documents

TRAINING_PAIRS = 15
PAPER = {"none": "34 / 78", "pos": "31 / 84", "parser": "34 / 87"}
TERM_COUNTS = """
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
RETURN [(document)-[use:CONTAINS]->(term) | [term.text, use.count]] AS counts
"""


def training_pairs(task: dict, tree: dict, test_texts: set[str]) -> list[tuple[str, str]]:
    """One pair from each of the sub-categories nearest to the task's own, with no article of any test set."""
    [tree_task] = tree["tasks"]
    paths = [path.split("/") for path in tree_task["examples"]]
    tested = [path for path in paths if path[-1] in task["examples"]]
    articles = defaultdict(list)
    for key, labels in tree_task["gold"].items():
        if len(labels) == 1 and tree["texts"][key] not in test_texts:
            articles[labels[0]].append(tree["texts"][key])
    others = [path for path in paths if path not in tested and len(articles["/".join(path)]) >= 2]
    others.sort(key=lambda path: -max((len({*path[:-1]} & {*own[:-1]}) for own in tested), default=0))
    return [closest_two(articles["/".join(path)]) for path in others[:TRAINING_PAIRS]]


def closest_two(texts: list[str]) -> tuple[str, str]:
    """Stands in for the paper's choice by hand of closely related articles."""
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(texts)
    first, second = np.unravel_index(np.triu((vectors @ vectors.T).toarray(), 1).argmax(), (len(texts), len(texts)))
    return texts[first], texts[second]


def synset_tfidf(library: Library, ids: list[str], main_articles: list[str], nlp: str) -> np.ndarray:
    """Rows for the documents, then for the main articles, from the same terms as the network has."""
    method = method_for("paper", nlp)
    stored = [dict(row["counts"]) for row in library.cypher(TERM_COUNTS, ids=ids)]
    matches = []
    for terms in [*stored, *method.count_terms(main_articles)]:
        matches.append(Counter())
        for term, count in terms.items():
            matches[-1].update({synset: count for synset, _ in method.senses(term)})
    counts = DictVectorizer(sparse=False).fit_transform(matches)
    return counts * np.log(len(counts) / np.count_nonzero(counts, axis=0))


def run_task(task: dict, texts: dict[str, str], pairs: list[tuple[str, str]], nlp: str) -> dict[str, float]:
    ids, names = list(task["gold"]), list(task["examples"])
    main_articles = [texts[key] for key in task["examples"].values()]
    taxonomy = [{"name": name, "examples": [text]} for name, text in zip(names, main_articles, strict=True)]
    documents = [{"id": key, "text": texts[key]} for key in ids]
    answers = {}
    with Library(f"paper-table-{uuid.uuid4().hex[:8]}") as library:
        try:
            untrained = library.categorize(documents, {"categories": taxonomy}, method="paper", nlp=nlp)
            vectors = synset_tfidf(library, ids, main_articles, nlp)
            for column, metric in (("L1 baseline", "cityblock"), ("Cosine baseline", "cosine")):
                nearest = cdist(vectors[: len(ids)], vectors[len(ids) :], metric).argmin(axis=1)
                answers[column] = {key: names[at] for key, at in zip(ids, nearest, strict=True)}
            bare = score_documents(library.workspace.store, ids, 1, network_only=True)
            answers["Untrained, not levelled"] = {scores.id: scores.leaves[0] for scores in bare}
            answers["Untrained"] = {decision.id: decision.best_guess for decision in untrained}
            lesson = library.network.learn(pairs)
            answers["Trained"] = {decision.id: decision.best_guess for decision in library.results()}
        finally:
            if library.exists():
                library.drop()
    accuracies = {
        column: 100 * sum(given.get(key) in labels for key, labels in task["gold"].items()) / len(ids)
        for column, given in answers.items()
    }
    training = f"{lesson.found_before} then {lesson.found_after} of {lesson.documents} partners, {lesson.cycles} cycles"
    print(f"{nlp}, {names[0]}...: {accuracies}; {training}, {lesson.edges_changed} edges", file=sys.stderr, flush=True)
    return accuracies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("suites", type=Path)
    parser.add_argument("--nlp", nargs="+", choices=NLP_MODES, default=NLP_MODES)
    arguments = parser.parse_args()
    suite, tree = (
        json.loads(gzip.decompress((arguments.suites / f"{name}.json.gz").read_bytes()))
        for name in ("wiki-paper", "wiki-tree")
    )
    tasks = [(task, training_pairs(task, tree, set(suite["texts"].values()))) for task in suite["tasks"]]
    for position, nlp in enumerate(arguments.nlp):
        results = [run_task(task, suite["texts"], pairs, nlp) for task, pairs in tasks]
        if not position:
            print(f"| `--nlp` | {' | '.join(results[0])} | Paper: L1 / network |\n{'|---' * (len(results[0]) + 2)}|")
        means = (f"{np.mean([result[column] for result in results]):.1f}" for column in results[0])
        print(f"| `{nlp}` | {' | '.join(means)} | {PAPER[nlp]} |", flush=True)


if __name__ == "__main__":
    main()
