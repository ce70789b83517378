"""Bytes from a file or standard input, unpacked within the limits."""

import gzip
import io
import re
import sys
import zipfile
import zlib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from bs4.dammit import UnicodeDammit

from semgraph.errors import InputError, SemgraphError
from semgraph.inputs.limits import EXPANSION_FLOOR_BYTES, MAX_EXPANSION, MAX_FILE_BYTES, MEGABYTE
from semgraph.inputs.values import storable
from semgraph.spool import spooled

STANDARD_INPUT = "-"
GZIP_MAGIC = b"\x1f\x8b"
BLOCK_BYTES = MEGABYTE
#: Tried in turn when there is no byte-order mark.
ENCODINGS = ["utf-8", "cp1252"]
#: About one random byte in ten is a control character; text has next to none.
MOST_CONTROLS = 0.04
SAMPLE_CHARACTERS = 4_000
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_CONTROL = re.compile(r"[\x00-\x07\x0e-\x19\x1c-\x1f]")


@dataclass(frozen=True)
class Source:
    #: As the user would recognise it, for messages.
    name: str
    #: The file's ending in lower case, without the dot or any ".gz".
    format: str
    #: The content, cut after line ends where it has any.
    blocks: Sequence[bytes]
    #: As declared by an e-mail's header.
    encoding: str | None = None

    @cached_property
    def data(self) -> bytes:
        return b"".join(self.blocks)

    @cached_property
    def text(self) -> str:
        return "".join(self.pieces())

    def pieces(self) -> Iterator[str]:
        """The text in runs of whole lines, for formats that are read a part at a time."""
        # In UTF-16 and UTF-32, the byte of a line end is only part of a character.
        is_wide = bool(self.blocks) and self.blocks[0].startswith((BOM_UTF16_LE, BOM_UTF16_BE, BOM_UTF32_BE))
        run: list[bytes] = []
        for number, block in enumerate(self.blocks, 1):
            run.append(block)
            if number == len(self.blocks) or (block.endswith(b"\n") and not is_wide):
                text = self._decoded(b"".join(run))
                sample = text[:SAMPLE_CHARACTERS] if len(run) == number else ""
                if len(_CONTROL.findall(sample)) > 1 + MOST_CONTROLS * len(sample):
                    raise self.error("it is not text, or its encoding is unknown. Save it as UTF-8.")
                run.clear()
                yield text

    def lines(self) -> Iterator[str]:
        """Each with its line end."""
        return (match[0] for piece in self.pieces() for match in _LINE.finditer(piece))

    def _decoded(self, data: bytes) -> str:
        text = UnicodeDammit(data, [self.encoding] if self.encoding else [], user_encodings=ENCODINGS).unicode_markup
        return (text or "").replace("\r\n", "\n").replace("\r", "\n")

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
    too_large = InputError(f"{name}: it is over the limit of {max_bytes // MEGABYTE:,} MB a file. Split it.")
    try:
        if path != STANDARD_INPUT and Path(path).stat().st_size > max_bytes:
            raise too_large
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else Path(path).open("rb") as file:
            blocks = spooled(_blocks(file, max_bytes, too_large), len)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}.") from error
    if blocks and blocks[0].startswith(GZIP_MAGIC):
        blocks = _gunzip(name, b"".join(blocks), max_bytes)
    return Source(name, (format or format_of(path)).lower().removeprefix("."), blocks)


def _blocks(file: BinaryIO | gzip.GzipFile, most: int, too_large: InputError) -> Iterator[bytes]:
    while block := file.read(BLOCK_BYTES):
        block += file.readline(MEGABYTE) if len(block) == BLOCK_BYTES else b""
        if (most := most - len(block)) < 0:
            raise too_large
        yield block


def _gunzip(name: str, packed: bytes, max_bytes: int) -> Sequence[bytes]:
    most = min(max_bytes, _most_unpacked(packed))
    try:
        return spooled(_blocks(gzip.GzipFile(fileobj=io.BytesIO(packed)), most, _expands_too_far(name, most)), len)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name}: the gzip data is damaged or cut short ({error}).") from error


def _most_unpacked(packed: bytes) -> int:
    return min(MAX_FILE_BYTES, max(EXPANSION_FLOOR_BYTES, MAX_EXPANSION * len(packed)))


def _expands_too_far(name: str, most: int) -> InputError:
    return InputError(
        f"{name}: it unpacks to over {most // MEGABYTE:,} MB, the limit for a file of its size. "
        "If that is meant, split it or save it uncompressed."
    )
