"""Values as the text of one cell."""

import json
from collections.abc import Iterable
from typing import Any

from semgraph.review_sheet import join_cell

Row = dict[str, Any]


def columns_of(rows: Iterable[Row]) -> list[str]:
    return list({column: None for row in rows for column in row})


def cell_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return join_cell(list(value))
    return as_json(value) if isinstance(value, dict | list | tuple | bool) else str(value)


def as_json(value: Any) -> str:
    return json.dumps(
        value, ensure_ascii=False, default=lambda odd: odd.tolist() if hasattr(odd, "tolist") else str(odd)
    )


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
