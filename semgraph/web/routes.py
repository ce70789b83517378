"""The REST API. Ids and names may hold "/", so they travel in the query or the body, never in the path."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from semgraph.categorize.explain import Explanation
from semgraph.categorize.teaching import Lesson
from semgraph.decisions import Change, Decision, Status, Summary
from semgraph.library import Library
from semgraph.outputs import result_row, write_results
from semgraph.outputs.results import EXCERPT, EXCERPT_CHARACTERS
from semgraph.scm.results import MapView, Neuron
from semgraph.search.results import MOST_RESULTS
from semgraph.text.sentence_attributes import ATTRIBUTES
from semgraph.web import bodies
from semgraph.web.bodies import MAX_BATCH, CategoryEntry, Decisions, Libraries, Listed, Match, Page, Why
from semgraph.web.shelf import Shelf

router = APIRouter()


async def _shelf(request: Request) -> Shelf:
    return request.app.state.shelf


def _library(
    shelf: Annotated[Shelf, Depends(_shelf)],
    library: Annotated[str | None, Query(description="Not needed if the server has a default, or only one.")] = None,
) -> Library:
    return shelf.get(library)


Opened = Annotated[Library, Depends(_library)]
WithStatus = Annotated[Status | None, Query(description="Only documents with this status.")]
InCategory = Annotated[str | None, Query(description="Only documents in this category or below it.")]
Limit = Annotated[int, Query(ge=1, le=MAX_BATCH)]


@router.get("/libraries")
def libraries(shelf: Annotated[Shelf, Depends(_shelf)]) -> Libraries:
    """Every library on the server."""
    return Libraries(shelf.all(), shelf.default)


@router.get("/categories")
def categories(library: Opened) -> list[CategoryEntry]:
    """The taxonomy, in its own order."""
    taxonomy = library.taxonomy()
    return [
        CategoryEntry(each.id, taxonomy.label(each.id), each.name, each.parents, each.description)
        for each in taxonomy.categories
    ]


@router.get("/summary")
def summary(library: Opened) -> Summary:
    """How many documents are in each category, and how many await review."""
    return library.summary()


@router.post("/suggest")
def suggest(library: Opened, body: bodies.TextToSuggest) -> Decision:
    """Where a text would go. Nothing is stored."""
    return library.suggest([body.text], **body.policy())[0]


@router.post("/suggest/batch")
def suggest_batch(library: Opened, body: bodies.BatchToSuggest) -> Decisions:
    """Where each document would go. Nothing is stored."""
    return Decisions(library.suggest(body.as_documents(), **body.policy()))


@router.post("/documents")
def add(library: Opened, body: bodies.BatchToAdd) -> Decisions:
    """Stores documents in a library and decides them. Sending the same ones again stores nothing twice."""
    return Decisions(library.categorize(body.as_documents(), update=body.update, batch=body.batch, **body.policy()))


@router.get("/documents")
def documents(
    library: Opened,
    status: WithStatus = None,
    category: InCategory = None,
    order: Annotated[
        bodies.Order, Query(description="useful: those most worth a review first. Its default status is review.")
    ] = "arrival",
    offset: Annotated[int, Query(ge=0, lt=2**31 - MAX_BATCH - 1)] = 0,
    limit: Limit = 50,
) -> Page[Listed]:
    """A page of stored decisions, each with the start of its text."""
    found = library.results(review=order == "useful", status=status, category=category, offset=offset, limit=limit + 1)
    excerpts = _excerpts(library, [each.id for each in found[:limit]])
    return Page(documents=[Listed(each, excerpts[each.id]) for each in found[:limit]], more=len(found) > limit)


@router.get("/search")
def search(
    library: Opened,
    text: Annotated[str, Query(min_length=1, examples=["football"])],
    having: Annotated[list[str] | None, Query(description="Attributes that the matching sentence must have.")] = None,
    without: Annotated[list[str] | None, Query(description="Attributes that it must not have.")] = None,
    offset: Annotated[int, Query(ge=0, lt=MOST_RESULTS - MAX_BATCH)] = 0,
    limit: Limit = 50,
) -> Page[Match]:
    """Documents about the text, best first, even those with no word in common with it."""
    found = library.search(text, having=having or (), without=without or (), limit=offset + limit + 1)[offset:]
    pairs = zip(library.results([each.id for each in found[:limit]]), found, strict=False)
    matches = [Match(decision, each.excerpt, each.score, each.words) for decision, each in pairs]
    return Page(documents=matches, more=len(found) > limit)


@router.get("/results.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
def results_csv(library: Opened, status: WithStatus = None, category: InCategory = None) -> Response:
    """The file that `semgraph results -o results.csv` writes."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "results.csv")
        write_results(library.result_rows(status=status, category=category), "csv", path)
        headers = {"Content-Disposition": f'attachment; filename="{path.name}"'}
        return Response(path.read_bytes(), media_type="text/csv", headers=headers)


@router.get("/explain")
def explain(library: Opened, document_id: Annotated[bodies.DocumentId, Query(alias="id")]) -> Why:
    """A stored document, with all the evidence for its best leaf and for the runner-up."""
    return _why(library, library.explain(document_id))


@router.post("/explain")
def explain_text(library: Opened, body: bodies.OneText) -> Why:
    """The same for a text. Nothing is stored."""
    return _why(library, library.explain_text(body.text))


@router.post("/correct")
def correct(library: Opened, body: bodies.Correction) -> Change:
    """Confirms a document's categories, or says which it is not in. Lists the similar documents that moved."""
    return library.correct(body.id, body.categories, rejected=body.rejected)


@router.post("/accept")
def accept(library: Opened, body: bodies.Acceptance) -> Change:
    """Confirms many documents, as one step."""
    return library.accept(body.documents)


@router.post("/learn")
def learn(library: Opened) -> Lesson:
    """Fits the model to all corrections so far, and decides every unconfirmed document again."""
    return library.learn()


@router.post("/undo")
def undo(library: Opened, body: bodies.Undoing) -> Change:
    """Takes back the last correction, learning step or change of taxonomy."""
    return library.undo(body.step)


@router.get("/attributes")
def attributes(library: Opened) -> dict[str, str]:
    """The sentence attributes that a search can ask for, and what each marks. A library without a map has none."""
    return ATTRIBUTES if library.scm.exists() else {}


@router.get("/map")
def sentence_map(library: Opened) -> MapView:
    """The Sentence Category Map. Each list has one value a neuron, at row * side + column."""
    return library.scm.view()


@router.get("/map/neuron")
def neuron(library: Opened, row: int, column: int) -> Neuron:
    """A neuron's traits and its most typical sentences."""
    return library.scm.neuron(row, column)


def _excerpts(library: Library, ids: list[str]) -> dict[str, str]:
    starts = library.documents(ids, characters=4 * EXCERPT_CHARACTERS)
    return {each.id: result_row({}, {}, each.text).get(EXCERPT, "") for each in starts}


def _why(library: Library, explanation: Explanation) -> Why:
    excerpts = _excerpts(library, [other.id for each in explanation.candidates for other in each.similar])
    return Why(explanation.decision, explanation.text, explanation.candidates, explanation.outdated, excerpts)
