"""A change that stops at any write is either not there, or finished by the next command."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from semgraph import Library
from semgraph.store.library_store import LibraryStore

CATEGORIES = ["Soccer", "Cooking"]


@pytest.fixture
def stop_at(monkeypatch):
    """Makes the write with this number raise, as Ctrl-C would. Returns the list of writes so far."""
    write = LibraryStore.write

    def arm(number):
        writes = []

        def counted(self, query, /, **parameters):
            writes.append(query)
            if len(writes) == number:
                raise KeyboardInterrupt
            return write(self, query, **parameters)

        monkeypatch.setattr(LibraryStore, "write", counted)
        return writes

    return arm


def test_running_again_after_an_interruption_gives_the_same_library(new_library, records, stop_at, census, database):
    def start():
        library = new_library()
        library.categorize(records[:2], CATEGORIES, method="graph")
        return library

    whole = start()
    writes = stop_at(0)
    expected, total = whole.categorize(records), len(writes)
    for number in [3, *random.Random(0).sample(range(4, total + 1), 4)]:
        library = start()
        stop_at(number)
        with pytest.raises(KeyboardInterrupt):
            library.categorize(records)
        reopened = Library(library.name, driver=database)
        assert len(reopened.results()) in (2, len(records))
        assert reopened.categorize(records) == expected
        assert census(reopened) == census(whole)


def test_an_interrupted_drop_is_not_read_as_a_library(filed, stop_at, census):
    stop_at(3)
    with pytest.raises(KeyboardInterrupt):
        filed.drop()
    assert not filed.exists()
    filed.drop()
    assert census(filed) == {}


def test_corrections_from_several_clients_at_once_are_all_kept(filed, records, database):
    def work(record):
        client = Library(filed.name, driver=database)
        client.suggest([record["text"] + " Again."])
        client.correct(record["id"], "Cooking")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, records))
    assert filed.summary().confirmed == len(records)
