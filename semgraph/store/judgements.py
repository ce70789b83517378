"""The user's judgements, and the steps that `undo` takes back."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass

from semgraph.batches import batched
from semgraph.store.libraries import from_properties
from semgraph.store.library_store import IDS_PER_BATCH, LibraryStore
from semgraph.taxonomy import Category, Taxonomy


@dataclass(frozen=True)
class Judgement:
    """All that the user has said of one document, as category ids."""

    confirmed: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()


@dataclass(frozen=True)
class Step:
    #: The library's clock when the step was taken.
    number: int
    kind: str
    summary: str
    #: As JSON, if the step replaced it.
    taxonomy_before: str | None = None


def pack_taxonomy(taxonomy: Taxonomy) -> str:
    return json.dumps([asdict(category) for category in taxonomy.categories])


def unpack_taxonomy(packed: str) -> Taxonomy:
    return Taxonomy(tuple(map(Category.from_dict, json.loads(packed))))


def take_step(store: LibraryStore, step: Step, judgements: Mapping[str, Judgement]) -> None:
    store.write("judgements/open_step", step=asdict(step))
    for batch in batched(judgements, IDS_PER_BATCH):
        rows = [{"id": document_id, **vars(judgements[document_id])} for document_id in batch]
        store.write("judgements/append", step=step.number, judgements=rows)
    store.write_by_id("judgements/derive", judgements)


def last_step(store: LibraryStore) -> Step | None:
    return next((from_properties(Step, row["step"]) for row in store.read("judgements/last_step")), None)


def retract_step(store: LibraryStore, step: Step) -> list[str]:
    """Returns the ids of the documents that it had judged."""
    ids: list[str] = store.write("judgements/retract", step=step.number)[0]["ids"]
    store.write_by_id("judgements/derive", ids)
    return ids


def restore_scores(store: LibraryStore, step: int) -> list[str]:
    return store.write("judgements/restore", step=step)[0]["ids"]


def standing_judgements(store: LibraryStore) -> dict[str, Judgement]:
    rows = store.read("judgements/standing")
    return {row["id"]: Judgement(tuple(row["confirmed"]), tuple(row["rejected"])) for row in rows}


def unconfirmed_neighbours(store: LibraryStore, ids: list[str]) -> list[str]:
    return sorted(store.read("judgements/similar", ids=ids)[0]["ids"])
