"""Measures the sentence map of a library that `scm train` made from labelled documents.

    python scripts/bench_scm_vectors.py LIBRARY [--seeds 5] [--only accuracy|minisom]

It prints a linear SVM's 5-fold accuracy on each kind of vector, and the SOM's speed and errors beside MiniSom's.
Each seed draws both the map and the folds. The library is only read.
"""

import argparse
import time
from itertools import chain

import numpy as np
from minisom import MiniSom
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from semgraph import Library
from semgraph.scm.fitting import count_hits, fit_map, place_sentences
from semgraph.scm.hits import append_columns, extend
from semgraph.scm.placing import sentence_counts
from semgraph.scm.sentence_map import MapSettings, count_matrix, som_inputs
from semgraph.scm.som import Som, batch_training
from semgraph.store.sentences import read_classes

SIDE = MapSettings.side
MINISOM_EPOCHS = 3


def accuracy(vectors, labels, seed):
    if vectors.shape[0] < vectors.shape[1]:
        # The same inner products in as many columns as rows: the same SVM, much sooner.
        values, axes = np.linalg.eigh((vectors @ vectors.T).toarray().astype(float))
        vectors = axes * np.sqrt(values.clip(0))
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    return 100 * cross_val_score(LinearSVC(dual=True, random_state=seed), vectors, labels, cv=folds).mean()


def compare_vectors(tfidf, documents, labels, seeds):
    print("seed   tfidf  extended  shuffled  raw hits")
    rows = []
    for seed in seeds:
        fitted = fit_map(documents, MapSettings(seed=seed))
        hits = count_hits(place_sentences(fitted.trained.map, documents)[0], SIDE * SIDE)
        styles = fitted.scaling.styles(hits)
        shuffled = np.random.default_rng(seed).permutation(styles)
        kinds = tfidf, extend(tfidf, styles), extend(tfidf, shuffled), append_columns(tfidf, hits)
        rows.append([accuracy(vectors, labels, seed) for vectors in kinds])
        print(f"{seed:4}", *(f"{score:8.1f}" for score in rows[-1]), flush=True)
    print("mean", *(f"{score:8.1f}" for score in np.mean(rows, axis=0)))


def compare_with_minisom(documents):
    model = fit_map(documents, MapSettings()).trained.map
    inputs = som_inputs(count_matrix(list(chain.from_iterable(documents)), model.features), model.projection)

    def minisom(sigma):
        peer = MiniSom(SIDE, SIDE, inputs.shape[1], sigma=sigma, random_seed=0)
        peer.random_weights_init(inputs)
        peer.train(inputs, MINISOM_EPOCHS * len(inputs), random_order=True)
        return Som(peer.get_weights().reshape(SIDE * SIDE, -1))

    trainings = {
        "semgraph": lambda: list(batch_training(inputs, SIDE, 0))[-1],
        "MiniSom, sigma 3": lambda: minisom(3),
        "MiniSom, sigma 1": lambda: minisom(1),
    }
    print(f"\n{inputs.shape[0]:,} x {inputs.shape[1]}, one thread   CPU seconds  quantization  topographic")
    for name, train in trainings.items():
        start = time.process_time()
        som = train()
        seconds = time.process_time() - start
        print(f"{name:<26}{seconds:11.2f}{som.quantization_error(inputs):14.3f}{som.topographic_error(inputs):13.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--only", choices=["accuracy", "minisom"])
    arguments = parser.parse_args()
    with Library(arguments.library) as library:
        store, tfidf = library.workspace.store, library.vectors("tfidf")
        documents = [counts for batch in sentence_counts(store, tfidf.ids) for counts in batch.values()]
        classes = read_classes(store, tfidf.ids)
    with threadpool_limits(1):
        if arguments.only != "minisom":
            compare_vectors(tfidf.matrix, documents, [classes[name][1] for name in tfidf.ids], range(arguments.seeds))
        if arguments.only != "accuracy":
            compare_with_minisom(documents)


if __name__ == "__main__":
    main()
