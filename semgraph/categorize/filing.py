"""The changes that decide documents: adding, refreshing and removing them, and replacing the taxonomy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from semgraph.categorize.access import changing, changing_or_creating, next_tick, publish
from semgraph.categorize.answers import Watch, answers, require_documents
from semgraph.categorize.intake import Intake, plan_intake, stage_intake
from semgraph.categorize.settings import Choices, resolve_settings
from semgraph.categorize.taxonomy_edit import CategoryEdit, TaxonomyPlan, plan_taxonomy
from semgraph.categorize.workspace import Workspace
from semgraph.decisions import Change, Decision, Move
from semgraph.errors import InputError
from semgraph.progress import note
from semgraph.records import Document
from semgraph.store.categories import write_taxonomy
from semgraph.store.documents import Policy, document_ids, publish_documents, set_document_properties
from semgraph.store.judgements import Judgement, Step, pack_taxonomy, standing_judgements, take_step
from semgraph.store.libraries import Run, State
from semgraph.store.library_store import LibraryStore
from semgraph.taxonomy import Taxonomy

# The model is fitted again once this share of the library has changed. So over time a new document costs a
# fixed multiple of its own work, however large the library is.
REFIT_DRIFT = 0.2


@dataclass(frozen=True)
class TaxonomyChange:
    edits: list[CategoryEdit]
    #: Empty in a preview.
    moves: list[Move]
    applied: bool


@dataclass(frozen=True)
class Submission:
    """Documents, a taxonomy and judgements, checked against a library and ready to be published together."""

    before: State | None
    state: State
    intake: Intake
    old_taxonomy: Taxonomy
    plan: TaxonomyPlan

    @property
    def taxonomy_changes(self) -> bool:
        return self.plan.taxonomy != self.old_taxonomy

    @property
    def settings_change(self) -> bool:
        return self.before is not None and self.before.settings != self.state.settings


def prepare(
    workspace: Workspace,
    before: State | None,
    documents: Sequence[Document] = (),
    taxonomy: Taxonomy | None = None,
    choices: Choices | None = None,
    *,
    update: bool = False,
    mapping: Mapping[str, str] | None = None,
) -> Submission:
    """Stores nothing."""
    old = workspace.taxonomy(before) if before else Taxonomy(())
    plan = TaxonomyPlan(old, [], {})
    if taxonomy is not None and (taxonomy != old or mapping):
        plan = plan_taxonomy(old, taxonomy, standing_judgements(workspace.store), mapping or {})
    intake = plan_intake(workspace, before, documents, update)
    settings = resolve_settings(before.settings if before else None, choices or Choices(), plan.taxonomy)
    state = next_tick(replace(before, settings=settings) if before else State(settings))
    return Submission(before, state, intake, old, plan)


def submit(
    workspace: Workspace,
    submission: Submission,
    policy: Policy | None = None,
    *,
    step: Step | None = None,
    judgements: Mapping[str, Judgement] | None = None,
    refresh: bool = False,
) -> State:
    """Publishes a submission and decides what it affects. A step's `judgements` are learned from at once."""
    store, before, intake = workspace.store, submission.before, submission.intake
    submission.plan.check_labels()
    learns = judgements is not None
    judgements = submission.plan.judgements | dict(judgements or {})
    if submission.taxonomy_changes and (step or submission.old_taxonomy.categories):
        step = step or Step(submission.state.clock, "taxonomy", "the change of taxonomy")
        step = replace(step, taxonomy_before=pack_taxonomy(submission.old_taxonomy))
    if submission.settings_change:
        note("The method, analyser or encoder has changed, so all documents are read and decided again.")
    if workspace.workers.scheduler:  # A cluster that does not answer should stop the command before it stores anything.
        list(workspace.workers.map(len, [""]))
    staged = stage_intake(workspace, submission.state, intake, policy, step.number if step and learns else None)
    seed = before is None or submission.taxonomy_changes or submission.settings_change
    if before and not (staged or seed or learns or refresh):
        return before

    everything = seed or learns or refresh
    stored = [intake.renames.get(name, name) for name in document_ids(store)] if before and everything else []
    renamed = list(intake.renames.values())
    changed = (stored if submission.settings_change else renamed) + intake.changed
    drift = submission.state.drift + len(changed)
    state = replace(
        submission.state,
        drift=drift,
        next_position=submission.state.next_position + len(intake.new),
        judged=submission.state.clock if judgements else submission.state.judged,
    )
    run = Run(
        changed=list(dict.fromkeys(changed)),
        pending=list(dict.fromkeys(stored + intake.to_decide(policy))),
        removed=list(intake.renames),
        seed=seed,
        spread=seed or refresh,
        fit=everything or (bool(changed) and drift >= REFIT_DRIFT * state.fitted_size),
        step=step.number if step else None,
    )

    def change(transaction: LibraryStore) -> None:
        if submission.taxonomy_changes:
            write_taxonomy(transaction, submission.plan.taxonomy)
        publish_documents(transaction, state.clock, intake.renames)
        if before and before.settings.encoder_version != state.settings.encoder_version:
            set_document_properties(transaction, stored, embedding=None)
        if step:
            take_step(transaction, step, judgements)

    return publish(workspace, state, run, change)


