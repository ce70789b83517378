"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

LibraryName = Annotated[
    str | None, Option("--library", "-l", metavar="NAME", help="The library. Not needed if there is only one.")
]
Format = Annotated[
    str | None,
    Option("--format", metavar="table|csv|jsonl|xlsx", help="By default a table, or what the ending of -o says."),
]
Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file, not to stdout.")]
Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask first.")]

TaxonomyFile = Annotated[
    Path | None,
    Option("--taxonomy", "-t", metavar="FILE", help="The categories: JSON, YAML, an indented list, a table or SKOS."),
]
CategoryNames = Annotated[
    list[str] | None,
    Option("--category", "-c", metavar="NAME", help='A category, in place of a file. Repeat it; "Sport > Golf" nests.'),
]
Method = Annotated[
    str | None,
    Option(
        "--method",
        metavar="hybrid|graph|paper",
        help="hybrid (the default) is the most accurate; graph needs no encoder; paper is Bloom's. A library keeps it.",
    ),
]
Nlp = Annotated[str | None, Option("--nlp", metavar="none|pos|parser", help="How --method paper reads text.")]
EncoderName = Annotated[
    str | None, Option("--encoder", metavar="NAME", help="Another sentence encoder: its hub name, or its folder.")
]
MinConfidence = Annotated[
    float | None,
    Option("--min-confidence", metavar="0..1", help="Leave documents below this for review. 0 files every one."),
]
MultiLabel = Annotated[bool, Option("--multi-label", help="File a document in every category that fits.")]
Top = Annotated[int | None, Option("--top", metavar="K", min=1, max=10, help="Also give the K likeliest categories.")]

Update = Annotated[bool, Option("--update", help="A known id with other text is an edit of that document.")]
Batch = Annotated[
    str | None, Option("--batch", metavar="NAME", help="Store ids as NAME:id, apart from those of other inputs.")
]
IdColumn = Annotated[str | None, Option("--id", metavar="COLUMN", help="The column or field that holds the id.")]
TextColumns = Annotated[
    list[str] | None, Option("--text", metavar="COLUMN", help="A column or field that holds text. Repeat it to join.")
]
LabelColumn = Annotated[str | None, Option("--label", metavar="COLUMN", help="The column or field that holds labels.")]
FolderLabels = Annotated[bool, Option("--folder-labels", help="A file's subfolder is its label.")]
InputFormat = Annotated[
    str | None,
    Option("--input-format", metavar="ENDING", help='Read as this format, such as csv; "lines" for a document a line.'),
]
Sheet = Annotated[str | None, Option("--sheet", metavar="NAME", help="The worksheet of an xlsx file.")]

WorkerCount = Annotated[
    int | None, Option("--workers", metavar="N", min=1, help="Processes that analyse text. By default, one a core.")
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Analyse, encode and parse on this Dask cluster.")
]
