"""One document's known categories beside what was decided, and what counts as right."""

from dataclasses import dataclass
from functools import cache

from semgraph.taxonomy import Taxonomy


@dataclass(frozen=True)
class Outcome:
    """Categories are given by id."""

    gold: frozenset[str]
    #: The best leaf, even if the document was left for review. None if it has no usable word.
    best_guess: str | None
    #: Where it was filed, which may be a branch. None if it was left for review.
    category: str | None
    confidence: float
    #: All its categories, in a multi-label run.
    categories: frozenset[str] | None = None

    @property
    def predicted(self) -> frozenset[str]:
        if self.categories is not None:
            return self.categories
        return frozenset([self.best_guess] if self.best_guess else [])


class Judge:
    """A label may stop at a branch, and so may a decision."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self.lineage = cache(taxonomy.lineage)

    def with_ancestors(self, categories: frozenset[str]) -> set[str]:
        return set().union(*map(self.lineage, categories))

    def is_right(self, category: str | None, gold: frozenset[str]) -> bool:
        """Right if it is one of the known categories, or lies above or below one."""
        return category is not None and (category in self.with_ancestors(gold) or bool(self.lineage(category) & gold))

    def at_gold_level(self, outcome: Outcome) -> frozenset[str]:
        """The predictions, with any that lie below a known branch raised to it: the label says no more."""
        raised = ({each} if each in outcome.gold else self.lineage(each) & outcome.gold for each in outcome.predicted)
        return frozenset().union(*(known or {each} for known, each in zip(raised, outcome.predicted, strict=True)))
