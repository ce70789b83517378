"""`semgraph scm` and `semgraph vectors`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from semgraph.cli import options
from semgraph.cli.opening import announce, name_after_input, open_library
from semgraph.cli.search import Limit
from semgraph.progress import note

app = Typer(help="The Sentence Category Map, which sorts sentences by how they are written.", no_args_is_help=True)

Seed = Annotated[int, Option(metavar="N", min=0, help="The same seed gives the same result.")]


@app.command()
def train(
    sources: Annotated[list[str] | None, Argument(metavar="DOCS...", help="Documents to add first.")] = None,
    library: Annotated[
        str | None,
        Option("--library", "-l", metavar="NAME", help="By default the one named after DOCS, or else the only one."),
    ] = None,
    parser: Annotated[
        str | None, Option(metavar="spacy|link-grammar", help="Whose links are counted. A library keeps it.")
    ] = None,
    side: Annotated[int, Option(metavar="N", help="The map has N x N neurons.")] = 20,
    training: Annotated[str, Option(metavar="batch|online", help="online is the paper's rule, and slower.")] = "batch",
    raw_counts: Annotated[bool, Option("--raw-counts", help="Train on unscaled counts, as the paper does.")] = False,
    seed: Seed = 0,
    method: options.Method = None,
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
    """Parse the library's documents into sentences, and train its map. Later documents are placed on it."""
    from semgraph.inputs.documents import read_documents
    from semgraph.inputs.options import ReadOptions
    from semgraph.outputs import check_destination, write_rows

    format = check_destination(format, output, inputs=sources or ())
    documents = None
    if sources:
        reading = ReadOptions(
            id_column, tuple(text_columns or ()), label_column, folder_labels, format=input_format, sheet=sheet
        )
        documents = read_documents(sources, reading)
        library = library or announce(name_after_input(sources, documents))
    with open_library(library, workers=workers, scheduler=scheduler) as opened:
        summary = opened.scm.train(
            documents,
            parser=parser,
            side=side,
            training=training,
            raw_counts=raw_counts,
            seed=seed,
            method=method,
            update=update,
            batch=batch,
        )
    write_rows([vars(summary)], format, output)


@app.command()
def plot(
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="PNG, SVG or PDF.")] = Path(
        "sentence-map.png"
    ),
    library: options.LibraryName = None,
) -> None:
    """Draw the U-matrix, each category's hits, the attribute planes and the map's ordering over training."""
    with open_library(library) as opened:
        opened.scm.plot(output)
    note(f"Wrote {output}. `semgraph scm neuron ROW COLUMN` shows a neuron's sentences.")


@app.command()
def evaluate(
    picture: Annotated[Path | None, Option("--plot", metavar="FILE", help="Also draw them: PNG, SVG or PDF.")] = None,
    seed: Seed = 0,
    library: options.LibraryName = None,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Compare TF-IDF with extended vectors by the paper's measures, beside controls with shuffled hits."""
    from semgraph.outputs import check_destination, write_rows

    format = check_destination(format, output)
    if picture:
        from semgraph.outputs.figures import check_picture
        from semgraph.scm.plots import plot_evaluation

        check_picture(picture)
    with open_library(library) as opened:
        evaluation = opened.scm.evaluate(seed=seed)
    rows = [
        {
            "vectors": each.vectors,
            "H(C)": each.content_entropy,
            "H(C|D)": each.conditional_entropy,
            "I(C,D)": each.mutual_information,
            "interclass_distance": each.interclass_distance,
            "separation": each.separation,
        }
        for each in evaluation.measures
    ]
    write_rows(rows, format, output)
    note(f"In bits, on {evaluation.documents:,} documents in {len(evaluation.classes)} classes.")
    if len(evaluation.classes) < 2:
        note("Distances need two classes: give `scm train` labelled documents, or categorize the library.")
    if picture:
        plot_evaluation(evaluation, picture)


@app.command()
def neuron(
    row: Annotated[int, Argument(metavar="ROW", help="From 0, at the top of the plots.")],
    column: Annotated[int, Argument(metavar="COLUMN", help="From 0, at the left.")],
    limit: Limit = 10,
    library: options.LibraryName = None,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Show a neuron's traits and its most typical sentences."""
    from semgraph.outputs import check_destination, write_rows

    format = check_destination(format, output)
    with open_library(library) as opened:
        shown = opened.scm.neuron(row, column, limit=limit)
    traits = ", ".join(f"{name} {count:g}" for name, count in shown.traits.items()) or "none"
    note(f"Neuron ({row}, {column}) wins {shown.hits:,} sentences. Its traits, as counts a sentence: {traits}.")
    write_rows(map(vars, shown.sentences), format, output)


def vectors(
    kind: Annotated[
        str, Option(metavar="tfidf|synset|scm|extended", help="scm is the hits; extended appends them to tfidf.")
    ] = "tfidf",
    raw: Annotated[bool, Option("--raw", help="Append the hits unscaled, as the paper does.")] = False,
    library: options.LibraryName = None,
    format: options.Format = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="A .npz file for SciPy, or a table for pandas.")
    ] = None,
) -> None:
    """Export a vector for each document. A table has a row for each id, feature and value that is not zero."""
    from semgraph.outputs import check_destination, check_writable, write_rows

    as_matrix = output is not None and format is None and output.suffix.lower() == ".npz"
    if output and as_matrix:
        check_writable(output)
    else:
        format = check_destination(format, output)
    with open_library(library) as opened:
        exported = opened.vectors(kind, raw=raw)
    from semgraph.scm.vectors import as_rows, save_npz

    if output and as_matrix:
        save_npz(exported, output)
    else:
        write_rows(as_rows(exported), format, output)
    note(f"{len(exported.ids):,} documents, {len(exported.features):,} features.")
