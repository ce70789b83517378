"""How badly (L, C) scores fit the labels, and the weighting of several kinds of score that fits them best."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, log_softmax, logsumexp, softmax


@dataclass(frozen=True)
class OneOfMany:
    """A softmax shares each document out. It is in its category or, with none given, in any that is not ruled out."""

    positive: np.ndarray
    allowed: np.ndarray

    def value(self, scores: np.ndarray) -> float:
        logs, counts = log_softmax(scores, axis=1), self.positive.sum(axis=1)
        in_any = logsumexp(logs[counts == 0], axis=1, b=self.allowed[counts == 0]).sum()
        return -float(((logs * self.positive).sum(axis=1) / np.maximum(counts, 1)).sum() + in_any)

    def gradient(self, scores: np.ndarray) -> np.ndarray:
        wanted = np.where(self.positive, 0, np.where(self.allowed, scores, -np.inf))
        return np.asarray(softmax(scores, axis=1) - softmax(wanted, axis=1))

    def curvature(self, scores: np.ndarray, along: np.ndarray) -> float:
        moved = softmax(scores, axis=1) * along
        return float(np.vdot(moved, along) - (moved.sum(axis=1) ** 2).sum())


@dataclass(frozen=True)
class EachAlone:
    """Each category is a yes-or-no question of its own, of the given weight."""

    positive: np.ndarray
    weights: np.ndarray

    def value(self, scores: np.ndarray) -> float:
        return float(np.vdot(self.weights, np.logaddexp(0, np.where(self.positive, -scores, scores))))

    def gradient(self, scores: np.ndarray) -> np.ndarray:
        return np.asarray(self.weights * (expit(scores) - self.positive))

    def curvature(self, scores: np.ndarray, along: np.ndarray) -> float:
        chances = expit(scores)
        return float(np.vdot(self.weights * chances * (1 - chances), along**2))


Loss = OneOfMany | EachAlone


def best_weights(
    parts: np.ndarray, loss: Loss, usual: np.ndarray, leeway: np.ndarray, lowest: np.ndarray
) -> np.ndarray:
    """The likeliest weights for (L, C, K) parts of a score; their prior has mean `usual` and deviation `leeway`."""
    from scipy.optimize import Bounds, minimize

    def objective(moves: np.ndarray) -> tuple[float, np.ndarray]:
        scores = (parts @ (usual + leeway * moves).astype(parts.dtype)).astype(np.float64)
        gradient = np.tensordot(loss.gradient(scores).astype(parts.dtype), parts, 2)
        return loss.value(scores) + moves @ moves / 2, leeway * gradient + moves

    bounds = Bounds((lowest - usual) / leeway, np.inf)
    found = minimize(objective, np.zeros(len(usual)), jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-6)
    return np.asarray(usual + leeway * found.x)
