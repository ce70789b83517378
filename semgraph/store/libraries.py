"""Library nodes: their settings, counters and unfinished work."""

import uuid
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from semgraph.errors import InputError, NotFoundError
from semgraph.folders import data_folder
from semgraph.store.connection import Database
from semgraph.store.library_store import LibraryStore

# Few enough that a batch of long documents, with their edges, fits a modest heap.
NODES_PER_DELETE = {"document": 200, "category": 50, "neuron": 10, "next_neuron": 10, "old_neuron": 10}
DEFAULT_NODES_PER_DELETE = 5000

Stored = TypeVar("Stored")


def new_token() -> str:
    return uuid.uuid4().hex


@dataclass(frozen=True)
class Settings:
    """How a library reads its documents. When these change, all of them are read again."""

    method: str
    nlp: str | None
    analyser: str
    encoder: str | None
    encoder_version: str | None


@dataclass(frozen=True)
class State:
    settings: Settings
    #: Names the library's cache on disk; `revision` changes whenever that cache is out of date.
    uid: str = field(default_factory=new_token)
    revision: str = field(default_factory=new_token)
    #: Counts changes. `fitted` and `judged` are its value at the last fit and the last judgement.
    clock: int = 0
    fitted: int = 0
    judged: int = 0
    #: Usable documents at the last fit, and how many have been added, edited or removed since.
    fitted_size: int = 0
    drift: int = 0
    #: How many neighbours a later document links to.
    link_count: int = 0
    #: How the last fit scored in cross-validation, without the labels and with them.
    measure: str | None = None
    unlabelled: float | None = None
    labelled: float | None = None
    next_position: int = 0
    #: Whether it has a Sentence Category Map, and whether its model uses the map's hits.
    has_map: bool = False
    uses_style: bool = False
    unfinished: bool = False
    dropping: bool = False


@dataclass(frozen=True)
class Run:
    """What a published change still needs. Doing it again from the start gives the same result."""

    #: Documents to read into terms and embeddings, and documents to score and decide (which include those).
    changed: list[str] = field(default_factory=list)
    pending: list[str] = field(default_factory=list)
    #: Documents to delete.
    removed: list[str] = field(default_factory=list)
    #: Whether to derive the categories' seeds, spread them, and fit the model.
    seed: bool = False
    spread: bool = False
    fit: bool = False
    #: The step under which replaced scores are kept, or whose kept scores come back.
    step: int | None = None
    undoes: int | None = None


@dataclass(frozen=True)
class LibrarySummary:
    name: str
    method: str
    documents: int
    categories: int


def from_properties(kind: type[Stored], properties: dict[str, Any]) -> Stored:
    """A dataclass from a node's properties; Neo4j does not store nulls."""
    return kind(**{each.name: properties.get(each.name) for each in fields(kind)})  # type: ignore[arg-type]


def cache_file(state: State) -> Path:
    folder = data_folder() / "derived"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{uuid.UUID(state.uid).hex}.npz"


def delete_cache(state: State) -> None:
    path = cache_file(state)
    for each in path.parent.glob(f"{path.name}*"):
        each.unlink(missing_ok=True)


def list_libraries(database: Database) -> list[LibrarySummary]:
    return [from_properties(LibrarySummary, dict(row)) for row in database.read("library/list")]


def library_names(database: Database) -> list[str]:
    return [row["name"] for row in database.read("library/names")]


def only_library(database: Database) -> str:
    names = library_names(database)
    if not names:
        raise NotFoundError("There is no library yet. `semgraph categorize` makes one.")
    if len(names) > 1:
        raise InputError(f"There are several libraries, so name one with --library: {', '.join(names)}.")
    return names[0]


def read_state(store: LibraryStore) -> State | None:
    for row in store.read("library/state"):
        properties = row["library"]
        extra = {"settings": from_properties(Settings, properties), "unfinished": row["unfinished"]}
        return from_properties(State, properties | extra)
    return None


def write_state(store: LibraryStore, state: State) -> None:
    properties = asdict(state)
    del properties["unfinished"]
    set_properties(store, **properties.pop("settings"), **properties)


def set_properties(store: LibraryStore, /, **properties: Any) -> None:
    store.write("library/set", properties=properties)


def open_run(store: LibraryStore, run: Run) -> None:
    store.write("library/open_run", work=vars(run))


def read_run(store: LibraryStore) -> Run:
    return from_properties(Run, store.read("library/run")[0]["work"])


def close_run(store: LibraryStore) -> None:
    delete_nodes(store, "run")


def delete_nodes(store: LibraryStore, kind: str) -> None:
    limit = NODES_PER_DELETE.get(kind, DEFAULT_NODES_PER_DELETE)
    while store.write("library/delete_nodes", kind=kind, limit=limit)[0]["deleted"] == limit:
        pass


def delete_library(store: LibraryStore, state: State) -> None:
    """Marks it first and deletes its own node last, so that a cut-short drop is seen as one and can be finished."""
    set_properties(store, dropping=True)
    delete_cache(state)
    while kinds := store.read("library/next_kind"):
        delete_nodes(store, kinds[0]["kind"])
    delete_nodes(store, "library")
