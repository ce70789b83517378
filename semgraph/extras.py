"""Optional parts of the install."""

from collections.abc import Iterator
from contextlib import contextmanager

from semgraph.errors import UnavailableError


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wraps the imports that an extra provides, so that a missing one gives the install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise UnavailableError(
            f'This needs the "{extra}" extra ({error.name} is missing). '
            f'In the semgraph folder, run: pip install ".[{extra}]"'
        ) from error
