"""Decisions on labelled documents, made without sight of the labels, and how right they are."""

from collections.abc import Sequence
from dataclasses import replace

from semgraph.categorize import trial
from semgraph.categorize.access import changing_or_creating, read_whole
from semgraph.categorize.answers import answers, require_documents
from semgraph.categorize.filing import prepare, submit
from semgraph.categorize.settings import Choices
from semgraph.categorize.teaching import judge
from semgraph.categorize.workspace import Workspace
from semgraph.decisions import Decision
from semgraph.errors import InputError
from semgraph.evaluation.outcomes import Outcome
from semgraph.evaluation.report import Report, evaluate
from semgraph.inputs.taxonomy import taxonomy_from_labels
from semgraph.progress import note
from semgraph.records import Document
from semgraph.spool import spooled_documents
from semgraph.store.documents import Policy, known_documents, read_documents
from semgraph.store.judgements import Judgement, standing_judgements
from semgraph.store.libraries import delete_library, read_state
from semgraph.store.library_store import LibraryStore
from semgraph.taxonomy import Taxonomy

#: Always marked as being dropped, so it is never listed, and one left by a killed run is cleared by the next.
SCRATCH_LIBRARY = "(evaluation)"


def examine(
    workspace: Workspace, documents: Sequence[Document], taxonomy: Taxonomy | None, choices: Choices, policy: Policy
) -> Report:
    """Measures the library as it stands. With a taxonomy, other settings or no library, measures a fresh one."""
    if not any(document.labels for document in documents):
        raise InputError('No document has a label. Give each a "labels" list.')
    state = read_state(workspace.store)
    documents = _with_stored_text(workspace, documents)
    if state and not state.dropping and taxonomy is None:
        taxonomy = read_whole(workspace, workspace.taxonomy)
        is_as_stored = all(given in (None, getattr(state.settings, name)) for name, given in vars(choices).items())
        if taxonomy.categories and is_as_stored:
            return _examine_library(workspace, documents, taxonomy, policy)
    if not (taxonomy and taxonomy.categories):
        taxonomy = taxonomy_from_labels(label for document in documents for label in document.labels)
        note("The categories are the labels' names. --taxonomy gives your own.")
    gold = _gold(documents, taxonomy)
    note("Categorizing in a temporary library, with no labels.")
    decisions = _decide_afresh(workspace, spooled_documents(map(_blind, documents)), taxonomy, choices, policy)
    outcomes = [
        _outcome(known, decision, taxonomy, policy.multi_label) for known, decision in zip(gold, decisions, strict=True)
    ]
    return evaluate([outcome for outcome in outcomes if outcome.gold], taxonomy)


def _examine_library(workspace: Workspace, given: Sequence[Document], taxonomy: Taxonomy, policy: Policy) -> Report:
    store, labelled = workspace.store, sum(bool(document.labels) for document in given)
    taught = {known.hash for known in known_documents(store, list(standing_judgements(store))).values()}
    documents = spooled_documents(document for document in given if document.labels and document.hash not in taught)
    if not documents:
        raise InputError(
            f'Library "{store.name}" was given the labels of all these documents, so they cannot test it. '
            "Evaluate on others, or give --taxonomy to measure without any labels."
        )
    if left_out := labelled - len(documents):
        note(f"{left_out:,} of {labelled:,} documents are left out: the library was given their labels.")
    gold = _gold(documents, taxonomy)
    known = known_documents(store, [document.id for document in documents])

    def is_decided(document: Document) -> bool:
        stored = known.get(document.id)
        return stored is not None and stored.hash == document.hash and policy in (Policy(), stored.policy)

    stored_ids = [document.id for document in documents if is_decided(document)]
    others = spooled_documents(_blind(document) for document in documents if not is_decided(document))
    note(f'Library "{store.name}": {len(stored_ids):,} stored decisions, and {len(others):,} made now and not kept.')
    decisions = read_whole(workspace, lambda _: answers(store, taxonomy, stored_ids))
    decisions += trial.suggest(workspace, others, policy) if others else []
    by_id = {decision.id: decision for decision in decisions}
    multi_label = policy.multi_label or any(known[name].policy.multi_label for name in stored_ids)
    pairs = zip(gold, documents, strict=True)
    return evaluate(
        [_outcome(labels, by_id[document.id], taxonomy, multi_label) for labels, document in pairs], taxonomy
    )


def _decide_afresh(
    workspace: Workspace, documents: Sequence[Document], taxonomy: Taxonomy, choices: Choices, policy: Policy
) -> list[Decision]:
    scratch = Workspace(LibraryStore(workspace.store.database, SCRATCH_LIBRARY), workspace.workers)
    with changing_or_creating(scratch) as existing:
        if existing:
            raise InputError(
                f'The name "{SCRATCH_LIBRARY}" is needed for a temporary library. Drop the one that has it.'
            )
        submission = prepare(scratch, None, documents, taxonomy, choices)
        state = replace(submission.state, dropping=True)
        try:
            submit(scratch, replace(submission, state=state), policy)
            return answers(scratch.store, taxonomy, [document.id for document in documents])
        finally:
            if stored := read_state(scratch.store):
                delete_library(scratch.store, stored)


def _with_stored_text(workspace: Workspace, documents: Sequence[Document]) -> Sequence[Document]:
    """A record with an id and no text stands for the stored document; with none stored, among texts, it is empty."""
    ids = [document.id for document in documents if document.is_reference]
    if len(ids) == len(documents):
        require_documents(workspace.store, ids)
    texts = {stored.id: stored.text for stored in read_documents(workspace.store, ids)}
    if not texts:
        return documents
    return spooled_documents(replace(each, text=texts[each.id]) if each.id in texts else each for each in documents)


def _blind(document: Document) -> Document:
    return Document(document.id, document.text, problem=document.problem, origin=document.origin)


def _gold(documents: Sequence[Document], taxonomy: Taxonomy) -> list[frozenset[str]]:
    return [frozenset(judge(taxonomy, document, Judgement()).confirmed) for document in documents]


def _outcome(gold: frozenset[str], decision: Decision, taxonomy: Taxonomy, multi_label: bool) -> Outcome:
    best_guess, category = (label and taxonomy.find(label).id for label in (decision.best_guess, decision.category))
    categories = frozenset(taxonomy.find(label).id for label in decision.categories) if multi_label else None
    return Outcome(gold, best_guess, category, decision.confidence, categories)
