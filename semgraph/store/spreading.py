"""How activation spreads from categories' seeds through WordNet."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from semgraph.batches import batched
from semgraph.progress import progress
from semgraph.store.factors import apply_overlay
from semgraph.store.library_store import QUERIES_AT_ONCE, LibraryStore

# Each gets a thousand edges or more.
CATEGORIES_PER_BATCH = 10


@dataclass(frozen=True)
class Hop:
    """One step of spreading. `cypher/spread.cypher` describes the fields here and in `Spreading`."""

    weight: float
    backward: bool = False
    onward: bool = False
    passes_on: int = 0


@dataclass(frozen=True)
class Spreading:
    hops: tuple[Hop, ...]
    keep: int
    power: float = 1.0
    plain: bool = False


def spread(store: LibraryStore, leaf_ids: Sequence[str], spreading: Spreading) -> None:
    apply_overlay(store)
    size = min(CATEGORIES_PER_BATCH, -(-len(leaf_ids) // QUERIES_AT_ONCE))
    with progress("Spreading activation", len(leaf_ids)) as advance:

        def spread_batch(batch: list[str]) -> None:
            store.write("spread", ids=batch, **asdict(spreading))
            advance(len(batch))

        store.side_by_side(spread_batch, batched(leaf_ids, size))
