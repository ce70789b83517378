"""scikit-learn estimators: a classifier over a temporary `Library`, and a transformer to extended vectors."""

import os
import platform
import re
import weakref
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Self

import numpy as np
import psutil
from scipy.sparse import csr_array

from semgraph.batches import batched
from semgraph.categorize.methods import method_for
from semgraph.categorize.reading import analyse
from semgraph.categorize.settings import Choices, resolve_settings
from semgraph.decisions import Guess
from semgraph.errors import InputError, SemgraphError
from semgraph.extras import needs_extra
from semgraph.inputs.taxonomy import as_taxonomy, taxonomy_from_labels
from semgraph.learning.weights import weigh_terms
from semgraph.library import Library
from semgraph.records import Document, text_hash
from semgraph.scm.fitting import DocumentCounts, count_hits, fit_map, place_sentences
from semgraph.scm.hits import append_columns, extend
from semgraph.scm.placing import CHARACTERS_PER_BATCH
from semgraph.scm.sentence_map import MapSettings
from semgraph.scm.som import neuron_names
from semgraph.store.libraries import delete_library, library_names, new_token, read_state
from semgraph.store.library_store import LibraryStore
from semgraph.taxonomy import Taxonomy
from semgraph.text.features import Features
from semgraph.text.sentences import check_parser, parse_texts
from semgraph.workers import Workers

with needs_extra("sklearn"):
    from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d


class _TextEstimator(BaseEstimator):
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags


class SemgraphClassifier(ClassifierMixin, _TextEstimator):
    """Files texts into categories, from the categories' names alone or from labels too.

    `taxonomy` is whatever `Library.categorize` takes; without it, the labels name the categories. With
    `use_labels=False` only the labels' names are used, so that `cross_val_score` measures filing with no labels.

    A fitted classifier holds a temporary library, `library_`. It is dropped by `close`, by the next `fit`, and when
    the classifier is collected. A pickled copy holds the training texts, and builds its own library on first use.
    """

    def __init__(
        self, taxonomy: Any = None, *, method: str = "hybrid", use_labels: bool = True, workers: int | None = None
    ) -> None:
        self.taxonomy = taxonomy
        self.method = method
        self.use_labels = use_labels
        self.workers = workers

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        """X holds n texts, and y their n labels: paths joined by "/", names, or any other values without a taxonomy."""
        documents = _documents(X)
        if y is None and self.taxonomy is None:
            raise InputError("Give the classifier a taxonomy, or give `fit` labels.")
        labels = [] if y is None else _labels(y, documents)
        names = {label: str(label) for label in sorted(set(labels))}
        taxonomy = taxonomy_from_labels(names.values()) if self.taxonomy is None else as_taxonomy(self.taxonomy)
        classes = _classes(taxonomy, names)
        if labels and self.use_labels:
            documents = [replace(each, labels=(names[label],)) for each, label in zip(documents, labels, strict=True)]
        self.close()
        self._training = documents, taxonomy, self.method
        self._open()
        self._columns = {path: column for column, path in enumerate(classes)}
        self.classes_ = np.array(list(classes.values()))
        return self

    def predict(self, X: Iterable[str]) -> np.ndarray:
        """(n,) the likeliest leaf of each text, however doubtful."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: Iterable[str]) -> np.ndarray:
        """(n, classes) the library's confidences in its leading guesses, with what is left shared by all classes."""
        decisions = self.library_.suggest(_documents(X), min_confidence=0)
        return np.array([self._chances(decision.guesses) for decision in decisions])

    @property
    def library_(self) -> Library:
        """The temporary library, for `explain_text` and the rest."""
        check_is_fitted(self, "classes_")
        return self.__dict__.get("_library") or self._open()

    def close(self) -> None:
        """Drops the temporary library. Predicting again builds it again."""
        if self.__dict__.pop("_library", None):
            self.__dict__.pop("_cleanup")()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name not in ("_library", "_cleanup")}

    def _chances(self, guesses: Sequence[Guess]) -> np.ndarray:
        chances = np.zeros(len(self.classes_))
        for rank, guess in enumerate(guesses):
            # Confidences are rounded, and a tie must not change their order.
            chances[self._columns[guess.category]] = guess.confidence + 1e-9 / (rank + 1)
        best = chances.max()
        if chances.sum() > 1 > best:
            # Each confidence is calibrated alone, so together they may pass 1. The best guess keeps its own.
            chances[chances < best] *= (1 - best) / (chances.sum() - best)
        chances += max(1 - chances.sum(), 0) / len(chances)
        return chances / chances.sum()

    def _open(self) -> Library:
        documents, taxonomy, method = self._training
        library = self._library = Library(f"{_prefix()}{os.getpid()}-{new_token()[:8]}", workers=self.workers)
        self._cleanup = weakref.finalize(self, _discard, library, os.getpid())
        try:
            _drop_abandoned(library)
            if any(document.labels for document in documents):
                library.learn(documents, taxonomy, method=method)
            else:
                library.categorize(documents, taxonomy, method=method)
        except BaseException:
            self.close()
            raise
        return library


