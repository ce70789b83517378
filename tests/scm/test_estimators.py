import gc
import json
import os
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC

from semgraph.errors import InputError
from semgraph.estimators import ExtendedVectorizer, SemgraphClassifier
from semgraph.library import Library

EXAMPLES = Path(__file__).parents[2] / "examples"
NEW = ["The striker scored a goal in the match.", "The telescope found a planet near the star."]


@pytest.fixture(scope="module")
def posts():
    frame = pd.DataFrame(map(json.loads, (EXAMPLES / "labels.jsonl").read_text(encoding="utf-8").splitlines()))
    frame["label"] = frame["labels"].str[0].str.split("/").str[-1]
    return frame[frame["label"].isin(["Soccer", "Astronomy"])]


@pytest.fixture(autouse=True)
def nothing_is_left(database):
    yield
    gc.collect()
    assert not database.run_text("MATCH (node:Semgraph) WHERE node.key STARTS WITH 'sklearn-' RETURN node LIMIT 1")


def test_it_classifies_with_no_labels_and_survives_pickling(posts):
    with SemgraphClassifier(["Soccer", "Astronomy", "Cooking"], method="graph").fit(posts["text"]) as classifier:
        chances = classifier.predict_proba([*NEW, None])
        assert classifier.classes_.tolist() == ["Astronomy", "Cooking", "Soccer"]
        assert classifier.predict(NEW).tolist() == ["Soccer", "Astronomy"]
        assert chances.sum(axis=1) == pytest.approx(1) and chances[2] == pytest.approx(1 / 3)
        packed = pickle.dumps(classifier)
    assert pickle.loads(packed).predict_proba([*NEW, None]) == pytest.approx(chances, abs=1e-3)


def test_it_learns_numbered_classes_in_a_pipeline_under_cross_validation():
    frame = pd.DataFrame(
        {"text": [f"{text} It was {day}." for day in ("Monday", "Friday", "dark", "cold") for text in NEW]}
    )
    pipeline = make_pipeline(FunctionTransformer(lambda frame: frame[["text"]]), SemgraphClassifier(method="graph"))
    assert cross_val_score(pipeline, frame, [10, 2] * 4, cv=2, error_score="raise").tolist() == [1, 1]


def test_the_library_of_a_killed_process_goes_with_the_next_fit(database):
    with subprocess.Popen([sys.executable, "-c", ""]) as gone:
        pass
    classifier = SemgraphClassifier(method="graph", use_labels=False).fit(NEW, ["Soccer", "Astronomy"])
    assert classifier.library_.summary().confirmed == 0
    abandoned = Library(classifier.library_.name.replace(f"-{os.getpid()}-", f"-{gone.pid}-"), driver=database)
    abandoned.add(NEW, method="graph")
    classifier.fit(NEW, ["Soccer", "Astronomy"])
    assert not abandoned.exists()


def test_the_transformer_tells_styles_apart_under_cross_validation(letters):
    texts, labels = [each["text"] for each in letters], [each["labels"][0] for each in letters]
    pipeline = make_pipeline(ExtendedVectorizer(side=4), LinearSVC())
    assert cross_val_score(pipeline, texts, labels, cv=2, error_score="raise").tolist() == [1, 1]
    vectorizer = pickle.loads(pickle.dumps(pipeline.fit(texts, labels)))[0]
    assert vectorizer.transform(["", "Zzyzx qwv."])[:, :-16].nnz == 0
    assert vectorizer.transform([""]).shape == (1, len(vectorizer.get_feature_names_out()))


@pytest.mark.parametrize(
    ("options", "texts", "labels", "message"),
    [
        ({}, NEW, None, "taxonomy"),
        ({}, "one text", ["a"], "single value"),
        ({}, [1, 2], ["a", "b"], "not a text"),
        ({}, [NEW, NEW], ["a", "b"], "one column"),
        ({}, NEW, ["sport", "Sport"], "same category"),
        ({"taxonomy": ["Sport > Golf", "Tax"]}, NEW, ["Sport", "Tax"], "leaves"),
        ({"method": "magic"}, NEW, ["a", "b"], "hybrid"),
    ],
)
def test_wrong_input_is_explained(options, texts, labels, message):
    with pytest.raises(InputError, match=message):
        SemgraphClassifier(**options).fit(texts, labels)


def test_unfitted_estimators_say_so():
    for call in (SemgraphClassifier().predict, ExtendedVectorizer().transform):
        with pytest.raises(NotFittedError):
            call(NEW)


def test_the_scikit_learn_page_runs(monkeypatch):
    monkeypatch.chdir(EXAMPLES.parent)
    page, names = Path("docs/scikit-learn.md").read_text(encoding="utf-8"), {}
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert names["predicted"].tolist() == ["Sport/Soccer"]
    assert names["scores"].mean() > 0.7
    assert names["names"][-1] == "neuron:9:9"
