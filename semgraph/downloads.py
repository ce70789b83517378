"""Downloads pinned by SHA-256. A file gets its final name only once it is whole and checked."""

import hashlib
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from semgraph.errors import UnavailableError
from semgraph.folders import cache_folder
from semgraph.progress import note, progress

# Hundreds of small jars are bound by latency, not bandwidth.
PARALLEL_DOWNLOADS = 8
ATTEMPTS = 3
RETRY_SECONDS = 0.5
TIMEOUT_SECONDS = 30
CHUNK_BYTES = 1 << 16


@dataclass(frozen=True)
class Download:
    url: str
    #: Where it is kept, under the cache folder.
    path: Path
    sha256: str
    size: int


def maven_url(path: str) -> str:
    """The address of a file in Maven Central, or in the mirror that SEMGRAPH_MAVEN_URL names."""
    from jgo.constants import MAVEN_CENTRAL_URL

    return f"{(os.environ.get('SEMGRAPH_MAVEN_URL') or MAVEN_CENTRAL_URL).rstrip('/')}/{path}"


def fetch(label: str, downloads: Sequence[Download]) -> list[Path]:
    """The files' places in the cache. Those that are missing or damaged there are downloaded first."""
    with FileLock(cache_folder() / "downloads.lock"):
        missing = [download for download in downloads if not _is_intact(download, cache_folder() / download.path)]
        if missing:
            total = sum(download.size for download in missing)
            note(f"Downloading {label} ({total / 1e6:,.0f} MB), once.")
            with progress(f"Downloading {label}", total) as advance, ThreadPoolExecutor(PARALLEL_DOWNLOADS) as pool:
                list(pool.map(lambda download: _download(label, download, advance), missing))
    return [cache_folder() / download.path for download in downloads]


def _is_intact(download: Download, file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == download.sha256


def _download(label: str, download: Download, advance: Callable[[int], None]) -> None:
    import requests

    target = cache_folder() / download.path
    scratch = target.with_name(f"{target.name}.part")
    target.parent.mkdir(parents=True, exist_ok=True)
    for attempt in range(ATTEMPTS):
        time.sleep(attempt * RETRY_SECONDS)
        written = 0
        try:
            with requests.get(download.url, stream=True, timeout=TIMEOUT_SECONDS) as reply, scratch.open("wb") as file:
                reply.raise_for_status()
                for chunk in reply.iter_content(CHUNK_BYTES):
                    written += file.write(chunk)
                    advance(len(chunk))
            if _is_intact(download, scratch):
                scratch.replace(target)
                return
            cause = "what arrived does not match its pinned SHA-256"
        except requests.HTTPError:
            cause = f"the server answered {reply.status_code} {reply.reason}"
        except requests.RequestException as error:
            cause = f"the connection failed ({type(error).__name__})"
        except OSError as error:
            cause = f"it cannot be saved in {target.parent} ({error.strerror})"
        finally:
            scratch.unlink(missing_ok=True)
        advance(-written)
    raise UnavailableError(
        f"Could not download {target.name} for {label}: {cause}. Run the command again; finished files are kept."
    )
