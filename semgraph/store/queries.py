"""The named queries in cypher/."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
#: A wheel holds the folder inside the package; a checkout has it at the top.
QUERY_FOLDER = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent / "cypher"


@cache
def query_text(name: str) -> str:
    """The text of cypher/<name>.cypher. The name may have a folder, as in "schema/status"."""
    return (QUERY_FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
