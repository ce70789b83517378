"""Gathers the evidence that the model is fitted on, and stores the model for Cypher to score with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from semgraph.categorize import styles
from semgraph.categorize.methods import Method, method_for
from semgraph.categorize.scoring import score_batches
from semgraph.categorize.workspace import Workspace
from semgraph.learning import fit
from semgraph.learning.model import Evidence, Labels, Model
from semgraph.learning.neighbours import link_weights, nearest
from semgraph.learning.sampling import extended, sample_rows
from semgraph.learning.weights import weigh_terms
from semgraph.progress import progress
from semgraph.store import model as stored
from semgraph.store.judgements import Judgement
from semgraph.store.libraries import Settings, State, set_properties
from semgraph.store.library_store import LibraryStore
from semgraph.store.scores import score_documents
from semgraph.store.terms import add_terms
from semgraph.taxonomy import Taxonomy
from semgraph.text.encoder import load_encoder
from semgraph.text.features import Features

# Fitting hears each document's activation from this many leaves; in a larger taxonomy the rest is next to none.
LEAVES_HEARD = 100
# The labels are taken as multi-label when at least this share of the labelled documents, and this many, have several.
MULTI_LABEL_SHARE = 0.05
MULTI_LABEL_DOCUMENTS = 5

# What `cypher/decide.cypher` needs beyond the fitted model.
DECISION_RULES = {
    # Without multi-label training, up to this many leaves are a document's topics, if they score this share
    # of the best. Lower ratios gave worse F1 on Reuters, and on pairs of posts and of news stories joined together.
    "topics_most": 3,
    "topic_ratio": 0.6,
    # A catch-all inside a branch takes a misfit only if the branch has this share of its evidence.
    "branch_share": 0.8,
}


def model_leaves(taxonomy: Taxonomy, judgements: Mapping[str, Judgement]) -> list[str]:
    """The name of a catch-all says nothing of its documents, so it is scored only once it has labels."""
    labelled = {category_id for judgement in judgements.values() for category_id in judgement.confirmed}
    return sorted(leaf.id for leaf in taxonomy.leaves if leaf not in taxonomy.catch_alls or leaf.id in labelled)


def plant_seeds(store: LibraryStore, settings: Settings, taxonomy: Taxonomy) -> None:
    method = method_for(settings.method, settings.nlp)
    seeds = method.seed_leaves(taxonomy, taxonomy.leaves, load_encoder(settings.encoder) if settings.encoder else None)
    stored.clear_seeds(store, [category.id for category in taxonomy.categories])
    add_terms(store, dict.fromkeys(term for seed in seeds for term in seed.terms), method.senses)
    stored.set_seeds(
        store, [stored.StoredSeed(leaf.id, **vars(seed)) for leaf, seed in zip(taxonomy.leaves, seeds, strict=True)]
    )


@dataclass(frozen=True)
class Activation:
    #: The ids of the leaves that are scored, and their (C, E) prototypes.
    leaves: Sequence[str]
    prototypes: np.ndarray
    #: The rows of the documents to fit on, and the (rows, C) activation that each receives from each leaf.
    rows: np.ndarray
    levels: np.ndarray


def activate(
    store: LibraryStore, method: Method, features: Features, taxonomy: Taxonomy, judgements: Mapping[str, Judgement]
) -> Activation:
    leaves = model_leaves(taxonomy, judgements)
    prototypes = stored.number_leaves(store, leaves)
    labelled = np.array([features.row[name] for name in judgements if name in features.row], np.intp)
    rows = sample_rows(len(features.ids), len(leaves), labelled)
    ids = [features.ids[row] for row in rows]
    set_properties(store, leaves_per_term=method.leaves_per_term)
    activation = np.zeros((len(ids), len(leaves)), np.float32)
    row, column = ({name: at for at, name in enumerate(names)} for names in (ids, leaves))
    with progress("Activating", len(ids)) as advance:

        def activate_batch(batch: list[str]) -> None:
            for scores in score_documents(store, batch, LEAVES_HEARD, network_only=True):
                activation[row[scores.id], [column[leaf] for leaf in scores.leaves]] = scores.scores
            advance(len(batch))

        store.side_by_side(activate_batch, score_batches(ids, features.sizes) if leaves else [])
    return Activation(leaves, prototypes, rows, activation)


def read_labels(
    taxonomy: Taxonomy, judgements: Mapping[str, Judgement], features: Features, leaves: Sequence[str]
) -> Labels | None:
    usable = {features.row[name]: judgement for name, judgement in judgements.items() if name in features.row}
    if not (usable and leaves):
        return None
    lineages = [taxonomy.lineage(leaf) for leaf in leaves]
    named = {category for judgement in usable.values() for category in judgement.confirmed + judgement.rejected}
    below = {category: {at for at, lineage in enumerate(lineages) if category in lineage} for category in named}
    column = {leaf: at for at, leaf in enumerate(leaves)}
    positive, negative = [], []
    for row, judgement in usable.items():
        inside = {column[category] for category in judgement.confirmed if category in column}
        outside = set().union(*(below[category] for category in judgement.rejected))
        if judgement.confirmed and not inside:
            outside |= set(range(len(leaves))).difference(*(below[category] for category in judgement.confirmed))
        positive += [(row, at) for at in inside]
        negative += [(row, at) for at in outside]

    def matrix(cells: list[tuple[int, int]]) -> csr_array:
        places = tuple(np.array(cells, np.int32).reshape(-1, 2).T)
        return csr_array((np.ones(len(cells), np.float32), places), shape=(len(features.ids), len(leaves)))

    placed = matrix(positive)
    counts = np.diff(placed.indptr)
    several = np.count_nonzero(counts > 1)
    multi_label = several >= max(MULTI_LABEL_DOCUMENTS, MULTI_LABEL_SHARE * np.count_nonzero(counts))
    return Labels(placed, matrix(negative), bool(multi_label))


def fit_and_store(
    workspace: Workspace, state: State, features: Features, activation: Activation, labels: Labels | None
) -> State:
    store, ids, leaves = workspace.store, features.ids, activation.leaves
    fitted = replace(state, fitted=state.clock, fitted_size=len(ids), drift=0, uses_style=False, measure=None)
    if not ids:
        return fitted
    fitted = replace(fitted, link_count=fit.link_count(len(ids), len(leaves)))
    terms = weigh_terms(features.counts, features.weights)
    similarities = nearest(terms, features.embeddings)
    mutual = similarities.maximum(similarities.T).tocsr()
    if not leaves:
        silent = [{"leads": None, "lead_scores": None}] * len(ids)
        stored.set_neighbours(store, ids, ids, link_weights(similarities, mutual=True), mutual, silent)
        return fitted
    style_vectors = styles.style_vectors(workspace, state, ids) if labels else None
    is_sampled = len(activation.rows) < len(ids)
    rows = activation.rows if is_sampled else slice(None)
    terms, embeddings = terms[rows], features.embeddings[rows]
    evidence = Evidence(
        terms,
        embeddings,
        activation.levels,
        activation.prototypes,
        nearest(terms, embeddings) if is_sampled else similarities,
        None if style_vectors is None else style_vectors[rows],
    )
    model = method_for(state.settings.method, state.settings.nlp).fit(evidence, labels and labels.among(rows))
    if is_sampled:
        model = extended(model, activation.rows, link_weights(similarities, fitted.link_count, mutual=True))
    _store_model(store, model, features, leaves, mutual)
    # Scoring adds a vote for each label that is newer than the fit, and these are in the model now.
    set_properties(store, fitted=fitted.fitted)
    if model.style_weights is not None and style_vectors is not None:
        stored.set_styles(store, ids, style_vectors)
    if check := model.validation:
        fitted = replace(fitted, measure=check.measure, unlabelled=float(check.before), labelled=float(check.after))
    return replace(fitted, uses_style=model.style_weights is not None)


def _store_model(
    store: LibraryStore, model: Model, features: Features, leaves: Sequence[str], mutual: csr_array
) -> None:
    leaf_properties = [
        {
            "offset": model.offsets.item(at),
            "network_scale": model.network_scales.item(at),
            **stored.style_properties(None if model.style_weights is None else model.style_weights[at]),
        }
        for at in range(len(leaves))
    ]
    stored.set_leaves(store, leaves, leaf_properties, model.centroids, model.words, features.vocabulary)
    voices = []
    for row in range(len(features.ids)):
        leads, scores = stored.row_of(model.leads, row)
        priority = None if model.priorities is None else model.priorities.item(row)
        voices.append(
            {"leads": leads, "lead_scores": scores, "affinity": model.affinities.item(row), "priority": priority}
        )
    stored.set_neighbours(store, features.ids, features.ids, model.links, mutual, voices)
    calibration = model.calibration
    set_properties(
        store,
        multi_label=model.multi_label,
        bias=float(calibration.bias),
        share_weight=float(calibration.share),
        affinity_weight=float(calibration.affinity),
        nearby_weight=float(calibration.nearby),
        affinity_network=float(calibration.network),
        fit_affinity=float(calibration.fit_affinity),
        fit_nearby=float(calibration.fit_nearby),
        remote_weight=float(calibration.remote),
        remote_below=float(calibration.remote_below),
        min_confidence=fit.MIN_CONFIDENCE,
        misfit=fit.MISFIT,
        misfit_slope=fit.MISFIT_SLOPE,
        label_vote=fit.LABEL_VOTE,
        label_reach=fit.LABEL_REACH,
        **DECISION_RULES,
    )


def link_late_arrivals(workspace: Workspace, state: State, ids: Sequence[str], features: Features) -> None:
    """Links documents that came after the last fit to their nearest among `features`, which holds them too."""
    if ids:
        terms = weigh_terms(features.counts, features.weights)
        similarities = nearest(terms, features.embeddings, [features.row[name] for name in ids])
        store_links(workspace, state, ids, features.ids, similarities)


def store_links(
    workspace: Workspace, state: State, ids: Sequence[str], others: Sequence[str], similarities: csr_array
) -> None:
    """Gives documents that the model was not fitted on what it needs of them."""
    stored.set_neighbours(workspace.store, ids, others, link_weights(similarities, state.link_count), similarities)
    if state.uses_style and (style_vectors := styles.style_vectors(workspace, state, ids)) is not None:
        stored.set_styles(workspace.store, ids, style_vectors)
