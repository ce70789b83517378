"""Cutting work into bounded pieces."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def batched(items: Iterable[Item], limit: int, size: Callable[[Item], int] = lambda _: 1) -> Iterator[list[Item]]:
    """Consecutive items whose sizes add up to at most `limit`; a larger item goes alone."""
    batch: list[Item] = []
    total = 0
    for item in items:
        cost = size(item)
        if batch and total + cost > limit:
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += cost
    if batch:
        yield batch
