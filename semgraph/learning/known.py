"""Labels in the form that learning uses: a few rows, each with the categories that it may be in."""

from dataclasses import dataclass, replace

import numpy as np

from semgraph.learning.model import Labels


@dataclass(frozen=True)
class Known:
    #: (L,) the labelled documents.
    rows: np.ndarray
    #: (L, C) booleans: in the category, and not ruled out of it. Where a row has any positive, the two are equal.
    positive: np.ndarray
    allowed: np.ndarray
    #: How far these documents can stand for the library, from 0 to 1. Corrections alone cannot.
    credit: float = 1.0

    @classmethod
    def nothing(cls, categories: int) -> "Known":
        return cls(np.zeros(0, np.intp), np.zeros((0, categories), bool), np.zeros((0, categories), bool))

    @classmethod
    def of(cls, labels: Labels) -> "Known":
        rows = np.flatnonzero((labels.positive + labels.negative).sum(axis=1))
        positive, negative = (each[rows].astype(bool).toarray() for each in (labels.positive, labels.negative))
        return cls(rows, positive, np.where(positive.any(axis=1, keepdims=True), positive, ~negative))

    def somewhere(self) -> "Known":
        """Without those ruled out of every category, which a model that shares each document out cannot learn."""
        return self[np.flatnonzero(self.allowed.any(axis=1))]

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: np.ndarray) -> "Known":
        return replace(self, rows=self.rows[chosen], positive=self.positive[chosen], allowed=self.allowed[chosen])

    @property
    def placed(self) -> np.ndarray:
        """(L,) whether each is known to be in some category."""
        return np.asarray(self.positive.any(axis=1))

    def hits(self, scores: np.ndarray) -> np.ndarray:
        """(L,) whether the best of each one's (L, C) scores is a category that it is known to be in."""
        return np.asarray(self.positive[np.arange(len(self)), scores.argmax(axis=1)])

    def obeyed(self, scores: np.ndarray, margin: float) -> np.ndarray:
        """The library's scores, with each labelled document's allowed categories raised to lead by `margin`."""
        own = scores[self.rows]
        best_allowed = own.max(axis=1, where=self.allowed, initial=own.min(initial=0))
        best_other = own.max(axis=1, where=~self.allowed, initial=own.min(initial=0))
        raised = scores.copy()
        raised[self.rows] += self.allowed * np.maximum(best_other + margin - best_allowed, 0)[:, None]
        return raised
