"""What the library's own documents add to the categories' seeds: levels, neighbours, centroids and sizes."""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import entr, softmax

from semgraph.learning.centroids import PRIOR_MEMBERS, CentroidLearner
from semgraph.learning.known import Known
from semgraph.learning.model import Evidence
from semgraph.learning.scorer import Fit, Scorer, spread_of
from semgraph.learning.seeding import name_strength, seed_scorer
from semgraph.learning.strongest import strongest

#: Scores of unit spread times this give shares that are about as often right as they claim.
LOGIT_SCALE = 2.0
# Learning goes by sharper shares, so that it does not blur close categories together.
SHARPNESS = 4.0

# A pile with more than this in one category says little about the others: levels and centroids would split it.
DOMINANT_SHARE = 0.5
LEVEL_ROUNDS = 3
LEVEL_SHARPNESS = 3.0

# The neighbours' share of a score: large while only noisy seeds are heard, smaller once there are centroids.
SEED_HEARING = 0.8
HEARING = 0.6
# Neighbours are heard half as much in a pile of one document a category and this many more: most are strangers there.
HEARING_DOCUMENTS = 8
HEARING_ROUNDS = 6

CENTROID_ROUNDS = 4
# The centroids' share of a document's own score; half of that with this many documents a category.
CENTROID_WEIGHT = 0.75
CENTROID_DOCUMENTS = 20
# A document is a member of its few leading categories, by its share to a power that favours the sure.
MEMBERSHIPS = 4
MEMBERSHIP_POWER = 1.5

# Sizes are pulled together by evenness (0 to 1) to this power, so only in piles that already look even.
EVENNESS_POWER = 8
BALANCE_ROUNDS = 12

# A labelled document leads by this much in what its neighbours hear, and counts as this many unlabelled members.
LABEL_MARGIN = 2.0
LABEL_MEMBERS = 1.5
# With this many labels of a category, they say as much as its name.
LABELS_PER_NAME = 12.0
# Corrected documents are the least typical, so it takes up to ten times as many of them.
LEAST_CREDIT = 0.1
# Names count less if the labelled documents score under this for their own category, as with names like "Class 7".
TELLING_NAME = 0.45
# A few labels cannot show that, so names are taken as borne out by this many, unless they hardly differ at all.
TRUSTED_LABELS = 3
STRONG_NAME = 0.25


def fit_structure(evidence: Evidence, links: csr_array, known: Known) -> Fit:
    documents, categories = evidence.network.shape
    seed = seed_scorer(evidence)
    seed_scores = seed(evidence)
    largest_share = np.bincount(seed_scores.argmax(axis=1)).max() / documents
    levels = float(max(DOMINANT_SHARE - largest_share, 0)) * _levels(seed_scores)
    seed, seed_scores = seed.shifted(levels), seed_scores + levels
    learner = CentroidLearner(evidence)
    if known.positive.any():
        seed, seed_scores = _with_labels(seed, seed_scores, name_strength(evidence), learner, known)

    heard = documents / (documents + HEARING_DOCUMENTS + _categories_in_use(seed_scores))
    fit = _listen(seed, seed_scores, links, SEED_HEARING * heard, known)
    weight = CENTROID_WEIGHT * documents / (documents + CENTROID_DOCUMENTS * categories)
    for _ in range(CENTROID_ROUNDS if largest_share <= DOMINANT_SHARE else 0):
        centroids, scores = learner.fit(_members(fit.scores + _balance(fit.scores), known))
        scorer = seed.times(1 - weight) + centroids.times(weight)
        fit = _listen(scorer, (1 - weight) * seed_scores + weight * scores, links, HEARING * heard, known)
    offsets = _balance(fit.scores)
    return Fit(fit.scorer.shifted(offsets), fit.voices, fit.scores + offsets).times(LOGIT_SCALE)


def _levels(scores: np.ndarray) -> np.ndarray:
    """Offsets that take away what each category scores on documents that are not its own."""
    levels = np.zeros(scores.shape[1], np.float32)
    for _ in range(LEVEL_ROUNDS):
        foreign = 1 - softmax(LEVEL_SHARPNESS * (scores + levels), axis=1)
        levels = -(foreign * scores).sum(axis=0) / (foreign.sum(axis=0) + PRIOR_MEMBERS)
    return levels - levels.mean()


def _with_labels(
    seed: Scorer, scores: np.ndarray, strength: float, learner: CentroidLearner, known: Known
) -> tuple[Scorer, np.ndarray]:
    """As labels grow in all categories, their centroids take over from the names."""
    members = np.zeros_like(scores)
    members[known.rows] = known.positive
    centroids, centroid_scores = learner.fit(csr_array(members))
    counts = known.positive.sum(axis=0)
    agreement = (scores[known.rows][known.positive].sum() + TRUSTED_LABELS) / (counts.sum() + TRUSTED_LABELS)
    telling = min(abs(agreement) / TELLING_NAME, strength / STRONG_NAME, 1)
    labels_per_name = LABELS_PER_NAME * telling**4 / max(known.credit, LEAST_CREDIT)
    weight = float(np.mean(counts / (counts + 1 + labels_per_name)))
    return seed.times(1 - weight) + centroids.times(weight), (1 - weight) * scores + weight * centroid_scores


def _listen(scorer: Scorer, own: np.ndarray, links: csr_array, hearing: float, known: Known) -> Fit:
    """Passes scores along the links until they settle."""
    own, scores = (1 - hearing) * own, own
    for _ in range(HEARING_ROUNDS):
        voices = hearing * known.obeyed(scores, LABEL_MARGIN * spread_of(scores)) if known else hearing * scores
        scores = own + links @ voices
    spread = spread_of(scores)
    return Fit(scorer.times((1 - hearing) / spread), voices / spread, scores / spread)


def _members(scores: np.ndarray, known: Known) -> csr_array:
    logits = SHARPNESS * scores
    members = softmax(logits, axis=1) ** MEMBERSHIP_POWER
    members[known.rows] = np.where(known.placed[:, None], LABEL_MEMBERS, members[known.rows]) * known.allowed
    return strongest(members, MEMBERSHIPS)


def _categories_in_use(scores: np.ndarray) -> float:
    """How many equally large categories would be as mixed as these."""
    return float(np.exp(entr(np.bincount(scores.argmax(axis=1)) / len(scores)).sum()))


def _balance(scores: np.ndarray) -> np.ndarray:
    """Offsets that draw the categories' sizes together, as far as the scores already find them even."""
    documents, categories = scores.shape
    pull = (_categories_in_use(scores) / categories) ** EVENNESS_POWER
    shares, offsets = softmax(SHARPNESS * scores, axis=1), np.zeros(categories, np.float32)
    for _ in range(BALANCE_ROUNDS):
        factors = np.exp(offsets)
        sizes = factors * ((1 / (shares @ factors)) @ shares)
        offsets -= (pull * np.log((sizes + 1) / (documents / categories + 1)) + offsets) / (1 + pull)
    return offsets / SHARPNESS
