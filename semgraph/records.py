"""What the user brings: documents, with any labels."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Document:
    id: str
    text: str
    #: Categories it belongs to, and ones it does not: each a path joined by "/", a unique name or an id.
    labels: tuple[str, ...] = ()
    not_labels: tuple[str, ...] = ()
    #: The record's other fields, as JSON values. They are stored and come back in the output.
    fields: dict[str, Any] = field(default_factory=dict)
    #: The absolute path, if the document is a whole file: new text under its id is then an edit.
    file: str | None = None
    #: Why it could not be read. Such a document has no text, and gets a row with this cause.
    problem: str | None = None
    #: Where it came from, for messages: "tickets.csv, line 12".
    origin: str = ""

    @cached_property
    def hash(self) -> str:
        return text_hash(self.text)

    @property
    def is_reference(self) -> bool:
        """Whether it has only an id, so that among labels it stands for the stored document."""
        return not (self.text or self.problem or self.file)
