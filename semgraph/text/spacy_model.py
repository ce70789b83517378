"""spaCy's small English pipeline, fetched on first need."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from filelock import FileLock

from semgraph.downloads import Download, fetch
from semgraph.extras import needs_extra
from semgraph.folders import cache_folder

if TYPE_CHECKING:
    from spacy.language import Language

MODEL = "en_core_web_sm"
VERSION = "3.8.0"
# The model is not on PyPI; conda-forge packages it.
PACKAGE = f"spacy-model-{MODEL}-{VERSION}-pyhd8ed1ab_0.conda"
PACKAGE_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
PACKAGE_BYTES = 12_733_133


@cache
def load_spacy(exclude: tuple[str, ...] = ("ner",)) -> "Language":
    """The pipeline without the named components, loaded once in each process."""
    with needs_extra("nlp"):
        import spacy
        from thinc.api import use_ops

    # With NumPy's matrix products the pipeline runs about 1.7 times as fast as with the bundled BLIS.
    with use_ops("numpy", use_blis=False):
        return spacy.load(model_location(), exclude=exclude)


def model_location() -> str | Path:
    """What `spacy.load` takes: the installed package if there is one, or else a folder in the cache."""
    if find_spec(MODEL):
        return MODEL
    folder = cache_folder() / f"{MODEL}-{VERSION}"
    if not folder.exists():
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                _fetch_model(folder)
    return folder


def _fetch_model(folder: Path) -> None:
    with needs_extra("nlp"):
        from rattler import Channel
        from rattler.package_streaming import extract

    url = f"{Channel('conda-forge').base_url}noarch/{PACKAGE}"
    [archive] = fetch("spaCy's English model", [Download(url, Path(PACKAGE), PACKAGE_SHA256, PACKAGE_BYTES)])
    with TemporaryDirectory(dir=folder.parent) as scratch:
        extract(archive, Path(scratch))
        Path(scratch, "site-packages", MODEL, folder.name).rename(folder)
