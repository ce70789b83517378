"""The command line: thin shells over `Library`. Commands import what they need when they run, so help is instant."""

import _thread
import logging
import os
import sys
from contextlib import suppress

import typer

from semgraph.cli import analyze, archive, categorize, db, evaluate, explain, learn, manage, pairs, scm, search, serve
from semgraph.errors import SemgraphError
from semgraph.progress import logger

app = typer.Typer(
    help="File English documents into your own tree of categories, with no labelled data, and see why.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    categorize.categorize,
    categorize.results,
    explain.explain,
    learn.correct,
    learn.learn,
    learn.undo,
    pairs.weights,
    manage.refresh,
    manage.remove,
    evaluate.evaluate,
    search.search,
    search.similar,
    scm.vectors,
    serve.serve,
    manage.libraries,
    manage.drop,
    manage.cypher,
    db.load_wordnet,
    archive.export,
):
    app.command()(command)
app.command("import")(archive.import_)
app.add_typer(manage.taxonomy_app, name="taxonomy")
app.add_typer(scm.app, name="scm")
app.add_typer(analyze.app, name="analyze")
app.add_typer(db.app, name="db")


class _Stderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _say(record.getMessage())


def _say(message: str) -> None:
    from semgraph.outputs.terminal import plain

    print(plain(message, keep_lines=True), file=sys.stderr, flush=True)


def _deliver_lost_interrupt(lost: "sys.UnraisableHookArgs") -> None:
    """Python prints and then ignores a Ctrl-C that lands in a finalizer. Another thread sends it again."""
    if issubclass(lost.exc_type, KeyboardInterrupt):
        _thread.start_new_thread(_thread.interrupt_main, ())  # `threading` takes locks that the finalizer may hold.
    else:
        sys.__unraisablehook__(lost)


def main(args: list[str] | None = None) -> None:
    handler, level = _Stderr(), logger.level
    hook, sys.unraisablehook = sys.unraisablehook, _deliver_lost_interrupt
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        app(args, prog_name="semgraph")
    except SemgraphError as error:
        _say(f"Error: {error}")
        sys.exit(1)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        _say(f"Error: {error}")
        sys.exit(1)
    finally:
        sys.unraisablehook = hook
        logger.removeHandler(handler)
        logger.setLevel(level)
