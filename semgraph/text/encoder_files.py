"""Finds an encoder's files: in a folder, in the cache, or else on huggingface.co."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from semgraph.folders import cache_folder
from semgraph.progress import note

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"

#: In order of preference.
MODEL_FILES = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
TOKENIZER_FILE = "tokenizer.json"
POOLING_FILE = "1_Pooling/config.json"

Pooling = Callable[[np.ndarray], np.ndarray]
#: From the tokens' states to the text's, by sentence-transformers' name for each way.
POOLINGS: dict[str, Pooling] = {
    "mean": lambda states: states.mean(axis=0),
    "cls": lambda states: states[0],
    "max": lambda states: states.max(axis=0),
    "lasttoken": lambda states: states[-1],
}


@dataclass(frozen=True)
class EncoderFiles:
    model: Path
    tokenizer: Path
    pooling: Pooling
    #: A digest of all three, so that a model keeps its identity wherever it lies.
    identity: str


def find_encoder_files(name: str) -> EncoderFiles:
    folder = Path(name) if Path(name).is_dir() else _fetched_folder(name)
    model = next((folder / file for file in MODEL_FILES if (folder / file).is_file()), None)
    if not model:
        raise FileNotFoundError("it has no model.onnx")
    pooling = _pooling_name(folder / POOLING_FILE)
    digest = hashlib.sha256(pooling.encode())
    for file in (model, folder / TOKENIZER_FILE):
        digest.update(file.read_bytes())
    return EncoderFiles(model, folder / TOKENIZER_FILE, POOLINGS[pooling], digest.hexdigest()[:16])


def _pooling_name(file: Path) -> str:
    if not file.is_file():
        return "mean"
    settings = json.loads(file.read_text(encoding="utf-8"))
    chosen = [str(settings.get("pooling_mode", "")), *(key for key, value in settings.items() if value is True)]
    for name in POOLINGS:
        if any(name in choice for choice in chosen):
            return name
    raise ValueError(f"its pooling is none of {', '.join(POOLINGS)}")


def _fetched_folder(name: str) -> Path:
    """A finished download is never checked against the hub again, so a library's encoder stays as it was."""
    revision = DEFAULT_REVISION if name == DEFAULT_ENCODER else None
    folder = cache_folder() / "encoders" / hashlib.sha256(f"{name}@{revision}".encode()).hexdigest()[:16]
    finished = folder / "finished"
    if not finished.exists():
        from huggingface_hub import hf_hub_download, list_repo_files

        offered = list_repo_files(name, revision=revision)
        models = [file for file in MODEL_FILES if file in offered]
        if not models:
            raise FileNotFoundError("it has no ONNX weights")
        note(f"Downloading the encoder {name}, once.")
        for file in [models[0], TOKENIZER_FILE, *({POOLING_FILE} & set(offered))]:
            hf_hub_download(name, file, revision=revision, local_dir=folder)
        finished.touch()
    return folder
