"""The files in a folder, and their ids."""

import os
import re
import unicodedata
from pathlib import Path

from semgraph.progress import note

# Hidden files, Office's lock files, and what Windows and macOS leave in folders and archives.
_NOT_A_DOCUMENT = re.compile(r"\..*|~\$.*|thumbs\.db|desktop\.ini|__macosx", re.IGNORECASE | re.DOTALL)
NAMES_LISTED = 3


def files_under(folder: Path) -> list[Path]:
    """In name order. Links are followed, each folder once. A folder that cannot be listed is returned as a file."""
    files: list[Path] = []
    skipped: list[Path] = []
    seen, waiting = set(), [folder]
    while waiting:
        current = waiting.pop()
        if (real := current.resolve()) in seen or (current != folder and real in folder.resolve().parents):
            skipped.append(current)
            continue
        seen.add(real)
        try:
            # Real folders come off the stack before links to them.
            entries = sorted(current.iterdir(), key=lambda entry: (not entry.is_symlink(), entry.name))
        except OSError:
            files.append(current)
            continue
        for entry in entries:
            (skipped if _NOT_A_DOCUMENT.fullmatch(entry.name) else waiting if entry.is_dir() else files).append(entry)
    if skipped:
        names = ", ".join(str(path.relative_to(folder)) for path in sorted(skipped)[:NAMES_LISTED])
        more = f" and {len(skipped) - NAMES_LISTED:,} more" if len(skipped) > NAMES_LISTED else ""
        note(f"{folder}: passed over hidden files, system files and repeated folders: {names}{more}.")
    return sorted(files, key=lambda path: path.parts)


def relative_id(path: Path, root: Path | None) -> str:
    """The same on every system: forward slashes, composed accents, and bytes that are not UTF-8 as escapes."""
    name = (path.relative_to(root) if root else path).as_posix()
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))
