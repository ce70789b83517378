"""Where the pipeline meets the Sentence Category Map, for libraries that have one."""

from collections.abc import Sequence

import numpy as np

from semgraph.categorize.workspace import Workspace
from semgraph.store.libraries import State


def place_on_map(workspace: Workspace, state: State, ids: Sequence[str]) -> None:
    """Parses those of these documents that are not parsed yet, and places their sentences on the map."""
    if state.has_map and ids:
        from semgraph.scm.placing import place_documents

        place_documents(workspace, ids)


def style_vectors(workspace: Workspace, state: State, ids: Sequence[str]) -> np.ndarray | None:
    """(n, S) scaled hits of these placed documents; None without a map."""
    if not state.has_map:
        return None
    from semgraph.scm.placing import read_styles

    return read_styles(workspace, ids)
