"""Property values as JSON. No property is a map, so a map with one key names a type that JSON lacks."""

import base64
import math
from typing import Any

import numpy as np
from neo4j import time

from semgraph.errors import InputError

TEMPORAL_TYPES: dict[str, Any] = {
    "datetime": time.DateTime,
    "date": time.Date,
    "time": time.Time,
    "duration": time.Duration,
}
#: Shorter lists stay readable; Neo4j takes no longer vector.
VECTOR_SIZES = range(16, 4097)
FLOAT32 = np.dtype("<f4")


class Vector(list[float]):
    """Numbers that were stored as 32-bit floats, and should be again."""


def encode(value: Any) -> Any:
    if isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else {"float": repr(value)}
    if isinstance(value, list):
        return _as_vector(value) or [encode(item) for item in value]
    if isinstance(value, bytes | bytearray):
        return {"bytes": base64.b64encode(value).decode()}
    for name, kind in TEMPORAL_TYPES.items():
        if isinstance(value, kind):
            return {name: value.iso_format()}
    raise InputError(f"A property holds a {type(value).__name__}, which an archive cannot. Remove it first.")


def decode(value: Any) -> Any:
    if isinstance(value, list):
        return [decode(item) for item in value]
    if not isinstance(value, dict):
        return value
    [(name, text)] = value.items()
    if name == "float32":
        return Vector(np.frombuffer(base64.b64decode(text, validate=True), FLOAT32).tolist())
    if name == "bytes":
        return base64.b64decode(text, validate=True)
    return float(text) if name == "float" else TEMPORAL_TYPES[name].from_iso_format(text)


def _as_vector(values: list[Any]) -> dict[str, str] | None:
    if len(values) not in VECTOR_SIZES or not isinstance(values[0], float):
        return None
    with np.errstate(over="ignore"):
        narrow = np.array(values, FLOAT32)
    is_exact = np.isfinite(narrow).all() and narrow.tolist() == values
    return {"float32": base64.b64encode(narrow.tobytes()).decode()} if is_exact else None
