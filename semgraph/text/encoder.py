"""A sentence encoder, run by ONNX Runtime."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np

from semgraph.errors import UnavailableError
from semgraph.text.encoder_files import DEFAULT_ENCODER, EncoderFiles, find_encoder_files
from semgraph.text.passages import Keywords, opening, spread_passages
from semgraph.text.terms import ANALYSER_VERSION, Analyser

#: Raise it when the same model and text would give another vector.
READING_VERSION = "2"

# A text of up to this many tokens is read whole.
WHOLE_TOKENS = 96
# A longer one is read as its opening and its keywords, this many tokens of each. Reading four times as much, or
# adding its most typical passages, filed no more documents correctly.
WINDOW_TOKENS = 64
# The opening counts in full if it is this close to the keywords. A letterhead or a cover page is not.
FULL_AGREEMENT = 0.5
# An explanation weighs no more passages than this, so that a book is explained in a second or two.
PASSAGES_EXPLAINED = 200


class Encoder:
    """Each text is run alone and unpadded: a quantized model's output would otherwise depend on its batch."""

    def __init__(self, name: str, files: EncoderFiles) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        #: What `load_encoder` takes to give this encoder again.
        self.name = name
        #: Vectors can be compared only if their encoders' versions are equal.
        self.version = f"{files.identity}/{READING_VERSION}.{ANALYSER_VERSION}"
        self._pooling = files.pooling
        tokenizer = Tokenizer.from_file(str(files.tokenizer))
        tokenizer.padding, tokenizer.truncation = None, None
        self._tokenizer = tokenizer.compile()
        self._keywords = Keywords(Analyser(), lambda word: len(self._tokens(word)) - len(self._tokens("")))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(files.model, options, providers=["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._output = self._session.get_outputs()[0].name
        self.dimensions = len(self._encode_window(""))

    def encode(self, texts: Sequence[str], advance: Callable[[int], None] | None = None) -> np.ndarray:
        """(n, E) float32 rows of unit length, one for each whole document. `advance(1)` follows each."""
        return self._map(self._encode_document, texts, advance)

    def passages(self, text: str) -> tuple[list[str], np.ndarray]:
        """The text's passages, and a row of unit length for each."""
        passages = spread_passages(text, PASSAGES_EXPLAINED)
        return passages, self._map(self._encode_window, passages)

    def _map(
        self, encode: Callable[[str], np.ndarray], texts: Sequence[str], advance: Callable[[int], None] | None = None
    ) -> np.ndarray:
        vectors = np.empty((len(texts), self.dimensions), np.float32)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for row, vector in enumerate(pool.map(encode, texts)):
                vectors[row] = vector
                if advance:
                    advance(1)
        return vectors

    def _encode_document(self, text: str) -> np.ndarray:
        start, is_all = opening(text)
        tokens = self._tokens(start)
        if is_all and len(tokens) <= WHOLE_TOKENS:
            return self._run(tokens)
        first = self._run(tokens, WINDOW_TOKENS)
        keywords = self._keywords.choose(text, WINDOW_TOKENS - 2)
        if not keywords:
            return first
        gist = self._encode_window(" ".join(keywords))
        vector = gist + np.clip(first @ gist / FULL_AGREEMENT, 0, 1) * first
        return vector / np.linalg.norm(vector)

    def _encode_window(self, text: str) -> np.ndarray:
        return self._run(self._tokens(text))

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text).ids)

    def _run(self, tokens: list[int], most: int = WHOLE_TOKENS) -> np.ndarray:
        # The last token marks the end of the text, and stays.
        ids = np.array([tokens[:-1][: most - 1] + tokens[-1:]], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        [[states]] = self._session.run([self._output], {name: inputs[name] for name in self._inputs})
        vector = self._pooling(np.atleast_2d(states))
        return vector / np.linalg.norm(vector)


@cache
def load_encoder(name_or_folder: str | Path | None = None) -> Encoder:
    """The default encoder, or a sentence-transformers model with ONNX weights: its name on the hub, or its folder."""
    name = str(name_or_folder or DEFAULT_ENCODER)
    if Path(name).is_dir():
        name = str(Path(name).resolve())
    try:
        return Encoder(name, find_encoder_files(name))
    except Exception as error:  # the hub, ONNX Runtime and tokenizers share no narrower class
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise UnavailableError(
            f'The encoder "{name}" cannot be had: {cause}. Try again, name another with --encoder, '
            "or use --method graph, which needs no encoder."
        ) from error
