"""The Python API. The command line, the REST API and the review page all go through it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from semgraph.categorize import access, filing, teaching, trial
from semgraph.categorize.access import read_whole
from semgraph.categorize.answers import answers, require_documents, summarize
from semgraph.categorize.explain import Explanation, explain
from semgraph.categorize.filing import TaxonomyChange
from semgraph.categorize.intake import scoped
from semgraph.categorize.settings import Choices, checked_policy
from semgraph.categorize.teaching import Lesson
from semgraph.categorize.workspace import Workspace
from semgraph.decisions import STATUSES, Change, Decision, Summary
from semgraph.errors import InputError
from semgraph.inputs.documents import as_documents
from semgraph.inputs.options import ReadOptions
from semgraph.inputs.taxonomy import as_taxonomy
from semgraph.outputs.results import EXCERPT_CHARACTERS, result_row
from semgraph.records import Document
from semgraph.store.categories import count_documents
from semgraph.store.connection import Database
from semgraph.store.documents import document_ids, read_documents, select_documents
from semgraph.store.libraries import LibrarySummary, State, list_libraries, only_library, read_state
from semgraph.store.library_store import LibraryStore
from semgraph.store.py2neo_graph import connect_with
from semgraph.store.user_queries import run_user_query
from semgraph.store.wordnet import require_wordnet
from semgraph.taxonomy import Taxonomy
from semgraph.workers import Workers

# These parts load on first use, so that categorizing does not wait for them.
if TYPE_CHECKING:
    from semgraph.analytics.api import Analytics
    from semgraph.evaluation.report import Report
    from semgraph.pairs.api import Network
    from semgraph.scm.api import SentenceMap
    from semgraph.scm.results import Vectors
    from semgraph.search.results import Found, Similar
    from semgraph.store.archive_file import Counts

# "|" separates the parts of a node's key.
NAME_PATTERN = re.compile(r"[^|\x00-\x1f\x7f\ud800-\udfff]{1,100}")


class Library:
    """Documents, their taxonomy and all that has been learned about them, stored in Neo4j under one name.

    `name` may be left out if the server holds exactly one library. `driver` is your own `neo4j.Driver` or a py2neo
    `Graph`; without it, NEO4J_URI selects a server, or else semgraph runs its own. `workers` and `scheduler` say where
    text is analysed: in so many local processes, or on a Dask cluster. Threads may share a Library.

    Documents are given as a `pathlib.Path`, a DataFrame, or a list of texts, of dicts with "id" and "text", or of
    `Document`s. A taxonomy is a path, a list of names, a nested dict or a `Taxonomy`.
    """

    def __init__(
        self,
        name: str | None = None,
        *,
        driver: Any = None,
        database: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> None:
        if name is not None and not (NAME_PATTERN.fullmatch(name) and name.strip()):
            raise InputError(f'{name!r} cannot name a library. Use 1 to 100 characters, and no "|".')
        pool = Workers(workers, scheduler)
        self._shares_connection = isinstance(driver, Database)
        self.database = driver if self._shares_connection else connect_with(driver, database)
        try:
            require_wordnet(self.database)
            self.name = name or only_library(self.database)
        except BaseException:
            self.close()
            raise
        self.workspace = Workspace(LibraryStore(self.database, self.name), pool)

    @staticmethod
    def all(*, driver: Any = None, database: str | None = None) -> list[LibrarySummary]:
        """Every library on the server."""
        if isinstance(driver, Database):
            return list_libraries(driver)
        with connect_with(driver, database) as opened:
            return list_libraries(opened)

    def exists(self) -> bool:
        state = read_state(self._store)
        return state is not None and not state.dropping

    def categorize(
        self,
        documents: Any,
        taxonomy: Any = None,
        *,
        method: str | None = None,
        nlp: str | None = None,
        encoder: str | None = None,
        min_confidence: float | None = None,
        multi_label: bool = False,
        under: str | None = None,
        update: bool = False,
        batch: str | None = None,
    ) -> list[Decision]:
        """Stores documents and decides the new or changed ones. Returns one decision for each, in order.

        The library keeps its taxonomy, `method`, `nlp` and `encoder`; giving others decides everything again. A known
        id with other text needs `update` (it is an edit) or `batch` (a name that scopes the ids of this input).
        """
        return filing.categorize(
            self.workspace,
            scoped(as_documents(documents), batch),
            None if taxonomy is None else as_taxonomy(taxonomy),
            Choices(method, nlp, encoder),
            checked_policy(min_confidence, multi_label, under),
            update=update,
        )

    def add(self, documents: Any, *, method: str | None = None, update: bool = False, batch: str | None = None) -> None:
        """Stores documents with no need of a taxonomy. If the library has one, new documents are decided too."""
        filing.add(self.workspace, scoped(as_documents(documents), batch), Choices(method), update=update)

    def suggest(
        self,
        documents: Any,
        *,
        min_confidence: float | None = None,
        multi_label: bool = False,
        under: str | None = None,
    ) -> list[Decision]:
        """Where each document would go. Nothing is stored."""
        return trial.suggest(
            self.workspace, as_documents(documents), checked_policy(min_confidence, multi_label, under)
        )

    def results(
        self,
        ids: Sequence[str] | None = None,
        *,
        review: bool = False,
        status: str | None = None,
        category: str | None = None,
        offset: int = 0,
        limit: int | None = None,
    ) -> list[Decision]:
        """Stored decisions: on these ids, or else on all documents in the order that they arrived.

        With `review`, only those left for review, the most useful first. `category` takes in all below it.
        """
        if status is not None and status not in STATUSES:
            raise InputError(f'There is no status "{status}". There are: {", ".join(STATUSES)}.')
        if offset < 0 or (limit or 0) < 0:
            raise InputError("The offset and the limit cannot be negative.")

        def read(state: State) -> list[Decision]:
            taxonomy = self.workspace.taxonomy(state)
            if ids is not None:
                return answers(self._store, taxonomy, _as_list(ids))
            below = None if category is None else taxonomy.ids_under(taxonomy.find(category).id)
            wanted = status or ("review" if review else None)
            page = select_documents(self._store, wanted, below, by_priority=review, offset=offset, limit=limit)
            return answers(self._store, taxonomy, page)

        return read_whole(self.workspace, read)

    def result_rows(self, *, top: int | None = None, **selection: Any) -> list[dict[str, Any]]:
        """`results` as the rows of a results file, with the start of each text and the documents' own fields."""
        decisions = self.results(**selection)
        texts = {
            each.id: each.text
            for each in read_documents(self._store, [each.id for each in decisions], 4 * EXCERPT_CHARACTERS)
        }
        multi_label = any(len(decision.categories) > 1 for decision in decisions)
        return [
            result_row(each.as_row(multi_label=multi_label, top=top), each.fields, texts.get(each.id, ""))
            for each in decisions
        ]

    def summary(self) -> Summary:
        """How many documents are in each category, and how many await review."""
        return read_whole(
            self.workspace, lambda state: summarize(self.workspace.taxonomy(state), count_documents(self._store))
        )

    def taxonomy(self) -> Taxonomy:
        return read_whole(self.workspace, self.workspace.taxonomy)

    def documents(self, ids: Sequence[str] | None = None, *, characters: int | None = None) -> list[Document]:
        """The stored texts, or their first `characters`, and the fields of these documents or of all."""

        def read(_: State) -> list[Document]:
            if ids is not None:
                require_documents(self._store, _as_list(ids))
            return list(
                read_documents(self._store, document_ids(self._store) if ids is None else _as_list(ids), characters)
            )

        return read_whole(self.workspace, read)

    def explain(self, document_id: str) -> Explanation:
        """All the evidence for a document's best leaf and for the runner-up."""
        return read_whole(
            self.workspace, lambda state: explain(self._store, state, self.workspace.taxonomy(state), document_id)
        )

    def explain_text(self, text: str) -> Explanation:
        """`explain` for a text that is not stored."""
        return trial.explain_unstored(self.workspace, as_documents([text])[0])

    def correct(
        self, document_id: str, categories: str | Sequence[str] = (), *, rejected: str | Sequence[str] = ()
    ) -> Change:
        """Confirms a document's categories, or says which it is not in. Lists the similar documents that moved."""
        if not (categories or rejected):
            raise InputError("Name the category that the document is in, or one that it is not in.")
        labels, not_labels = tuple(_as_list(categories or ())), tuple(_as_list(rejected or ()))
        return teaching.correct(self.workspace, [Document(document_id, "", labels, not_labels)])

    def accept(self, ids: Sequence[str] | Mapping[str, str | Sequence[str]]) -> Change:
        """Confirms several documents as one step: in their suggestions or, given a mapping, in those categories."""
        if not isinstance(ids, Mapping):
            return teaching.accept(self.workspace, _as_list(ids))
        return teaching.correct(self.workspace, [Document(name, "", tuple(_as_list(ids[name]))) for name in ids])

    def learn(
        self,
        labelled: Any = (),
        taxonomy: Any = None,
        *,
        method: str | None = None,
        encoder: str | None = None,
        update: bool = False,
        batch: str | None = None,
    ) -> Lesson:
        """Learns from documents with "labels" or "not_labels", and from all earlier corrections.

        Then it decides the unconfirmed documents again. A record with no text stands for the stored one with its id.
        A new library takes its taxonomy from the labels.
        """
        return teaching.learn(
            self.workspace,
            scoped(as_documents(labelled, ReadOptions(labelled=True)), batch),
            None if taxonomy is None else as_taxonomy(taxonomy),
            Choices(method, None, encoder),
            update=update,
        )

    def undo(self, step: int | None = None) -> Change:
        """Takes back the last correction, learning step or change of taxonomy; given `step`, only if it is that one."""
        return teaching.undo(self.workspace, step)

    def refresh(self) -> Change:
        """Spreads activation and fits the model afresh, and decides all unconfirmed documents again."""
        return filing.refresh(self.workspace)

    def remove(self, ids: Sequence[str]) -> None:
        """Deletes documents with their labels and sentences. This cannot be undone."""
        filing.remove(self.workspace, _as_list(ids))

    def apply_taxonomy(
        self, taxonomy: Any, mapping: Mapping[str, str] | None = None, *, preview: bool = False
    ) -> TaxonomyChange:
        """Replaces the taxonomy. `mapping` sends old categories, and their confirmed labels, to new ones."""
        return filing.apply_taxonomy(self.workspace, as_taxonomy(taxonomy), mapping or {}, preview)

    def evaluate(
        self,
        labelled: Any,
        taxonomy: Any = None,
        *,
        method: str | None = None,
        nlp: str | None = None,
        encoder: str | None = None,
        min_confidence: float | None = None,
        multi_label: bool = False,
    ) -> "Report":
        """Accuracy, F1, confusions and calibration against labels that the categorizer never sees.

        Given a taxonomy or other settings, it measures a temporary library that has them.
        """
        from semgraph.categorize.examine import examine

        return examine(
            self.workspace,
            as_documents(labelled, ReadOptions(labelled=True)),
            None if taxonomy is None else as_taxonomy(taxonomy),
            Choices(method, nlp, encoder),
            checked_policy(min_confidence, multi_label, None),
        )

    def search(
        self, text: str, *, having: Sequence[str] = (), without: Sequence[str] = (), limit: int = 10
    ) -> "list[Found]":
        """Finds documents through the network. `having` and `without` filter by sentence attributes, such as "not"."""
        from semgraph.search.text import search

        return search(self.workspace, text, having, without, limit)

    def similar(self, document_id: str, *, by: str = "topic", limit: int = 10) -> "list[Similar]":
        """The documents most like this one by "topic", "style" or "both"."""
        from semgraph.search.similar import similar

        return similar(self.workspace, document_id, by, limit)

    def vectors(self, kind: str = "tfidf", *, raw: bool = False) -> "Vectors":
        """The documents as "tfidf", "synset", "scm" or "extended" vectors. `raw` leaves the map's hits unscaled."""
        from semgraph.scm.vectors import export_vectors

        return export_vectors(self.workspace, kind, raw)

    @cached_property
    def scm(self) -> "SentenceMap":
        """The Sentence Category Map."""
        from semgraph.scm.api import SentenceMap

        return SentenceMap(self.workspace)

    @cached_property
    def network(self) -> "Network":
        """The library's own weights on WordNet's edges, learned from pairs of related documents."""
        from semgraph.pairs.api import Network

        return Network(self.workspace)

    @cached_property
    def analytics(self) -> "Analytics":
        """Central concepts, communities, overlaps, duplicates and doubtful labels."""
        from semgraph.analytics.api import Analytics

        return Analytics(self.workspace)

    def export(self, path: str | Path) -> "Counts":
        """Writes the whole library to one file."""
        from semgraph.categorize.transfer import export_library

        return export_library(self.workspace, path)

    def import_from(self, path: str | Path) -> "Counts":
        """Reads an exported library into this name, which must be free."""
        from semgraph.categorize.transfer import import_library

        return import_library(self.workspace, path)

    def drop(self) -> None:
        """Deletes the library and all that it holds."""
        access.drop_library(self.workspace)

    def cypher(self, query: str, **parameters: Any) -> list[dict[str, Any]]:
        """Runs your own query, with `$library` set to this library's name."""
        return run_user_query(self.database, query, {"library": self.name} | parameters)

    def close(self) -> None:
        """Closes the connection, unless the driver is yours."""
        if not self._shares_connection:
            self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Library({self.name!r})"

    @property
    def _store(self) -> LibraryStore:
        return self.workspace.store


def _as_list(values: str | Iterable[str]) -> list[str]:
    return [values] if isinstance(values, str) else [str(value) for value in values]
