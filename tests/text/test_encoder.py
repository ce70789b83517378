import json
import shutil

import numpy as np
import pytest

from semgraph.errors import UnavailableError
from semgraph.text.encoder import load_encoder
from semgraph.text.encoder_files import DEFAULT_ENCODER, find_encoder_files
from semgraph.text.passages import split_passages

COVER = "This document is provided as it is. Please read all of it, and keep a copy for later. " * 60
FOOTBALL = "The goalkeeper saved a penalty, the striker scored twice, and the referee ended the soccer match. "


@pytest.fixture(scope="module")
def encoder():
    return load_encoder()


def test_a_vector_does_not_depend_on_its_batch(encoder):
    vectors = encoder.encode([COVER, FOOTBALL, "", "?" * 5000])
    np.testing.assert_array_equal(vectors[1], encoder.encode([FOOTBALL])[0])
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert encoder.encode([]).shape == (0, encoder.dimensions)


def test_what_is_deep_in_a_long_text_counts(encoder):
    cover, buried, football = encoder.encode([COVER, COVER + FOOTBALL + COVER, "Football"])
    assert buried @ football > cover @ football + 0.2


def test_the_best_passage_is_the_one_on_the_topic(encoder):
    passages, vectors = encoder.passages(COVER + FOOTBALL + COVER)
    assert "goalkeeper" in passages[np.argmax(vectors @ encoder.encode(["Football"])[0])]


def test_passages_hold_every_word_once():
    text = FOOTBALL * 5 + "word " * 100 + "\n\nThe end."
    assert " ".join(split_passages(text)).split() == text.split()


def test_a_model_in_a_folder_uses_its_own_pooling(encoder, tmp_path):
    files = find_encoder_files(DEFAULT_ENCODER)
    shutil.copy(files.model, tmp_path / "model.onnx")
    shutil.copy(files.tokenizer, tmp_path)
    (tmp_path / "1_Pooling").mkdir()
    (tmp_path / "1_Pooling" / "config.json").write_text(json.dumps({"pooling_mode_cls_token": True}))
    other = load_encoder(tmp_path)
    assert other.version != encoder.version
    assert other.encode([FOOTBALL])[0] @ encoder.encode([FOOTBALL])[0] < 0.95


def test_a_model_that_cannot_be_had_names_the_other_method(tmp_path):
    with pytest.raises(UnavailableError, match=r"no model\.onnx.*--method graph"):
        load_encoder(tmp_path)
