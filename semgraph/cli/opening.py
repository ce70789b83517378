"""From a command's options to its library, documents and taxonomy."""

import gc
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from semgraph.errors import InputError
from semgraph.progress import note
from semgraph.records import Document, text_hash

if TYPE_CHECKING:
    from semgraph.library import Library
    from semgraph.store.connection import Database
    from semgraph.taxonomy import Taxonomy

STEM_LENGTH = 40
# With the stem, enough that two inputs never get the same name.
DIGEST_LENGTH = 6
# Work on a large library holds millions of small objects, and at Python's 700 it spends a third of its time on them.
OBJECTS_BETWEEN_COLLECTIONS = 100_000


def open_database() -> "Database":
    from semgraph.store.driver_import import import_driver_without_dataframes

    import_driver_without_dataframes()
    from semgraph.store.connection import connect

    return connect()


def collect_garbage_seldom() -> None:
    """Not before the files are read, since their parsers leave whole files in cycles."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


@contextmanager
def open_library(
    name: str | None, *, or_new: str | None = None, workers: int | None = None, scheduler: str | None = None
) -> Iterator["Library"]:
    """With no name, the only library; or, if there is none at all, a new one called `or_new`."""
    collect_garbage_seldom()
    with open_database() as database:
        from semgraph.library import Library
        from semgraph.store.libraries import library_names

        if name is None and or_new and not library_names(database):
            name = announce(or_new)
        yield Library(name, driver=database, workers=workers, scheduler=scheduler)


def name_after_input(sources: Sequence[str], documents: Sequence[Document]) -> str:
    """The same paths always give the same name, and other paths another. Standard input goes by its content."""
    if "-" in sources:
        return name_after("stdin", "".join(sorted(document.hash + document.id for document in documents)))
    paths = sorted({Path(source).resolve() for source in sources})
    stem = paths[0].name.partition(".")[0] if len(paths) == 1 else paths[0].parent.name
    return name_after(stem, ascii(list(map(str, paths))))


def name_after(stem: str, identity: str) -> str:
    words = re.sub(r"[^\w-]+", "-", stem).strip("-")[:STEM_LENGTH]
    return f"{words or 'library'}-{text_hash(identity)[:DIGEST_LENGTH]}"


def announce(name: str) -> str:
    note(f'Library: "{name}", named after the input. --library chooses another.')
    return name


def chosen_taxonomy(file: Path | None, names: Sequence[str] | None) -> "Taxonomy | None":
    from semgraph.inputs.taxonomy import read_taxonomy, taxonomy_from_names

    if file and names:
        raise InputError("Give either --taxonomy or --category, not both.")
    if file:
        return read_taxonomy(file)
    return taxonomy_from_names(names) if names else None


def pairs(values: Sequence[str] | None, option: str, form: str) -> dict[str, str]:
    """Repeated KEY=VALUE options."""
    for value in values or ():
        if "=" not in value:
            raise InputError(f'{option} takes {form}, not "{value}".')
    return {key.strip(): rest for key, _, rest in (value.partition("=") for value in values or ())}


def query_from(argument: str) -> str:
    """The text of a query given as a file, as the name of one that semgraph ships, or as itself."""
    from semgraph.store.queries import QUERY_FOLDER

    if re.fullmatch(r"[^\n(){}]{1,200}", argument):
        for path in (Path(argument), QUERY_FOLDER / argument, QUERY_FOLDER / f"{argument}.cypher"):
            if path.is_file():
                return path.read_text(encoding="utf-8-sig", errors="replace")
        if argument.endswith(".cypher"):
            raise InputError(f"{argument}: there is no such file.")
    return argument
