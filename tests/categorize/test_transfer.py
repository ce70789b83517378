import gzip
import json
import math
import random

import pytest
from neo4j.time import Date, DateTime

from semgraph import Library
from semgraph.errors import InputError, NotFoundError
from semgraph.store import archive

GRAPH = """
MATCH (node:Semgraph) WHERE node.key STARTS WITH $prefix AND NOT node:Lease
RETURN node.key AS key, labels(node) AS labels, properties(node) AS properties,
       [(node)-[link]-(other) | [type(link), startNode(link) = node, other.key, properties(link)]] AS links
"""


def graph(library):
    """All that the library holds, less what depends on its name."""
    prefix = f"{library.name}|"

    def shown(properties, local=()):
        return repr(sorted(item for item in properties.items() if item[0] not in local))

    return {
        key.removeprefix(prefix): (
            sorted(labels),
            shown(properties, ("key", "library", *(("name", "uid", "revision") if "Library" in labels else ()))),
            sorted((kind, out, other.removeprefix(prefix), shown(held)) for kind, out, other, held in links),
        )
        for key, labels, properties, links in library.database.run_text(GRAPH, {"prefix": prefix})
    }


@pytest.fixture(scope="module")
def exported(database, tmp_path_factory):
    """A library that has been corrected, and the lines of its archive."""
    library, path = Library("test-exported", driver=database), tmp_path_factory.mktemp("archive") / "library.gz"
    texts = {"a|é": "The goalkeeper saved a penalty.", "b": "Bake the pie.", "c": "Roast the onions.", "d": ""}
    library.categorize([{"id": name, "text": text} for name, text in texts.items()], ["Soccer", "Cooking"])
    library.correct("b", "Soccer")
    library.export(path)
    yield library, path, gzip.decompress(path.read_bytes()).splitlines(keepends=True)
    library.drop()


def test_an_imported_library_is_the_same_and_lives_on(exported, library, cli):
    original, path, _ = exported
    assert cli("import", path, "--library", library.name).exit_code == 0
    assert graph(library) == graph(original)
    assert library.suggest(["A striker scored."]) == original.suggest(["A striker scored."])
    library.undo()
    assert library.results(["b"])[0].best_guess == "Cooking"
    assert original.results(["b"])[0].status == "confirmed"


@pytest.mark.parametrize("seed", range(3))
def test_nodes_of_any_kind_survive_the_round_trip(exported, new_library, tmp_path, monkeypatch, seed):
    rng, source, copy = random.Random(seed), new_library(), new_library()
    source.import_from(exported[1])

    def text():
        return "".join(rng.choices("a|`'\"\\ \n\u2028é😀", k=rng.randint(1, 6)))

    def properties():
        values = [text(), rng.getrandbits(62), rng.random(), 1.0, math.inf, True, [], [text()], b"\0\xff"]
        values += [[rng.random()] * 20, [0.5] * 20, Date(2024, 1, 2), DateTime(2024, 1, 2, 3, 4, 5, 123456789)]
        return {f"p{at}": value for at, value in enumerate(rng.sample(values, 6))}

    keys = [f"{source.name}|novel|{text()}{at}" for at in range(12)]
    source.cypher(
        "UNWIND $rows AS row CREATE (node:Semgraph:Novel {key: row[0], library: $library}) SET node += row[1]",
        rows=[[key, properties()] for key in keys],
    )
    ends = [*keys, "|synset|dog.n.01", f"{source.name}|document|b", f"{source.name}|library|"]
    source.cypher(
        "UNWIND $rows AS row MATCH (a:Semgraph {key: row[0]}), (b:Semgraph {key: row[1]}) "
        "CREATE (a)-[link:$(row[2])]->(b) SET link = row[3]",
        rows=[
            [*rng.sample([rng.choice(keys), rng.choice(ends)], 2), rng.choice("AB"), properties()] for _ in range(60)
        ],
    )
    monkeypatch.setattr(archive, "KEYS_PER_PAGE", 7)
    assert source.export(tmp_path / "library.jsonl") == copy.import_from(tmp_path / "library.jsonl")
    assert graph(copy) == graph(source)


def changed(line, **changes):
    return json.dumps(json.loads(line) | changes).encode() + b"\n"


WORDNET_LINK = b'{"from": "|synset|dog.n.01", "type": "X", "to": [["|synset|cat.n.01", {}]]}\n'
DAMAGE = {
    "newer semgraph": lambda lines: [changed(lines[0], version=99), *lines[1:]],
    "newer semgraph .format 1.99": lambda lines: [changed(lines[0], data_version=99), *lines[1:]],
    "not a library": lambda lines: [b'{"id": 1, "text": "a"}\n'],
    "cut short": lambda lines: lines[:-1],
    "lines are missing": lambda lines: lines[:-2] + lines[-1:],
    "cannot be part": lambda lines: [lines[0], changed(lines[1], node="|synset|new.n.01"), *lines[2:]],
    "change WordNet": lambda lines: [lines[0], WORDNET_LINK, b'{"end": {"nodes": 0, "relationships": 1}}'],
}


@pytest.mark.parametrize("message", DAMAGE)
def test_a_newer_or_damaged_archive_leaves_nothing(exported, library, tmp_path, message):
    (path := tmp_path / "damaged.jsonl").write_bytes(b"".join(DAMAGE[message](exported[2])))
    with pytest.raises(InputError, match=message):
        library.import_from(path)
    assert graph(library) == {}


def test_an_interrupted_import_is_not_read_and_can_be_run_again(exported, library, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(archive, "_create_links", interrupt)
        library.import_from(exported[1])
    assert library.name not in [each.name for each in Library.all(driver=library.database)]
    with pytest.raises(NotFoundError):
        library.results()
    library.import_from(exported[1])
    assert graph(library) == graph(exported[0])


def test_neither_a_library_nor_a_users_file_is_overwritten(exported, tmp_path):
    original, path, _ = exported
    with pytest.raises(InputError, match="already"):
        original.import_from(path)
    (mine := tmp_path / "documents.jsonl").write_text('{"text": "a"}')
    with pytest.raises(InputError, match="not an archive"):
        original.export(mine)
    assert mine.read_text() == '{"text": "a"}'
