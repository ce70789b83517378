"""Files English documents into your own tree of categories, and says why."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from semgraph.library import Library

__all__ = ["Library"]


def __getattr__(name: str) -> Any:
    # On first use only, so that `semgraph --help` does not wait for the database driver.
    if name != "Library":
        raise AttributeError(f"module 'semgraph' has no attribute {name!r}")
    from semgraph.library import Library

    return Library
