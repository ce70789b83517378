"""`semgraph evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from semgraph.cli import options
from semgraph.cli.opening import chosen_taxonomy, collect_garbage_seldom, open_database

if TYPE_CHECKING:
    from semgraph.evaluation.report import Report

HEADINGS = {
    "categories": "By category",
    "confusions": "Commonest confusions",
    "calibration": "Calibration",
    "coverage": "Precision against coverage",
}


def evaluate(
    sources: Annotated[list[str], Argument(metavar="LABELLED...", help="Documents with their true categories.")],
    library: options.LibraryName = None,
    taxonomy: options.TaxonomyFile = None,
    category: options.CategoryNames = None,
    method: options.Method = None,
    nlp: options.Nlp = None,
    encoder: options.EncoderName = None,
    min_confidence: options.MinConfidence = None,
    multi_label: options.MultiLabel = False,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Also draw the figures, as .png, .svg or .pdf.")] = None,
    id_column: options.IdColumn = None,
    text_columns: options.TextColumns = None,
    label_column: options.LabelColumn = None,
    folder_labels: options.FolderLabels = False,
    input_format: options.InputFormat = None,
    sheet: options.Sheet = None,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.WorkerCount = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Measure a library against known labels, which it never sees.

    With a taxonomy or another method, or with no library, a temporary library is measured instead.
    """
    from semgraph.inputs.labels import read_labelled
    from semgraph.inputs.options import ReadOptions
    from semgraph.outputs import check_destination

    format = check_destination(format, output, inputs=[*sources, taxonomy])
    if plot:
        from semgraph.evaluation.plots import plot_report
        from semgraph.outputs.figures import check_picture

        check_picture(plot, [*sources, taxonomy])
    categories = chosen_taxonomy(taxonomy, category)
    reading = ReadOptions(id_column, tuple(text_columns or ()), label_column, folder_labels, True, input_format, sheet)
    documents = read_labelled(sources, reading)
    collect_garbage_seldom()
    with open_database() as database:
        from semgraph.categorize.access import no_such_library
        from semgraph.categorize.examine import SCRATCH_LIBRARY
        from semgraph.library import Library
        from semgraph.store.libraries import library_names

        stands_alone = (categories and any(document.text for document in documents)) or not library_names(database)
        name = library or (SCRATCH_LIBRARY if stands_alone else None)
        opened = Library(name, driver=database, workers=workers, scheduler=scheduler)
        if library and not opened.exists():
            raise no_such_library(opened.workspace.store)
        report = opened.evaluate(
            documents,
            categories,
            method=method,
            nlp=nlp,
            encoder=encoder,
            min_confidence=min_confidence,
            multi_label=multi_label,
        )
    _write_report(report, format, output)
    if plot:
        plot_report(report, plot)


def _write_report(report: "Report", format: str, output: Path | None) -> None:
    from semgraph.evaluation.tables import report_tables
    from semgraph.outputs import write_rows, write_tables

    tables = report_tables(report)
    if format != "table":
        write_rows(({"part": part} | row for part, rows in tables.items() for row in rows), format, output)
        return
    [summary] = tables.pop("summary")
    figures = [{"measure": name, "value": value} for name, value in summary.items()]
    write_tables({"Summary": figures} | {HEADINGS[part]: rows for part, rows in tables.items() if rows}, output)
