"""Compares incoming documents with what a library holds, before anything is stored."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from semgraph.categorize.workspace import Workspace
from semgraph.errors import InputError
from semgraph.records import Document
from semgraph.spool import spooled_documents
from semgraph.store.documents import KnownDocument, Policy, known_documents, stage_documents
from semgraph.store.libraries import State, delete_nodes


@dataclass(frozen=True, slots=True)
class Arrival:
    """A document without its content, which may be too much to hold."""

    id: str
    hash: str
    file: str | None
    problem: str | None
    origin: str
    #: In the input, from 0.
    place: int


@dataclass
class Intake:
    #: All that came, in order, and the places of those that count: of records with one id, the last.
    documents: Sequence[Document]
    places: set[int]
    #: The rest are ids.
    new: list[str] = field(default_factory=list)
    edited: list[str] = field(default_factory=list)
    #: The same text as is stored.
    unchanged: list[str] = field(default_factory=list)
    #: Stored earlier, but their files cannot be read now. What is stored stays.
    unreadable: set[str] = field(default_factory=set)
    #: Old id to new, for files that have moved.
    renames: dict[str, str] = field(default_factory=dict)
    #: What is stored of the documents, under their incoming ids.
    known: dict[str, KnownDocument] = field(default_factory=dict)

    @property
    def changed(self) -> list[str]:
        return self.new + self.edited

    def to_decide(self, policy: Policy | None) -> list[str]:
        return self.changed + [name for name in self.unchanged if policy not in (None, self.known[name].policy)]


def scoped(documents: Sequence[Document], batch: str | None) -> Sequence[Document]:
    """With `batch`, ids become "batch:id", so that they cannot meet those of another export."""
    return spooled_documents(replace(each, id=f"{batch}:{each.id}") for each in documents) if batch else documents


def plan_intake(workspace: Workspace, state: State | None, documents: Sequence[Document], update: bool) -> Intake:
    arrivals = {
        each.id: Arrival(each.id, each.hash, each.file, each.problem, each.origin, place)
        for place, each in enumerate(documents)
    }
    places = {arrival.place for arrival in arrivals.values()}
    if state is None:
        return Intake(documents, places, new=list(arrivals))
    intake = Intake(documents, places, known=known_documents(workspace.store, arrivals))
    _follow_moved_files(workspace, state, arrivals, intake)
    ambiguous = []
    for arrival in arrivals.values():
        known = intake.known.get(arrival.id)
        if known is None:
            intake.new.append(arrival.id)
        elif known.hash == arrival.hash:
            intake.unchanged.append(arrival.id)
        elif arrival.problem:
            intake.unreadable.add(arrival.id)
        elif update or _is_same_file(arrival, known):
            intake.edited.append(arrival.id)
        else:
            ambiguous.append(arrival)
    if ambiguous:
        first, others = ambiguous[0], len(ambiguous) - 1
        raise InputError(
            f'{first.origin or "The input"}: library "{workspace.store.name}" already has a document "{first.id}" '
            f"with other text{f' (and {others:,} more like it)' if others else ''}. Nothing was stored. "
            "Use --update if these are edits, or --batch NAME if they are new documents."
        )
    return intake


def stage_intake(
    workspace: Workspace, state: State, intake: Intake, policy: Policy | None, brought_by: int | None = None
) -> int:
    """Stages the documents that differ from the stored ones, and counts them. With no policy, each keeps its own."""
    positions = {name: position for position, name in enumerate(intake.new, state.next_position)}

    def differing() -> Iterator[tuple[Document, dict[str, Any]]]:
        for place, document in enumerate(intake.documents):
            if place not in intake.places or document.id in intake.unreadable:
                continue
            if document.id in positions:
                origins = {"position": positions[document.id], "brought_by": brought_by}
                yield document, vars(policy or Policy()) | origins
                continue
            known = intake.known[document.id]
            file = document.file or known.file
            fields = document.fields if policy or document.hash != known.hash else known.fields
            wanted = (document.hash, file, fields, policy or known.policy, known.brought_by if brought_by else None)
            if wanted != (known.hash, known.file, known.fields, known.policy, known.brought_by):
                yield replace(document, file=file, fields=fields), vars(policy or known.policy)

    delete_nodes(workspace.store, "staged")
    return stage_documents(workspace.store, differing())


def _is_same_file(document: Arrival, known: KnownDocument) -> bool:
    """The same path, or the same place in a folder that has moved."""
    return bool(document.file and known.file and (document.file == known.file or not Path(known.file).exists()))


def _follow_moved_files(workspace: Workspace, state: State, incoming: dict[str, Arrival], intake: Intake) -> None:
    """A new file with the text of a stored one that is gone is that document, under a new name."""
    arrivals = defaultdict(list)
    for document in incoming.values():
        if document.file and document.id not in intake.known:
            arrivals[document.hash].append(document)
    if not arrivals:
        return
    features = workspace.features(state)
    twins = [name for name, digest in zip(features.ids, features.hashes, strict=True) if digest in arrivals]
    for old_id, known in sorted(known_documents(workspace.store, twins).items()):
        if old_id not in incoming and known.file and arrivals[known.hash] and not Path(known.file).exists():
            new_id = arrivals[known.hash].pop(0).id
            intake.renames[old_id] = new_id
            intake.known[new_id] = known
