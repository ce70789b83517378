"""Compares incoming documents with what a library holds, before anything is stored."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from semgraph.categorize.workspace import Workspace
from semgraph.errors import InputError
from semgraph.records import Document
from semgraph.store.documents import KnownDocument, Policy, known_documents, stage_documents
from semgraph.store.libraries import State, delete_nodes


@dataclass
class Intake:
    new: list[Document] = field(default_factory=list)
    edited: list[Document] = field(default_factory=list)
    #: The same text as is stored.
    unchanged: list[Document] = field(default_factory=list)
    #: Stored earlier, but their files cannot be read now. What is stored stays.
    unreadable: list[Document] = field(default_factory=list)
    #: Old id to new, for files that have moved.
    renames: dict[str, str] = field(default_factory=dict)
    #: What is stored of the documents, under their incoming ids.
    known: dict[str, KnownDocument] = field(default_factory=dict)

    @property
    def changed(self) -> list[str]:
        return [document.id for document in self.new + self.edited]

    def to_decide(self, policy: Policy | None) -> list[str]:
        return self.changed + [each.id for each in self.unchanged if policy not in (None, self.known[each.id].policy)]


def scoped(documents: Sequence[Document], batch: str | None) -> list[Document]:
    """With `batch`, ids become "batch:id", so that they cannot meet those of another export."""
    return [replace(document, id=f"{batch}:{document.id}") for document in documents] if batch else list(documents)


def plan_intake(workspace: Workspace, state: State | None, documents: Sequence[Document], update: bool) -> Intake:
    unique = {document.id: document for document in documents}
    if state is None:
        return Intake(new=list(unique.values()))
    intake = Intake(known=known_documents(workspace.store, unique))
    _follow_moved_files(workspace, state, unique, intake)
    ambiguous = []
    for document in unique.values():
        known = intake.known.get(document.id)
        if known is None:
            intake.new.append(document)
        elif known.hash == document.hash:
            intake.unchanged.append(document)
        elif document.problem:
            intake.unreadable.append(document)
        elif update or _is_same_file(document, known):
            intake.edited.append(document)
        else:
            ambiguous.append(document)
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
) -> list[Document]:
    """Stages what differs from the stored documents, and returns it. With no policy, each keeps its own."""
    staged: list[tuple[Document, dict[str, Any]]] = [
        (document, vars(policy or Policy()) | {"position": position, "brought_by": brought_by})
        for position, document in enumerate(intake.new, state.next_position)
    ]
    for document in intake.edited + intake.unchanged:
        known = intake.known[document.id]
        file = document.file or known.file
        fields = document.fields if policy or document.hash != known.hash else known.fields
        wanted = (document.hash, file, fields, policy or known.policy, known.brought_by if brought_by else None)
        if wanted != (known.hash, known.file, known.fields, known.policy, known.brought_by):
            staged.append((replace(document, file=file, fields=fields), vars(policy or known.policy)))
    delete_nodes(workspace.store, "staged")
    stage_documents(workspace.store, staged)
    return [document for document, _ in staged]


def _is_same_file(document: Document, known: KnownDocument) -> bool:
    """The same path, or the same place in a folder that has moved."""
    return bool(document.file and known.file and (document.file == known.file or not Path(known.file).exists()))


def _follow_moved_files(workspace: Workspace, state: State, incoming: dict[str, Document], intake: Intake) -> None:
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
