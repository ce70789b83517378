"""`semgraph categorize` and `semgraph results`."""

from typing import Annotated

from typer import Argument, Option

from semgraph.cli import options
from semgraph.cli.opening import (
    announce,
    chosen_taxonomy,
    name_after,
    name_after_input,
    open_database,
    open_library,
    query_from,
)
from semgraph.errors import InputError
from semgraph.progress import note


def categorize(
    sources: Annotated[
        list[str] | None, Argument(metavar="DOCS...", help='Files or folders of documents; "-" for standard input.')
    ] = None,
    taxonomy: options.TaxonomyFile = None,
    category: options.CategoryNames = None,
    library: Annotated[
        str | None, Option("--library", "-l", metavar="NAME", help="By default, named after the input's path.")
    ] = None,
    method: options.Method = None,
    nlp: options.Nlp = None,
    encoder: options.EncoderName = None,
    min_confidence: options.MinConfidence = None,
    multi_label: options.MultiLabel = False,
    top: options.Top = None,
    under: Annotated[
        str | None, Option(metavar="PATH", help="Choose only among the categories below this one.")
    ] = None,
    update: options.Update = False,
    batch: options.Batch = None,
    from_cypher: Annotated[
        str | None, Option(metavar="QUERY", help="Take the documents from a query that returns id and text.")
    ] = None,
    id_column: options.IdColumn = None,
    text_columns: options.TextColumns = None,
    input_format: options.InputFormat = None,
    sheet: options.Sheet = None,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.WorkerCount = None,
    scheduler: options.Scheduler = None,
) -> None:
    """File documents into categories, with a confidence and a reason for each."""
    from semgraph.cli.reports import report_counts
    from semgraph.inputs.documents import as_documents, read_documents
    from semgraph.inputs.options import ReadOptions
    from semgraph.outputs import check_destination, result_row, write_results

    if bool(sources) == bool(from_cypher):
        raise InputError("Give the files or folders to categorize, or else --from-cypher QUERY.")
    inputs = [*(sources or ()), taxonomy]
    format = check_destination(format, output, inputs=inputs)
    categories = chosen_taxonomy(taxonomy, category)
    reading = ReadOptions(id_column, tuple(text_columns or ()), format=input_format, sheet=sheet)
    if from_cypher:
        with open_database() as database:
            from semgraph.store.user_queries import run_user_query

            documents = as_documents(run_user_query(database, query_from(from_cypher), {}, read_only=True), reading)
        if not documents:
            raise InputError("The query of --from-cypher returned no rows.")
        library = library or announce(name_after("query", ascii(from_cypher)))
    else:
        documents = read_documents(sources or (), reading)
        library = library or announce(name_after_input(sources or (), documents))
    with open_library(library, workers=workers, scheduler=scheduler) as opened:
        decisions = opened.categorize(
            documents,
            categories,
            method=method,
            nlp=nlp,
            encoder=encoder,
            min_confidence=min_confidence,
            multi_label=multi_label,
            under=under,
            update=update,
            batch=batch,
        )
    rows = (
        result_row(decision.as_row(multi_label=multi_label, top=top), decision.fields, document.text)
        for decision, document in zip(decisions, documents, strict=True)
    )
    write_results(rows, format, output, inputs=inputs)
    report_counts(decisions)


def results(
    library: options.LibraryName = None,
    review: Annotated[bool, Option("--review", help="Only those left for review, the most useful first.")] = False,
    category: Annotated[str | None, Option(metavar="PATH", help="Only those in or below this category.")] = None,
    status: Annotated[
        str | None, Option(metavar="filed|review|confirmed|unusable", help="Only those with this status.")
    ] = None,
    limit: Annotated[int | None, Option(metavar="N", min=1, help="At most this many.")] = None,
    top: options.Top = None,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """List a library's stored decisions."""
    from semgraph.outputs import check_destination, write_results

    format = check_destination(format, output)
    with open_library(library) as opened:
        rows = opened.result_rows(review=review, status=status, category=category, limit=limit, top=top)
    write_results(rows, format, output)
    if not rows:
        note("No document is left for review." if review else "No document matches.")
