"""What the API takes, and those of its answers that are not `Library`'s own types."""

from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from semgraph.categorize.explain import Candidate
from semgraph.content_ids import content_id
from semgraph.decisions import Decision
from semgraph.inputs.limits import MAX_ID_CHARACTERS
from semgraph.inputs.values import clean_text
from semgraph.records import Document
from semgraph.store.libraries import LibrarySummary

#: Documents in one request, and rows in one page.
MAX_BATCH = 1000

Text = Annotated[str, BeforeValidator(lambda value: clean_text(value) if isinstance(value, str) else value)]
DocumentId = Annotated[str, Field(min_length=1, max_length=MAX_ID_CHARACTERS, examples=["cup-final.txt"])]
CategoryName = Annotated[str, Field(min_length=1, description="A path joined by /, a unique name or an id.")]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class OneText(Body):
    text: Text = Field(examples=["The goalkeeper saved a penalty."])


class NewDocument(OneText):
    id: DocumentId | None = None
    """By default it comes from the text."""
    fields: dict[str, Any] = {}
    """Anything else. It comes back with the decision."""

    def as_document(self) -> Document:
        return Document(self.id or content_id(self.text), self.text, fields=self.fields)


class Batch(Body):
    documents: list[NewDocument] = Field(min_length=1, max_length=MAX_BATCH)

    def as_documents(self) -> list[Document]:
        return [each.as_document() for each in self.documents]


class Filing(Body):
    min_confidence: float | None = Field(None, ge=0, le=1)
    """Leave a document below this for review. 0 always gives the best leaf."""
    multi_label: bool = False
    """File a document in every category that fits."""
    under: CategoryName | None = None
    """Choose only among the categories below this one."""

    def policy(self) -> dict[str, Any]:
        return self.model_dump(include=set(Filing.model_fields))


class TextToSuggest(Filing, OneText):
    pass


class BatchToSuggest(Filing, Batch):
    pass


class BatchToAdd(Filing, Batch):
    update: bool = False
    """A known id with other text is an edit. Without this or `batch`, it is refused and nothing is stored."""
    batch: str | None = Field(None, min_length=1, max_length=100)
    """Store ids as BATCH:id, apart from those of other inputs."""


class Correction(Body):
    id: DocumentId
    categories: list[CategoryName] = []
    """Where the document belongs."""
    rejected: list[CategoryName] = []
    """Where it does not."""


class Acceptance(Body):
    documents: dict[DocumentId, Annotated[list[CategoryName], Field(min_length=1)]] = Field(
        min_length=1, max_length=MAX_BATCH, examples=[{"cup-final.txt": ["Sport/Soccer"]}]
    )
    """Each document's id, with its categories."""


class Undoing(Body):
    step: int | None = Field(None, ge=0, lt=2**53, strict=False)
    """The `step` of the change to take back. If another change has followed it, nothing is taken back."""


Order = Literal["useful", "arrival"]


@dataclass(frozen=True)
class Libraries:
    libraries: list[LibrarySummary]
    default: str | None


@dataclass(frozen=True)
class Decisions:
    """One for each document given, in order."""

    decisions: list[Decision]


@dataclass(frozen=True)
class Listed:
    decision: Decision
    excerpt: str


@dataclass(frozen=True)
class Match(Listed):
    """`words` are the document's own words that the search reached."""

    score: float
    words: list[str]


Row = TypeVar("Row", bound=Listed)


class Page(BaseModel, Generic[Row]):
    documents: list[Row]
    more: bool


@dataclass(frozen=True)
class CategoryEntry:
    id: str
    category: str
    name: str
    parents: tuple[str, ...]
    description: str


@dataclass(frozen=True)
class Why:
    """A word's `spans` count Unicode code points of `text`, not UTF-16 units. `excerpts` are of similar documents."""

    decision: Decision
    text: str
    candidates: list[Candidate]
    outdated: bool
    excerpts: dict[str, str]