def categorize(
    workspace: Workspace,
    documents: Sequence[Document],
    taxonomy: Taxonomy | None,
    choices: Choices,
    policy: Policy,
    *,
    update: bool,
) -> list[Decision]:
    """`policy.under` is a path here."""
    with changing_or_creating(workspace) as before:
        if taxonomy is None and not (before and workspace.taxonomy(before).categories):
            raise InputError(
                f'Library "{workspace.store.name}" has no categories yet. Give --taxonomy FILE or --category NAME.'
            )
        submission = prepare(workspace, before, documents, taxonomy, choices, update=update)
        if submission.taxonomy_changes and submission.old_taxonomy.categories:
            submission.plan.check_labels()
            note("The taxonomy has changed, so all unconfirmed documents are decided again. `semgraph undo` goes back.")
        taxonomy = submission.plan.taxonomy
        submit(workspace, submission, scope_policy(policy, taxonomy))
        decided = answers(workspace.store, taxonomy, [document.id for document in documents])
    return [
        replace(decision, fields=document.fields)
        if document.id not in submission.intake.unreadable or decision.status == "confirmed"
        else Decision(document.id, None, 0.0, "unusable", None, f"{document.problem}; its earlier text is kept")
        for document, decision in zip(documents, decided, strict=True)
    ]


def scope_policy(policy: Policy, taxonomy: Taxonomy) -> Policy:
    """Turns the path in `under` into an id."""
    return replace(policy, under=taxonomy.find(policy.under).id) if policy.under else policy


def add(workspace: Workspace, documents: Sequence[Document], choices: Choices, *, update: bool) -> None:
    with changing_or_creating(workspace) as before:
        submit(workspace, prepare(workspace, before, documents, None, choices, update=update))


def refresh(workspace: Workspace) -> Change:
    with changing(workspace) as before:
        watch = Watch(workspace.store, workspace.taxonomy(before), document_ids(workspace.store))
        submit(workspace, prepare(workspace, before), refresh=True)
        return Change("Decided all unconfirmed documents again", watch.moves())


def remove(workspace: Workspace, ids: Sequence[str]) -> None:
    with changing(workspace) as before:
        removed = list(require_documents(workspace.store, ids))
        state = next_tick(replace(before, drift=before.drift + len(removed)))
        publish(workspace, state, Run(removed=removed), lambda _: None)


def apply_taxonomy(
    workspace: Workspace, taxonomy: Taxonomy, mapping: Mapping[str, str], preview: bool
) -> TaxonomyChange:
    with changing(workspace) as before:
        submission = prepare(workspace, before, taxonomy=taxonomy, mapping=mapping)
        if preview or not submission.taxonomy_changes:
            return TaxonomyChange(submission.plan.edits, [], applied=False)
        watch = Watch(workspace.store, submission.old_taxonomy, document_ids(workspace.store))
        submit(workspace, submission, step=Step(submission.state.clock, "taxonomy", "the change of taxonomy"))
        return TaxonomyChange(submission.plan.edits, watch.moves(submission.plan.taxonomy), applied=True)
