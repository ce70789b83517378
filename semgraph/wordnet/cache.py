"""The arrays built from WordNet, kept in the cache folder so that only the first run reads WordNet itself."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from filelock import FileLock

from semgraph.folders import cache_folder

#: Raise it when the build would give other arrays.
WORDNET_VERSION = "3.0-1"

Arrays = dict[str, np.ndarray]


def load_arrays(part: str) -> Arrays:
    """The arrays of "lexicon" or "network"."""
    path = cache_folder() / f"wordnet-{WORDNET_VERSION}" / f"{part}.npz"
    if not path.exists():
        _build(path)
    with np.load(path) as arrays:
        return dict(arrays)


def pack(lines: Iterable[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def unpack(packed: np.ndarray) -> list[str]:
    return packed.tobytes().decode().split("\n")


def _build(wanted: Path) -> None:
    from semgraph.wordnet.build import build_arrays

    wanted.parent.mkdir(exist_ok=True)
    with FileLock(wanted.parent / "lock"):
        if wanted.exists():
            return
        for part, arrays in build_arrays().items():
            unfinished = wanted.with_name("unfinished.npz")
            np.savez(unfinished, allow_pickle=False, **arrays)
            unfinished.replace(wanted.with_name(f"{part}.npz"))
