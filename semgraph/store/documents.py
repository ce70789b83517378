"""Document nodes: staging and publishing them, and reading them back."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from semgraph.batches import batched
from semgraph.records import Document
from semgraph.store.judgements import Judgement
from semgraph.store.library_store import LibraryStore

CHARACTERS_PER_BATCH = 4_000_000
# What a node costs beyond its text, so that a batch of tiny documents is bounded too.
NODE_CHARACTERS = 1000
# Each has hundreds of edges.
DOCUMENTS_PER_DELETE = 200


@dataclass(frozen=True)
class Policy:
    """How a document is to be decided. It keeps this until it is categorized again."""

    #: None for the default.
    min_confidence: float | None = None
    multi_label: bool = False
    #: The id of the branch to stay under.
    under: str | None = None


@dataclass(frozen=True)
class KnownDocument:
    hash: str
    file: str | None
    fields: dict[str, Any]
    policy: Policy
    judgement: Judgement
    #: The step that added it only to learn from it.
    brought_by: int | None


def known_documents(store: LibraryStore, ids: Iterable[str]) -> dict[str, KnownDocument]:
    # By position, since a record finds a column by its name slowly.
    rows = store.read_by_id("documents/known", ids)
    return {
        name: KnownDocument(
            digest, file, unpack_fields(fields), Policy(*policy), Judgement(tuple(yes), tuple(no)), brought_by
        )
        for name, digest, file, fields, *policy, yes, no, brought_by in rows
    }


def stage_documents(
    store: LibraryStore, documents: Iterable[tuple[Document, Mapping[str, Any]]], kind: str = "staged"
) -> int:
    """Each document comes with further properties for its node. Returns how many there were."""
    count = 0
    for batch in batched(documents, CHARACTERS_PER_BATCH, lambda pair: len(pair[0].text) + NODE_CHARACTERS):
        rows = [
            {
                "id": document.id,
                "text": document.text,
                "hash": document.hash,
                "file": document.file,
                "problem": document.problem,
                "fields": json.dumps(document.fields) if document.fields else None,
                **properties,
            }
            for document, properties in batch
        ]
        store.write("documents/stage", kind=kind, documents=rows)
        count += len(rows)
    return count


def publish_documents(store: LibraryStore, clock: int, renames: Mapping[str, str]) -> None:
    if renames:
        store.write("documents/rename", renames=list(renames.items()))
    store.write("documents/publish", clock=clock)


def document_ids(store: LibraryStore, *, decided_after: int | None = None, brought_by: int | None = None) -> list[str]:
    """In the order that they arrived."""
    return store.read("documents/ids", decided_after=decided_after, brought_by=brought_by)[0]["ids"]


def select_documents(
    store: LibraryStore,
    status: str | None,
    categories: Sequence[str] | None,
    *,
    by_priority: bool,
    offset: int,
    limit: int | None,
) -> list[str]:
    page = {"offset": offset, "limit": 2**31 - 1 - offset if limit is None else limit}
    [row] = store.read("documents/select", status=status, categories=categories, by_priority=by_priority, **page)
    return row["ids"]


def read_documents(store: LibraryStore, ids: Iterable[str], characters: int | None = None) -> Iterator[Document]:
    for name, text, fields, file, problem in store.read_by_id("documents/texts", ids, characters=characters):
        yield Document(name, text, fields=unpack_fields(fields), file=file, problem=problem)


def read_in_hash_order(store: LibraryStore, ids: Iterable[str]) -> Iterator[Document]:
    """An order that does not depend on how they arrived. However long they are, a read is bounded."""
    sizes = sorted((row["hash"], row["id"], row["characters"]) for row in store.read_by_id("documents/sizes", ids))
    for batch in batched(sizes, CHARACTERS_PER_BATCH, lambda each: each[2]):
        yield from read_documents(store, [name for _, name, _ in batch])


def read_embeddings(store: LibraryStore, ids: Iterable[str]) -> Iterator[tuple[str, list[float]]]:
    """Of those that have one, with their text hashes."""
    return ((row["hash"], row["embedding"]) for row in store.read_by_id("documents/embeddings", ids))


def set_document_properties(store: LibraryStore, ids: Iterable[str], /, **properties: Any) -> None:
    store.write_by_id("documents/set", ids, properties=properties)


def unlink_documents(store: LibraryStore, ids: Iterable[str]) -> None:
    for batch in batched(ids, DOCUMENTS_PER_DELETE):
        store.write("documents/unlink", ids=batch)


def delete_documents(store: LibraryStore, ids: Sequence[str]) -> None:
    unlink_documents(store, ids)
    for batch in batched(ids, DOCUMENTS_PER_DELETE):
        store.write("documents/delete", ids=batch)


def unpack_fields(packed: str | None) -> dict[str, Any]:
    return json.loads(packed) if packed else {}
