"""The libraries that one server has open."""

from functools import lru_cache

from semgraph.errors import InputError, NotFoundError
from semgraph.library import Library
from semgraph.store.connection import Database
from semgraph.store.libraries import LibrarySummary, library_names

# Each keeps its documents' vectors in memory.
LIBRARIES_KEPT_OPEN = 8
WARM_UP_TEXT = "The committee met on Tuesday to discuss the budget, the weather and the football season."
# The first call loads the models and plans the queries. The rest, about a second's worth, exercise the JVM.
WARM_UP_CALLS = 20


class Shelf:
    """`default` is the library of a request that names none; without it, the only one on the server."""

    def __init__(self, database: Database, default: str | None = None) -> None:
        self.default = default
        self._database = database
        self._open = lru_cache(LIBRARIES_KEPT_OPEN)(lambda name: Library(name, driver=database))

    def all(self) -> list[LibrarySummary]:
        return Library.all(driver=self._database)

    def get(self, name: str | None) -> Library:
        return self._open(name or self.default or self._only_name())

    def warm_up(self) -> None:
        """So that the first request is as quick as the rest. It also finds a default library that does not exist."""
        names = [self.default] if self.default else library_names(self._database)[:1]
        for library in map(self.get, names):
            if library.taxonomy().categories:
                library.explain_text(WARM_UP_TEXT)
                library.search(WARM_UP_TEXT)
                for _ in range(WARM_UP_CALLS):
                    library.suggest([WARM_UP_TEXT])

    def _only_name(self) -> str:
        names = library_names(self._database)
        if not names:
            raise NotFoundError("There is no library yet. `semgraph categorize` makes one.")
        if len(names) > 1:
            raise InputError(f"There are several libraries, so name one with ?library=NAME: {', '.join(names)}.")
        return names[0]
