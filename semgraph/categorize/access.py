"""The two ways into a library: reading it whole, and changing it alone.

Both first finish any run that was cut short, so nothing ever sees half a change.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from semgraph.categorize.workspace import Workspace
from semgraph.errors import NotFoundError
from semgraph.progress import note
from semgraph.store.libraries import (
    Run,
    State,
    delete_library,
    delete_nodes,
    library_names,
    open_run,
    read_state,
    write_state,
)
from semgraph.store.library_store import LibraryStore

Result = TypeVar("Result")


@contextmanager
def changing_or_creating(workspace: Workspace) -> Iterator[State | None]:
    """Holds the library's lease. The state is None if there is no such library."""
    store = workspace.store
    with workspace.turn, store.leased():
        state = read_state(store)
        if state and state.dropping:
            delete_library(store, state)
            state = None
        if state and state.unfinished:
            note(f'Finishing an interrupted change to library "{store.name}".')
            state = _finish(workspace)
        yield state


@contextmanager
def changing(workspace: Workspace) -> Iterator[State]:
    with changing_or_creating(workspace) as state:
        if state is None:
            raise no_such_library(workspace.store)
        yield state


def read_whole(workspace: Workspace, work: Callable[[State], Result]) -> Result:
    """Runs `work` without the lease, and again with it if a change got in between."""
    state = read_state(workspace.store)
    if state is None:
        raise no_such_library(workspace.store)
    if not (state.unfinished or state.dropping):
        try:
            result = work(state)
        except Exception:
            if _is_still(workspace.store, state):
                raise
        else:
            if _is_still(workspace.store, state):
                return result
    with changing(workspace) as state:
        return work(state)


def publish(workspace: Workspace, state: State, run: Run, change: Callable[[LibraryStore], object]) -> State:
    """Makes `change` and records the work that it needs in one transaction, then does that work."""

    def commit(store: LibraryStore) -> None:
        write_state(store, state)
        change(store)
        open_run(store, run)

    workspace.store.transact(commit)
    return _finish(workspace)


def next_tick(state: State) -> State:
    return replace(state, clock=state.clock + 1)


def drop_library(workspace: Workspace) -> None:
    store = workspace.store
    with workspace.turn, store.leased():
        delete_nodes(store, "staged")
        state = read_state(store)
        if state is None:
            raise no_such_library(store)
        delete_library(store, state)


def no_such_library(store: LibraryStore) -> NotFoundError:
    names = ", ".join(library_names(store.database))
    choices = f"There are: {names}." if names else "`semgraph categorize` makes one."
    return NotFoundError(f'There is no library "{store.name}". {choices}')


def _is_still(store: LibraryStore, state: State) -> bool:
    now = read_state(store)
    return now is not None and now.revision == state.revision and not (now.unfinished or now.dropping)


def _finish(workspace: Workspace) -> State:
    from semgraph.categorize.pipeline import finish_run

    return finish_run(workspace)
