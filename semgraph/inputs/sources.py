"""Bytes from a file or standard input, unpacked within the limits."""

import gzip
import io
import re
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from bs4.dammit import UnicodeDammit

from semgraph.errors import InputError, SemgraphError
from semgraph.inputs.limits import EXPANSION_FLOOR_BYTES, MAX_EXPANSION, MAX_FILE_BYTES, MEGABYTE
from semgraph.inputs.values import storable

STANDARD_INPUT = "-"
GZIP_MAGIC = b"\x1f\x8b"
#: Tried in turn when there is no byte-order mark.
ENCODINGS = ["utf-8", "cp1252"]
#: About one random byte in ten is a control character; text has next to none.
MOST_CONTROLS = 0.04
SAMPLE_CHARACTERS = 4_000
_CONTROL = re.compile(r"[\x00-\x07\x0e-\x19\x1c-\x1f]")


@dataclass(frozen=True)
class Source:
    #: As the user would recognise it, for messages.
    name: str
    #: The file's ending in lower case, without the dot or any ".gz".
    format: str
    data: bytes
    #: As declared by an e-mail's header.
    encoding: str | None = None

    @cached_property
    def text(self) -> str:
        text = (
            UnicodeDammit(self.data, [self.encoding] if self.encoding else [], user_encodings=ENCODINGS).unicode_markup
            or ""
        )
        sample = text[:SAMPLE_CHARACTERS]
        if len(_CONTROL.findall(sample)) > 1 + MOST_CONTROLS * len(sample):
            raise self.error("it is not text, or its encoding is unknown. Save it as UTF-8.")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(f"{self.origin(line)}: {cause}")

    def origin(self, line: int | None) -> str:
        return f"{self.name}, line {line}" if line else self.name

    @contextmanager
    def parsing(self, kind: str) -> Iterator[None]:
        """Wraps a format's library, which may raise anything on a damaged file."""
        try:
            yield
        except SemgraphError:
            raise
        except RecursionError as error:
            raise self.error("it is nested too deeply to read.") from error
        except Exception as error:
            detail = " ".join(str(error).split())[:200] or type(error).__name__
            raise self.error(f"it is damaged, encrypted or not {kind} ({detail}).") from error

    def checked_zip(self) -> io.BytesIO:
        """The file, once it is known to unpack within the limit. `zipfile` never reads past a declared size."""
        with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > (most := _most_unpacked(self.data)):
                raise _expands_too_far(self.name, most)
        return io.BytesIO(self.data)


def cause_of(error: InputError, name: str) -> str:
    """The message without the file's name, for a row that already shows it."""
    return storable(str(error).removeprefix(name).lstrip(":, "))


def format_of(path: str | Path) -> str:
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix.removeprefix(".")


def load(path: str | Path, format: str | None = None, max_bytes: int = MAX_FILE_BYTES) -> Source:
    name = "standard input" if path == STANDARD_INPUT else str(path)
    try:
        if path == STANDARD_INPUT:
            data = _read_up_to(sys.stdin.buffer, max_bytes)
        else:
            with Path(path).open("rb") as file:
                data = None if Path(path).stat().st_size > max_bytes else _read_up_to(file, max_bytes)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}.") from error
    if data is None:
        raise InputError(f"{name}: it is over the limit of {max_bytes // MEGABYTE:,} MB a file. Split it.")
    if data.startswith(GZIP_MAGIC):
        data = _gunzip(name, data, min(max_bytes, _most_unpacked(data)))
    return Source(name, (format or format_of(path)).lower().removeprefix("."), data)


def _read_up_to(file: BinaryIO | gzip.GzipFile, max_bytes: int) -> bytes | None:
    """None if there is more. One read of `max_bytes` would reserve that much memory."""
    buffer = io.BytesIO()
    while chunk := file.read(MEGABYTE):
        buffer.write(chunk)
        if buffer.tell() > max_bytes:
            return None
    return buffer.getvalue()


def _gunzip(name: str, packed: bytes, most: int) -> bytes:
    try:
        data = _read_up_to(gzip.GzipFile(fileobj=io.BytesIO(packed)), most)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name}: the gzip data is damaged or cut short ({error}).") from error
    if data is None:
        raise _expands_too_far(name, most)
    return data


def _most_unpacked(packed: bytes) -> int:
    return min(MAX_FILE_BYTES, max(EXPANSION_FLOOR_BYTES, MAX_EXPANSION * len(packed)))


def _expands_too_far(name: str, most: int) -> InputError:
    return InputError(
        f"{name}: it unpacks to over {most // MEGABYTE:,} MB, the limit for a file of its size. "
        "If that is meant, split it or save it uncompressed."
    )