class ExtendedVectorizer(TransformerMixin, _TextEstimator):
    """Texts to TF-IDF with their hits on a Sentence Category Map appended, as `Library.vectors("extended")` gives.

    It stores nothing and needs no server. `raw` appends the hits unscaled; the other options are `scm.train`'s.
    """

    def __init__(
        self,
        *,
        parser: str = "spacy",
        side: int = MapSettings.side,
        training: str = MapSettings.training,
        raw_counts: bool = False,
        raw: bool = False,
        seed: int = 0,
        workers: int | None = None,
    ) -> None:
        self.parser = parser
        self.side = side
        self.training = training
        self.raw_counts = raw_counts
        self.raw = raw
        self.seed = seed
        self.workers = workers

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[str], y: Any = None) -> csr_array:
        settings = MapSettings(self.side, self.training, self.raw_counts, self.seed)
        check_parser(self.parser)
        documents = _documents(X)
        features, counts = self._read(documents)
        self.map_ = fit_map((counts[int(name)] for name in features.ids), settings)
        self.vocabulary_ = features.column
        frequencies = np.bincount(features.counts.indices, minlength=len(features.vocabulary))
        self.weights_ = method_for("graph", None).term_weights(features.vocabulary, frequencies, len(features.ids))
        return self._vectors(features, counts)

    def transform(self, X: Iterable[str]) -> csr_array:
        """(n, terms + neurons). Terms that `fit` never saw are left out."""
        check_is_fitted(self)
        return self._vectors(*self._read(_documents(X)))

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        return np.array([*self.vocabulary_, *neuron_names(self.map_.trained.map.som.side)], object)

    def _read(self, documents: list[Document]) -> tuple[Features, list[DocumentCounts]]:
        """The terms of the usable documents, and the sentences of all; an unusable one has none."""
        workers = Workers(self.workers)
        reading = analyse(resolve_settings(None, Choices("graph"), Taxonomy(())), documents, workers)
        texts = ("" if document.id in reading.problems else document.text for document in documents)
        parsed = workers.map(
            partial(parse_texts, parser=self.parser), batched(texts, CHARACTERS_PER_BATCH[self.parser], len)
        )
        counts: list[DocumentCounts] = [[each.counts for each in text.sentences] for batch in parsed for text in batch]
        return reading.features.in_canonical_order(), counts

    def _vectors(self, features: Features, counts: list[DocumentCounts]) -> csr_array:
        found = features.counts.tocoo()
        rows = np.array(features.ids, np.int32)[found.row]
        columns = np.array([self.vocabulary_.get(term, -1) for term in features.vocabulary], np.int32)[found.col]
        known = columns >= 0
        terms = csr_array((found.data[known], (rows[known], columns[known])), (len(counts), len(self.vocabulary_)))
        tfidf, model = weigh_terms(terms, self.weights_), self.map_.trained.map
        hits = count_hits(place_sentences(model, counts)[0], len(model.wins))
        return append_columns(tfidf, hits) if self.raw else extend(tfidf, self.map_.scaling.styles(hits))


def _documents(texts: Any) -> list[Document]:
    """Numbered, so that a text given twice counts twice. A missing value is an empty text."""
    if isinstance(texts, str | bytes | Mapping):
        raise InputError("X must be a list, an array or a column of texts, not a single value.")
    values = np.asarray(texts if hasattr(texts, "shape") else list(texts), object)
    if values.ndim == 0 or not len(values) or values.size != len(values):
        raise InputError(f"X must be one column of at least one text; its shape is {values.shape}.")
    documents = []
    for number, value in enumerate(values.ravel()):
        if not isinstance(value, str) and str(value) not in ("None", "nan", "<NA>"):
            raise InputError(f"X[{number}] is of type {type(value).__name__}, not a text.")
        documents.append(
            Document(str(number), value.encode(errors="replace").decode() if isinstance(value, str) else "")
        )
    return documents


def _labels(y: Any, documents: list[Document]) -> list[Any]:
    labels = column_or_1d(y, warn=True)
    check_consistent_length(documents, labels)
    check_classification_targets(labels)
    return labels.tolist()


def _classes(taxonomy: Taxonomy, names: Mapping[Any, str]) -> dict[str, Any]:
    """Each leaf's path with its class, which is the label that names it or else the path; sorted by class."""
    paths = [taxonomy.label(leaf.id) for leaf in taxonomy.leaves]
    labels: dict[str, Any] = {}
    for label, name in names.items():
        path = taxonomy.label(taxonomy.find(name).id)
        if path not in paths:
            raise InputError(
                f'The label "{name}" has categories below it. The classifier needs labels that are leaves.'
            )
        if labels.setdefault(path, label) != label:
            raise InputError(f'The labels "{labels[path]}" and "{name}" name the same category. Use one of them.')
    if len(labels) < len(paths):
        labels = {path: str(labels.get(path, path)) for path in paths}
    return dict(sorted(labels.items(), key=lambda pair: pair[1]))


def _prefix() -> str:
    return f"sklearn-{text_hash(platform.node())[:6]}-"


def _drop_abandoned(library: Library) -> None:
    """Drops the temporary libraries of this machine's processes that were killed."""
    for name in library_names(library.database):
        owner = re.fullmatch(rf"{_prefix()}(\d{{1,9}})-[0-9a-f]{{8}}", name)
        if owner and not psutil.pid_exists(int(owner[1])):
            _delete(LibraryStore(library.database, name))


def _discard(library: Library, owner: int) -> None:
    # A forked child has a copy of the classifier, but the library is its parent's.
    if owner == os.getpid():
        with library, suppress(SemgraphError):
            _delete(library.workspace.store)


def _delete(store: LibraryStore) -> None:
    # With no lease: nobody else uses the library, and a lease needs a thread, which an exiting Python may refuse.
    if state := read_state(store):
        delete_library(store, state)
