"""Where semgraph keeps things on disk."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """The managed server's database and all else that derives from the user's documents."""
    return _folder("SEMGRAPH_HOME", platformdirs.user_data_path("semgraph"))


def cache_folder() -> Path:
    """Downloads and what is built from them. It holds no user data and is safe to delete."""
    return _folder("SEMGRAPH_CACHE", platformdirs.user_cache_path("semgraph"))


def _folder(variable: str, default: Path) -> Path:
    folder = Path(os.environ.get(variable) or default).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
