"""Sequences that may be larger than memory."""

import pickle
import tempfile
import threading
import weakref
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any, TypeVar

from semgraph.batches import batched
from semgraph.errors import UnavailableError
from semgraph.records import Document

Item = TypeVar("Item")

#: Sizes count characters or bytes. A sequence of up to this many pages stays in memory.
PAGE_SIZE = 4_000_000
PAGES_IN_MEMORY = 4
#: What an item takes beyond its text, so that a page of tiny items is bounded too.
ITEM_SIZE = 500


def spooled(items: Iterable[Item], size: Callable[[Item], int]) -> Sequence[Item]:
    """Like `list(items)`, which it is if they are few."""
    pages = batched(items, PAGE_SIZE, lambda item: size(item) + ITEM_SIZE)
    first = list(islice(pages, PAGES_IN_MEMORY + 1))
    return list(chain(*first)) if len(first) <= PAGES_IN_MEMORY else Spool(chain(first, pages))


def spooled_documents(documents: Iterable[Document]) -> Sequence[Document]:
    return spooled(documents, lambda document: len(document.text) + text_size(document.fields.values()))


def text_size(values: Iterable[Any]) -> int:
    return sum(len(str(value)) for value in values)


class Spool(Sequence[Item]):
    """Pages in a private temporary file, which the system deletes however this process ends."""

    def __init__(self, pages: Iterable[list[Item]]) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, _discard, self._file)
        self._turn = threading.Lock()
        #: Where each page starts, and the last one ends: in the file, and among the items.
        self._offsets, self._starts = [0], [0]
        for page in pages:
            self._append(page)

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[Item]:
        return chain.from_iterable(map(self._page, range(len(self._starts) - 1)))

    def __getitem__(self, index: Any) -> Any:
        at = range(len(self))[index]
        if isinstance(at, range):
            return list(islice(self, at.start, at.stop, at.step))
        page = bisect_right(self._starts, at) - 1
        return self._page(page)[at - self._starts[page]]

    def _append(self, page: list[Item]) -> None:
        try:
            pickle.dump(page, self._file)
            self._file.flush()
        except OSError as error:
            raise UnavailableError(
                f"Cannot keep the input in {tempfile.gettempdir()}: {error.strerror}. "
                "Free some space there, or name another folder in TMPDIR."
            ) from error
        self._offsets.append(self._file.tell())
        self._starts.append(self._starts[-1] + len(page))

    def _page(self, number: int) -> list[Item]:
        with self._turn:
            self._file.seek(self._offsets[number])
            return pickle.load(self._file)


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # On a full disk, closing tries the failed write again.
        file.close()
