"""A whole library to a file, and back into any server."""

from contextlib import suppress
from pathlib import Path

from semgraph.categorize.access import changing, changing_or_creating
from semgraph.categorize.workspace import Workspace
from semgraph.errors import InputError, SemgraphError
from semgraph.outputs import atomic_file
from semgraph.store.archive import LOCAL_PROPERTIES, read_library, write_entries
from semgraph.store.archive_file import Counts, open_archive, write_archive
from semgraph.store.libraries import delete_library, new_token, read_state, set_properties


def export_library(workspace: Workspace, path: str | Path) -> Counts:
    """Replaces an earlier archive, but no other file."""
    if Path(path).is_file() and Path(path).stat().st_size and not _is_archive(Path(path)):
        raise InputError(f"{path} exists, and is not an archive that this semgraph reads. Choose another name.")
    with atomic_file(path) as scratch, changing(workspace):
        return write_archive(read_library(workspace.store), scratch)


def import_library(workspace: Workspace, path: str | Path) -> Counts:
    """Until it is whole, the library counts as being dropped: nothing reads it, and the next writer clears it away."""
    store = workspace.store
    with open_archive(Path(path)) as archive, changing_or_creating(workspace) as existing:
        if existing:
            raise InputError(f'There is a library "{store.name}" already. Give another --library NAME, or drop it.')
        own = {name: value for name, value in archive.properties.items() if name not in LOCAL_PROPERTIES}
        local = {"name": store.name, "uid": new_token(), "revision": new_token(), "dropping": True}
        set_properties(store, **(own | local))
        try:
            counts = write_entries(store, archive.entries)
        except InputError:
            with suppress(SemgraphError):
                if state := read_state(store):
                    delete_library(store, state)
            raise
        set_properties(store, dropping=False)
        return counts


def _is_archive(path: Path) -> bool:
    with suppress(InputError), open_archive(path):
        return True
    return False
