"""What the user can say about how to read documents."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    #: Columns are found by their names unless given here (--id, --text, --label).
    id_column: str | None = None
    text_columns: tuple[str, ...] = ()
    label_column: str | None = None
    #: The subfolder that a file is in is its label (--folder-labels).
    folder_labels: bool = False
    #: Labels are expected: a label column is looked for under its usual names, and text may be missing.
    labelled: bool = False
    #: A file ending such as "csv", or "lines" for one document a line, in place of the file's own (--input-format).
    format: str | None = None
    #: The worksheet of an xlsx file (--sheet).
    sheet: str | None = None
