"""The user's judgements: one correction, a file of labels, and taking either back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from semgraph.categorize.access import changing, changing_or_creating, next_tick, publish
from semgraph.categorize.answers import Watch, answers, require_documents
from semgraph.categorize.filing import prepare, submit
from semgraph.categorize.scoring import score_and_decide
from semgraph.categorize.settings import Choices
from semgraph.categorize.workspace import Workspace
from semgraph.decisions import Change, Move
from semgraph.errors import InputError, NotFoundError
from semgraph.records import Document
from semgraph.spool import spooled_documents
from semgraph.store.categories import write_taxonomy
from semgraph.store.documents import document_ids
from semgraph.store.judgements import (
    Judgement,
    Step,
    last_step,
    restore_scores,
    retract_step,
    standing_judgements,
    take_step,
    unconfirmed_neighbours,
    unpack_taxonomy,
)
from semgraph.store.libraries import Run, State, write_state
from semgraph.store.library_store import LibraryStore
from semgraph.store.scores import decide_documents
from semgraph.taxonomy import Taxonomy


@dataclass(frozen=True)
class Lesson:
    """What `learn` did."""

    summary: str
    moves: list[Move]
    #: Labelled documents in the library, and how many of their labels are new.
    labelled: int
    new_labels: int
    step: int | None = None
    #: Cross-validated scores from 0 to 1, from names alone and with the labels; None with too few labels.
    measure: str | None = None
    before: float | None = None
    after: float | None = None


def judge(taxonomy: Taxonomy, document: Document, earlier: Judgement) -> Judgement:
    """What stands after the document's labels are added to the earlier ones, which give way where they disagree."""
    place = document.origin or f'Document "{document.id}"'
    try:
        confirmed = [taxonomy.find(label).id for label in document.labels]
        rejected = [taxonomy.find(label).id for label in document.not_labels]
    except NotFoundError as error:
        raise NotFoundError(f"{place}: {error}") from None
    implied = set().union(*map(taxonomy.lineage, confirmed))
    if both := implied.intersection(rejected):
        raise InputError(f'{place} is marked both as in "{taxonomy.label(min(both))}" and as not in it.')
    confirmed = confirmed or [each for each in earlier.confirmed if taxonomy.lineage(each).isdisjoint(rejected)]
    rejected = [each for each in earlier.rejected if each not in implied] + rejected
    return Judgement(tuple(dict.fromkeys(confirmed)), tuple(dict.fromkeys(rejected)))


def correct(workspace: Workspace, labelled: Sequence[Document]) -> Change:
    """One step and one transaction. The labels reach similar documents through their links, with no new fit."""
    with changing(workspace) as before:
        return _correct(workspace, before, labelled)


def accept(workspace: Workspace, ids: Sequence[str]) -> Change:
    """Confirms documents where they are filed or, if they are left for review, in their best guess."""
    with changing(workspace) as before:
        labelled = []
        for decision in answers(workspace.store, workspace.taxonomy(before), ids):
            if decision.best_guess is None:
                raise InputError(f'Document "{decision.id}" has no suggestion to accept: {decision.reason}.')
            labelled.append(Document(decision.id, "", labels=decision.categories or (decision.best_guess,)))
        return _correct(workspace, before, labelled)


def _correct(workspace: Workspace, before: State, labelled: Sequence[Document]) -> Change:
    taxonomy, ids = workspace.taxonomy(before), list(dict.fromkeys(document.id for document in labelled))
    known = require_documents(workspace.store, ids)
    judgements = {document.id: judge(taxonomy, document, known[document.id].judgement) for document in labelled}
    if all(judgement == known[name].judgement for name, judgement in judgements.items()):
        return Change("Nothing to change: the library knows that already", [])
    state = next_tick(replace(before, judged=before.clock + 1))
    subject = f'"{ids[0]}"' if len(ids) == 1 else f"{len(ids):,} documents"
    step = Step(state.clock, "correction", f"the correction of {subject}")

    def change(store: LibraryStore) -> list[Move]:
        write_state(store, state)
        take_step(store, step, judgements)
        similar = [name for name in unconfirmed_neighbours(store, ids) if name not in judgements]
        watch = Watch(store, taxonomy, similar)
        score_and_decide(store, ids + similar, state.clock, step.number)
        return watch.moves()

    verdict = _verdict(taxonomy, judgements[ids[0]]) if len(ids) == 1 else "are confirmed"
    return Change(f"{subject} {verdict}", workspace.store.transact(change), step.number)


def _verdict(taxonomy: Taxonomy, judgement: Judgement) -> str:
    if judgement.confirmed:
        return "is confirmed in " + ", ".join(map(taxonomy.label, judgement.confirmed))
    return "is not in " + ", ".join(map(taxonomy.label, judgement.rejected))


