"""Files that appear whole or not at all, and never in place of an input."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from semgraph.errors import InputError, UnavailableError

Inputs = Iterable[str | Path | None]


def check_writable(path: str | Path, inputs: Inputs = ()) -> None:
    """Refuses, before the work starts, a path that cannot be written or that is one of the inputs."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise InputError(f"{path} is a folder. Give a file's name.")
    if _is_stream(Path(path)):
        return
    if not target.parent.is_dir():
        raise InputError(f"Cannot write {path}: the folder {Path(path).parent} does not exist.")
    if not os.access(target.parent, os.W_OK) or (target.exists() and not os.access(target, os.W_OK)):
        raise InputError(f"Cannot write {path}: permission denied.")
    for source in filter(None, inputs):
        if _is_same(source, target):
            raise InputError(f"{path} is an input, and would be overwritten. Choose another name.")
        if any(_is_same(source, folder) for folder in target.parents):
            raise InputError(f"{path} is inside the input folder {source}, where it would be read. Write it elsewhere.")


@contextmanager
def atomic_file(path: str | Path, inputs: Inputs = ()) -> Iterator[Path]:
    """Yields a scratch path with the same ending, which takes the place of `path` if the block finishes."""
    check_writable(path, inputs)
    if _is_stream(Path(path)):
        yield Path(path)
        return
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".partial-{secrets.token_hex(4)}{target.suffix}")
    try:
        scratch.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, scratch)
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        scratch.replace(target)
    except OSError as error:
        raise UnavailableError(f"Cannot write {path}: {error.strerror or error}. It was left as it was.") from error
    finally:
        scratch.unlink(missing_ok=True)


def _is_stream(path: Path) -> bool:
    """A device or pipe, which must not be replaced by a file."""
    return path.is_char_device() or path.is_fifo()


def _is_same(source: str | Path, target: Path) -> bool:
    try:
        # Standard input may be redirected from the very file.
        return os.path.samestat(os.fstat(0) if source == "-" else Path(source).stat(), target.stat())
    except OSError:
        return False
