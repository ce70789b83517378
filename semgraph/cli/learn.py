"""`semgraph correct`, `learn` and `undo`."""

from typing import Annotated

from typer import Argument, Option

from semgraph.cli import options
from semgraph.cli.opening import chosen_taxonomy, name_after_input, open_library
from semgraph.cli.pairs import Cycles, PairsFile, learn_pairs
from semgraph.errors import InputError
from semgraph.progress import note


def correct(
    document_id: Annotated[str, Argument(metavar="ID", help="A stored document.")],
    categories: Annotated[list[str] | None, Argument(metavar="CATEGORY...", help="Where it belongs.")] = None,
    rejected: Annotated[list[str] | None, Option("--not", metavar="CATEGORY", help="Where it does not.")] = None,
    library: options.LibraryName = None,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Confirm a document's category, and list the similar documents whose suggestion that changed."""
    from semgraph.cli.reports import report_moves
    from semgraph.outputs import check_destination

    format = check_destination(format, output)
    with open_library(library) as opened:
        change = opened.correct(document_id, categories or (), rejected=rejected or ())
    report_moves(change.summary, change.moves, format, output)


def learn(
    sources: Annotated[
        list[str] | None,
        Argument(metavar="LABELLED...", help="Labelled documents, or reviewed results. Without any, the corrections."),
    ] = None,
    library: options.LibraryName = None,
    pairs: PairsFile = None,
    cycles: Cycles = None,
    taxonomy: options.TaxonomyFile = None,
    category: options.CategoryNames = None,
    method: options.Method = None,
    encoder: options.EncoderName = None,
    update: options.Update = False,
    batch: options.Batch = None,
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
    """Learn from labels or from pairs, and decide the unconfirmed documents again."""
    from semgraph.cli.reports import report_moves
    from semgraph.inputs.labels import read_labelled
    from semgraph.inputs.options import ReadOptions
    from semgraph.outputs import check_destination

    if pairs:
        if sources or taxonomy or category or method or encoder:
            raise InputError(
                "--pairs trains an existing library. Give labels, a taxonomy or a method in another command."
            )
        files = {"input_format": input_format, "sheet": sheet, "format": format}
        learn_pairs(pairs, cycles, library=library, output=output, workers=workers, scheduler=scheduler, **files)
        return
    if cycles:
        raise InputError("--cycles goes with --pairs.")
    format = check_destination(format, output, inputs=[*(sources or ()), taxonomy])
    categories = chosen_taxonomy(taxonomy, category)
    reading = ReadOptions(id_column, tuple(text_columns or ()), label_column, folder_labels, True, input_format, sheet)
    documents = read_labelled(sources, reading) if sources else []
    new_name = name_after_input(sources, documents) if sources else None
    with open_library(library, or_new=new_name, workers=workers, scheduler=scheduler) as opened:
        lesson = opened.learn(documents, categories, method=method, encoder=encoder, update=update, batch=batch)
    report_moves(lesson.summary, lesson.moves, format, output)
    if lesson.measure:
        note(f"Cross-validated {lesson.measure}: {lesson.before:.1%} without the labels, {lesson.after:.1%} with them.")


def undo(library: options.LibraryName = None, format: options.Format = None, output: options.Output = None) -> None:
    """Take back the last correction, learning step or change of taxonomy."""
    from semgraph.cli.reports import report_moves
    from semgraph.outputs import check_destination

    format = check_destination(format, output)
    with open_library(library) as opened:
        change = opened.undo()
    report_moves(change.summary, change.moves, format, output)
