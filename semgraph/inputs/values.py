"""Cells and fields, made storable."""

import math
import re
import unicodedata
from collections.abc import Mapping
from datetime import date, datetime, time
from typing import Any

from semgraph.errors import InputError
from semgraph.inputs.limits import MAX_NESTING

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def storable(text: str) -> str:
    """Half of a surrogate pair, as left by a cut emoji, cannot be encoded; it becomes U+FFFD."""
    return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)


def clean_text(text: str) -> str:
    """Text without the differences that no reader sees, so that it has one hash however it was saved."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", storable(text)).replace("\u00a0", " ").replace("\ufeff", "")
    return text.replace("\r\n", "\n").replace("\0", "").strip()


def json_value(value: Any, origin: str, depth: int = 0) -> Any:
    if isinstance(value, str):
        return storable(value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if depth > MAX_NESTING:
        raise InputError(f"{origin}: its fields are nested more than {MAX_NESTING} deep.")
    if isinstance(value, Mapping):
        return {storable(str(key)): json_value(inner, origin, depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [json_value(inner, origin, depth + 1) for inner in value]
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00" if isinstance(value, datetime) else "")
    if hasattr(value, "tolist"):  # NumPy's scalars and arrays
        return json_value(value.tolist(), origin, depth + 1)
    return storable(str(value))


def as_typed(value: Any) -> str:
    """A cell as text. Spreadsheets and data frames hold 7 as 7.0."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()


def fold_header(name: str) -> str:
    """ "Ticket ID", "ticket_id" and "ticketId" are one name."""
    return " ".join(re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()))
