"""Which columns of a table hold the id, the text and the labels."""

from dataclasses import dataclass

from semgraph.errors import InputError
from semgraph.inputs.options import ReadOptions
from semgraph.inputs.tables import Table
from semgraph.inputs.values import as_typed, fold_header

# In each list the first name is the documented one, and wins over the rest.
ID_NAMES = (
    "id",
    "doc id",
    "document id",
    "docid",
    "identifier",
    "uuid",
    "key",
    "ref",
    "reference",
    "number",
    "no",
    "#",
)
TITLE_NAMES = ("title", "subject", "headline", "summary")
BODY_NAMES = (
    *("text", "body", "content", "contents", "message", "description", "abstract", "article", "document", "comment"),
    *("comments", "review", "feedback", "question", "query", "details", "narrative", "post", "transcript", "sentence"),
)
LABEL_NAMES = ("labels", "label", "category", "categories", "class", "topic", "topics", "tag", "tags", "intent")
NOT_LABEL_NAMES = ("not labels", "not label", "not category", "not categories")
KNOWN_NAMES = frozenset((*ID_NAMES, *TITLE_NAMES, *BODY_NAMES, *LABEL_NAMES, *NOT_LABEL_NAMES))
#: A column whose cells average this many words is prose, whatever its name.
PROSE_WORDS = 4
SAMPLE_RECORDS = 200
COLUMNS_LISTED = 30


@dataclass(frozen=True)
class Columns:
    #: Each role lists every spelling of its column, since JSON records may differ in letter case.
    id: tuple[str, ...]
    text: tuple[str, ...]
    label: tuple[str, ...]
    not_label: tuple[str, ...]

    def describe(self) -> str:
        roles = {"text": self.text, "ids": self.id, "labels": self.label, "negative labels": self.not_label}
        found = [f"{role} from {_quoted(names, ' + ')}" for role, names in roles.items() if names]
        return ", ".join(found) + ("" if self.id else ", ids made from the content (--id picks a column)")


def is_known_column(name: str, options: ReadOptions) -> bool:
    folded = fold_header(name)
    given = [
        fold_header(column) for column in (options.id_column, options.label_column, *options.text_columns) if column
    ]
    return folded in KNOWN_NAMES or folded in given or _ends_with(folded, ("id", "text"))


def choose_columns(table: Table, options: ReadOptions) -> Columns:
    if (
        table.is_grid
        and not any(is_known_column(name, options) for name in table.columns)
        and any(len(name.split()) >= PROSE_WORDS or name.isdigit() for name in table.columns)
    ):
        raise InputError(
            f"{table.name}: the first row looks like data, not a header: {_quoted(tuple(table.columns), ', '):.200}. "
            'Add a first line such as "id,text", or if it is the header, pick a column with --text NAME.'
        )
    finder = _Finder(table)
    label = finder.given(options.label_column, "--label")
    text = tuple(name for column in options.text_columns for name in finder.given(column, "--text"))
    id_ = finder.given(options.id_column, "--id") or finder.id()
    not_label = finder.usual(NOT_LABEL_NAMES, "--label")
    if not label:
        label = finder.usual(LABEL_NAMES if options.labelled else LABEL_NAMES[:1], "--label")
    if options.labelled and not (label or not_label or options.folder_labels):
        raise finder.error("no column is plainly the label", "--label")
    text = text or finder.text(may_guess=not (options.labelled and id_))
    if not text and not (options.labelled and id_):
        raise finder.error("no column is plainly the text", "--text")
    return Columns(id_, text, label, not_label)


class _Finder:
    """Hands out each column once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.all: dict[str, tuple[str, ...]] = {}
        for column in table.columns:
            self.all[fold_header(column)] = (*self.all.get(fold_header(column), ()), column)
        self.free = dict(self.all)

    def given(self, column: str | None, option: str) -> tuple[str, ...]:
        if column is None:
            return ()
        if (folded := fold_header(column)) not in self.all:
            raise self.error(f'there is no column "{column}"', option)
        self.free.pop(folded, None)
        return self.all[folded]

    def usual(self, names: tuple[str, ...], option: str) -> tuple[str, ...]:
        return self._only(names[:1] if names[0] in self.free else names, option)

    def id(self) -> tuple[str, ...]:
        if ID_NAMES[0] in self.free:
            return self.free.pop(ID_NAMES[0])
        # "Customer ID" is only an id if no two records share it.
        named = [name for name in self.free if name in ID_NAMES or _ends_with(name, ("id", "no", "number", "#"))]
        distinct = [name for name in named if self._is_distinct(name)]
        return self.free.pop(distinct[0]) if distinct else ()

    def text(self, may_guess: bool) -> tuple[str, ...]:
        titles = [column for name in TITLE_NAMES for column in self.free.pop(name, ())]
        body = self.usual(BODY_NAMES, "--text") or self._only(
            tuple(name for name in self.free if _ends_with(name, BODY_NAMES) and self._is_prose(name)), "--text"
        )
        if not body and (may_guess or titles):
            body = self._only(tuple(name for name in self.free if self._is_prose(name)), "--text")
        return (*titles, *body)

    def error(self, cause: str, option: str) -> InputError:
        columns = _quoted(tuple(column[:40] for column in self.table.columns[:COLUMNS_LISTED]), ", ")
        repeats = ", which may be repeated" if option == "--text" else ""
        return InputError(f"{self.table.name}: {cause}. The columns are {columns}. Pick with {option} NAME{repeats}.")

    def _only(self, names: tuple[str, ...], option: str) -> tuple[str, ...]:
        found = [name for name in names if name in self.free]
        if len(found) > 1:
            choices = _quoted(tuple(self.free[name][0] for name in found), " or ")
            raise self.error(f"the {option.removeprefix('--')} could be {choices}", option)
        return self.free.pop(found[0]) if found else ()

    def _is_distinct(self, name: str) -> bool:
        cells = [cell for record in self.table.records if (cell := as_typed(record.values.get(self.free[name][0])))]
        return len(set(cells)) == len(cells) and 2 * len(cells) > len(self.table.records)

    def _is_prose(self, name: str) -> bool:
        cells = [record.values.get(self.free[name][0]) for record in self.table.records[:SAMPLE_RECORDS]]
        words = [len(cell.split()) for cell in cells if isinstance(cell, str) and cell]
        return bool(words) and sum(words) / len(words) >= PROSE_WORDS


def _ends_with(folded: str, endings: tuple[str, ...]) -> bool:
    words = folded.split()
    return 1 < len(words) <= 3 and words[-1] in endings


def _quoted(names: tuple[str, ...], separator: str) -> str:
    return separator.join(f'"{name}"' for name in names)
