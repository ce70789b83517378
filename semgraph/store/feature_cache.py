"""A copy on disk of a library's features, which spares reading them all from the database. It can be deleted."""

import json
import os
import tempfile
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from scipy.sparse import csr_array

from semgraph.store.libraries import State, cache_file
from semgraph.text.features import Features


def read_cached_features(state: State) -> Features | None:
    try:
        with np.load(cache_file(state)) as saved:
            if saved["revision"] != state.revision:
                return None
            ids, hashes, vocabulary = json.loads(saved["names"].tobytes())
            counts = csr_array((saved["data"], saved["indices"], saved["indptr"]), shape=(len(ids), len(vocabulary)))
            return Features(ids, hashes, vocabulary, saved["weights"], counts, saved["embeddings"])
    except (OSError, BadZipFile, EOFError, ValueError):
        return None


def cache_features(state: State, features: Features) -> None:
    path, counts = cache_file(state), features.counts
    names = json.dumps([features.ids, features.hashes, features.vocabulary]).encode()
    handle, scratch = tempfile.mkstemp(prefix=path.name, dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            np.savez(
                file,
                revision=state.revision,
                names=np.frombuffer(names, np.uint8),
                weights=features.weights,
                data=counts.data,
                indices=counts.indices,
                indptr=counts.indptr,
                embeddings=features.embeddings,
            )
        Path(scratch).replace(path)
    except OSError:
        pass  # The database has it all; the next command reads it from there.
    finally:
        Path(scratch).unlink(missing_ok=True)