def learn(
    workspace: Workspace, documents: Sequence[Document], taxonomy: Taxonomy | None, choices: Choices, *, update: bool
) -> Lesson:
    """A document with no text stands for the stored one with its id."""
    from semgraph.inputs.taxonomy import taxonomy_from_labels

    store = workspace.store
    labelled = [replace(each, text="", fields={}) for each in documents if each.labels or each.not_labels]
    references = {each.id for each in documents if each.is_reference and (each.labels or each.not_labels)}
    given = spooled_documents(each for each in documents if each.id not in references) if references else documents
    with changing_or_creating(workspace) as before:
        if taxonomy is None and not (before and workspace.taxonomy(before).categories):
            if not labelled:
                raise InputError(f'Nothing to learn from: library "{store.name}" has no categories and no labels.')
            taxonomy = taxonomy_from_labels(label for each in labelled for label in each.labels + each.not_labels)
        submission = prepare(workspace, before, given, taxonomy, choices, update=update)
        known = submission.intake.known | require_documents(store, sorted(references))
        earlier = {name: each.judgement for name, each in known.items()} | submission.plan.judgements
        judgements: dict[str, Judgement] = {}
        for document in labelled:
            judgement = judge(submission.plan.taxonomy, document, earlier.get(document.id, Judgement()))
            if judgement != earlier.get(document.id):
                judgements[document.id] = judgement

        standing = len(standing_judgements(store).keys() | judgements.keys())
        is_news = judgements or submission.intake.changed or submission.taxonomy_changes or submission.settings_change
        if before and not is_news and before.judged <= before.fitted:
            cause = "the library has learned all these labels already" if standing else "no document has a label"
            return Lesson(f"Nothing to learn from: {cause}", [], standing, 0)
        watched = [name for name in document_ids(store) if name not in judgements]
        watch = Watch(store, submission.old_taxonomy, watched)
        step = Step(submission.state.clock, "learning", f"learning from {len(judgements):,} new labels")
        state = submit(workspace, submission, step=step, judgements=judgements)
        summary = f"Learned from {standing:,} labelled document{'s' * (standing != 1)} ({len(judgements):,} new)"
        if state.settings.method == "paper":
            summary = f"Confirmed {len(judgements):,} labels. The paper's method learns only from --pairs"
        elif not state.measure:
            summary += ", too few to cross-validate"
        moves, validation = watch.moves(submission.plan.taxonomy), (state.measure, state.unlabelled, state.labelled)
        return Lesson(summary, moves, standing, len(judgements), step.number, *validation)


def undo(workspace: Workspace, expected: int | None) -> Change:
    with changing(workspace) as before:
        store, old_taxonomy = workspace.store, workspace.taxonomy(before)
        step = last_step(store)
        if step is None:
            raise InputError(f'Library "{store.name}" has no correction, learning or change of taxonomy to undo.')
        if expected not in (None, step.number):
            raise InputError(f"Nothing was undone: the library's last step is now {step.summary}.")
        taxonomy = old_taxonomy if step.taxonomy_before is None else unpack_taxonomy(step.taxonomy_before)
        state = next_tick(replace(before, judged=before.clock + 1))
        # Whatever was decided from the step on was decided in its light.
        affected = document_ids(store, decided_after=step.number - 1)
        if before.fitted < step.number:
            moves = store.transact(lambda transaction: _undo_in_place(transaction, state, step, taxonomy, affected))
            return Change(f"Took back {step.summary}", moves)

        removed = set(document_ids(store, brought_by=step.number))
        staying = [name for name in (document_ids(store) if step.taxonomy_before else affected) if name not in removed]
        watch = Watch(store, old_taxonomy, staying)
        seed = step.taxonomy_before is not None

        def change(transaction: LibraryStore) -> None:
            if seed:
                write_taxonomy(transaction, taxonomy)
            retract_step(transaction, step)

        spread = seed or step.kind == "network"
        run = Run(pending=staying, removed=sorted(removed), seed=seed, spread=spread, fit=True, undoes=step.number)
        publish(workspace, state, run, change)
        return Change(f"Took back {step.summary}", watch.moves(taxonomy))


def _undo_in_place(
    store: LibraryStore, state: State, step: Step, taxonomy: Taxonomy, affected: list[str]
) -> list[Move]:
    """For a step that the model has not been fitted on."""
    watch = Watch(store, taxonomy, dict.fromkeys(affected))
    write_state(store, state)
    judged = retract_step(store, step)
    restored = set(restore_scores(store, step.number))
    score_and_decide(store, [name for name in affected if name not in restored], state.clock)
    decide_documents(store, restored.union(judged))
    return watch.moves()
