"""A library as JSON Lines, usually gzipped: a header, nodes, relationships, and an end line with their counts."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from typing import Any

from semgraph.errors import InputError
from semgraph.store import schema
from semgraph.store.archive_values import decode, encode

FORMAT_NAME = "semgraph-library"
#: Of the file's layout. What the nodes mean has its own version, `schema.FORMAT`.
VERSION = 1
#: A line holds one document at most, whose characters may each take several bytes.
LONGEST_LINE = 200_000_000
#: Higher levels are much slower, and save little more.
COMPRESSION_LEVEL = 3
PLAIN_ENDINGS = (".jsonl", ".json")

Properties = dict[str, Any]


@dataclass(frozen=True)
class Node:
    #: Without the library's name: "document|a.txt".
    key: str
    labels: list[str]
    properties: Properties


@dataclass(frozen=True)
class Links:
    """Relationships of one type from one node. A synset's key is whole: "|synset|dog.n.01"."""

    source: str
    type: str
    targets: list[tuple[str, Properties]]


@dataclass
class Counts:
    nodes: int = 0
    relationships: int = 0

    def add(self, entry: Node | Links) -> None:
        if isinstance(entry, Node):
            self.nodes += 1
        else:
            self.relationships += len(entry.targets)


@dataclass(frozen=True)
class Archive:
    name: str
    #: Of the library's own node.
    properties: Properties
    #: All nodes come before any relationship.
    entries: Iterable[Node | Links]


def write_archive(archive: Archive, path: Path) -> Counts:
    counts = Counts()
    versions = {"format": FORMAT_NAME, "version": VERSION, "data_version": schema.FORMAT}
    is_plain = path.suffix.lower() in PLAIN_ENDINGS
    with path.open("wb") as raw, raw if is_plain else gzip.GzipFile("", "wb", COMPRESSION_LEVEL, raw, mtime=0) as file:
        file.write(_line(versions | {"library": archive.name, "properties": _encoded(archive.properties)}))
        for entry in archive.entries:
            counts.add(entry)
            if isinstance(entry, Node):
                file.write(_line({"node": entry.key, "labels": entry.labels, "properties": _encoded(entry.properties)}))
            else:
                targets = [(key, _encoded(properties)) for key, properties in entry.targets]
                file.write(_line({"from": entry.source, "type": entry.type, "to": targets}))
        file.write(_line({"end": asdict(counts)}))
    return counts


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    """The header is checked at once. The entries raise InputError where the file is damaged or cut short."""
    try:
        raw = path.open("rb")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    with raw:
        file: Any = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
        with _reading(f"{path} is not a library written by `semgraph export`"):
            header = json.loads(file.readline(LONGEST_LINE))
            _require(header["format"] == FORMAT_NAME, "another format")
            if header["version"] > VERSION or header["data_version"] > schema.FORMAT:
                raise InputError(
                    f"{path} was written by a newer semgraph (format {header['version']}.{header['data_version']}; "
                    f"this one reads {VERSION}.{schema.FORMAT}). Nothing was changed. Upgrade semgraph."
                )
            archive = Archive(_name(header["library"]), _decoded(header["properties"]), _entries(file, path))
        yield archive


def _entries(file: Any, path: Path) -> Iterator[Node | Links]:
    counts = Counts()
    for number in count(2):
        with _reading(f"{path}, line {number}: the archive is damaged or cut short"):
            line = json.loads(file.readline(LONGEST_LINE) or b'{"end": null}')
            if "end" in line:
                # Reading past the end is also what checks gzip's checksum.
                _require(line["end"] == asdict(counts) and not file.read(1).strip(), "lines are missing")
                return
            entry = _node(line) if "node" in line else _links(line)
            _require(isinstance(entry, Links) or not counts.relationships, "a node follows a relationship")
        counts.add(entry)
        yield entry


def _node(line: dict[str, Any]) -> Node:
    return Node(_name(line["node"]), [_name(label) for label in line["labels"]], _decoded(line["properties"]))


def _links(line: dict[str, Any]) -> Links:
    targets = [(_name(key), _decoded(properties)) for key, properties in line["to"]]
    return Links(_name(line["from"]), _name(line["type"]), targets)


@contextmanager
def _reading(trouble: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, OSError, EOFError, zlib.error) as error:
        raise InputError(f"{trouble} ({error!s:.100}). Nothing was imported.") from error


def _require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise ValueError(otherwise)


def _name(value: Any) -> str:
    _require(isinstance(value, str) and bool(value.encode()), "a name is not text")
    return value


def _line(value: dict[str, Any]) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def _encoded(properties: Properties) -> Properties:
    return {name: encode(value) for name, value in properties.items()}


def _decoded(properties: Properties) -> Properties:
    return {name: decode(value) for name, value in properties.items()}
