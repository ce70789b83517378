"""A quicker import of the Neo4j driver, for a process that semgraph owns."""

import importlib
import sys

DATAFRAME_PACKAGES = ("pandas", "pyarrow")


def import_driver_without_dataframes() -> None:
    """Imports `neo4j` while pandas and pyarrow look absent, which saves most of its import time.

    The driver then cannot take their objects as parameters. So only the command line calls this, never the library.
    """
    hidden = [name for name in DATAFRAME_PACKAGES if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        importlib.import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]
