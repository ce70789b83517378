import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from semgraph.errors import InputError
from semgraph.web.shelf import Shelf

SOCCER = "The goalkeeper saved a penalty in the football final."
COOKING = "Simmer the onions in butter and bake the pie."


def answer(response):
    assert response.status_code == 200, response.text
    return response.json()


def test_suggest_answers_as_the_library_does_and_stores_nothing(api, library):
    before = library.summary()
    one = answer(api.post("suggest", json={"text": SOCCER}))
    documents = [{"id": "b", "text": COOKING, "fields": {"n": 7}}, {"text": SOCCER}]
    batch = answer(api.post("suggest/batch", json={"documents": documents, "min_confidence": 0}))["decisions"]

    assert (one["best_guess"], one["confidence"]) == ("Sport/Soccer", library.suggest([SOCCER])[0].confidence)
    assert (batch[0]["id"], batch[0]["category"], batch[0]["fields"]) == ("b", "Home/Cooking", {"n": 7})
    assert (batch[1]["id"], batch[1]["category"]) == (one["id"], "Sport/Soccer")
    assert library.summary() == before


def test_half_an_emoji_is_accepted(api):
    body = rb'{"text": "The goalkeeper \ud83d saved a penalty."}'
    why = answer(api.post("explain", content=body, headers={"Content-Type": "application/json"}))
    assert why["text"] == "The goalkeeper \ufffd saved a penalty."


def test_add_is_safe_to_repeat_and_refuses_a_reused_id(api, scratch):
    api.params = {"library": scratch.name}
    before = scratch.summary().documents
    body = {"documents": [{"id": "007", "text": COOKING}], "min_confidence": 0}
    assert answer(api.post("documents", json=body)) == answer(api.post("documents", json=body))
    assert (scratch.summary().documents, scratch.results(["007"])[0].category) == (before + 1, "Cooking")

    edit = {"documents": [{"id": "007", "text": SOCCER}]}
    assert api.post("documents", json=edit).status_code == 400
    assert answer(api.post("documents", json=edit | {"update": True}))["decisions"][0]["best_guess"] == "Sport/Soccer"


def test_adding_to_a_misspelt_library_makes_none(api):
    refused = api.post("documents?library=web-missing", json={"documents": [{"text": SOCCER}]})
    assert refused.status_code in (400, 404)
    assert "web-missing" not in [each["name"] for each in answer(api.get("libraries"))["libraries"]]


def test_pages_cover_the_queue_in_order(api, library):
    expected = [each.id for each in library.results(review=True)]
    half = len(expected) // 2 + 1
    pages = [answer(api.get("documents", params={"order": "useful", "offset": at, "limit": half})) for at in (0, half)]
    assert [row["decision"]["id"] for page in pages for row in page["documents"]] == expected
    assert [page["more"] for page in pages] == [True, False]
    assert library.documents(expected[:1])[0].text.startswith(pages[0]["documents"][0]["excerpt"][:30])


def test_undo_leaves_another_clients_correction(api, library):
    mine = answer(api.post("correct", json={"id": "comet.txt", "categories": ["Tax"]}))
    library.correct("sourdough.txt", "Cooking")
    assert api.post("undo", json={"step": mine["step"]}).status_code == 400
    assert library.summary().confirmed == 2
    library.undo()
    answer(api.post("undo", json={"step": mine["step"]}))
    assert library.summary().confirmed == 0


def test_search_pages_its_matches(api, library):
    expected = [each.id for each in library.search("football", limit=3)]
    page = answer(api.get("search", params={"text": "football", "offset": 1, "limit": 1}))
    assert ([row["decision"]["id"] for row in page["documents"]], page["more"]) == (expected[1:2], True)


def test_csv_holds_every_document_as_text(api, odd):
    response = api.get("results.csv", params={"library": odd.name})
    rows = list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
    assert len(rows) == odd.summary().documents
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


@pytest.mark.parametrize(
    ("method", "path", "sent", "status", "words"),
    [
        ("GET", "summary?library=nowhere", {}, 404, 'no library "nowhere"'),
        ("GET", "explain?id=nothing", {}, 404, 'no document "nothing"'),
        ("POST", "correct", {"json": {"id": "comet.txt", "categories": ["Golf"]}}, 404, "Sport/Soccer"),
        ("POST", "correct", {"json": {"id": "comet.txt"}}, 400, "Name the category"),
        ("POST", "suggest", {"json": {"txet": "a"}}, 422, "body.text: Field required"),
        ("POST", "suggest", {"data": {"text": "a"}}, 422, "must be JSON"),
        ("POST", "suggest/batch", {"json": {"documents": [{"text": "a"}] * 1001}}, 422, "at most 1000"),
        ("GET", "nothing", {}, 404, "Not Found"),
    ],
)
def test_mistakes_get_a_status_and_a_sentence(api, method, path, sent, status, words):
    response = api.request(method, path, **sent)
    assert response.status_code == status
    assert words in response.json()["error"]


def test_several_libraries_and_no_default_need_a_name(database, library, scratch):
    with pytest.raises(InputError, match=r"\?library=NAME: .*web-scratch"):
        Shelf(database).get(None)


def test_eight_clients_at_once_lose_no_correction(api, library):
    ids = [each.id for each in library.results()][:16]
    wanted = dict(zip(ids, ["Money/Tax", "Sport/Tennis"] * 8, strict=True))

    def client(number):
        steps = []
        for name in ids[number::8]:
            assert answer(api.post("suggest", json={"text": f"{SOCCER} {number}"}))["guesses"]
            steps.append(answer(api.post("correct", json={"id": name, "categories": [wanted[name]]}))["step"])
            assert answer(api.get("explain", params={"id": name}))["decision"]["category"] == wanted[name]
        return steps

    with ThreadPoolExecutor(8) as pool:
        steps = [step for made in pool.map(client, range(8)) for step in made]
    assert len(set(steps)) == len(ids)
    assert {each.id: each.category for each in library.results(status="confirmed")} == wanted
    assert library.summary().documents == 32
