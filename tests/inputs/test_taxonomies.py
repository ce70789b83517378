import contextlib
import json
import random

import pytest
import rdflib

from semgraph.errors import InputError
from semgraph.inputs.taxonomy import (
    as_taxonomy,
    read_taxonomy,
    taxonomy_as_dict,
    taxonomy_from_labels,
    taxonomy_from_names,
)
from semgraph.outputs import write_rows

PATHS = [("Health",), ("Health", "HIV/AIDS"), ("Health", "No"), ("Café",)]
NESTED = {"categories": [{"name": "Health", "children": [{"name": "HIV/AIDS"}, {"name": "No"}]}, {"name": "Café"}]}
SAME_TAXONOMY = {
    "full.json": json.dumps(NESTED, indent="\t"),
    "short.json": json.dumps({"Health": ["HIV/AIDS", "No"], "Café": []}),
    "full.yaml": "version: 2\ncategories:\n- Name: Health\n  colour: red\n  children: [HIV/AIDS, No]\n- name: Café\n",
    "short.yml": "Health:\n  - HIV/AIDS\n  - No\nCafé:\n",
    "indented.txt": "Health\r\n\tHIV/AIDS\r\n\tNo \r\n\r\nCafé\r\n".encode("cp1252"),
    "one-space.txt": "Health\n HIV/AIDS\n No\nCafé\n",
    "bullets.md": "# Our topics\n\n- **Health**\n  * HIV/AIDS\n  * No\n- Café\n",
    "headings.md": "## Health\n- HIV/AIDS\n- No\n## Café\n",
    "numbered.txt": "1. Health\n1.1 HIV/AIDS\n1.2 No\n2. Café\n",
    "paths.txt": "Health/HIV/AIDS\nhealth/No\nCafé\n",
    "paths.csv": "Our topics\n\nPath\nHealth > HIV/AIDS\nHealth > No\nCafé\n",
    "levels.csv": "Level 2;Level 1\nHIV/AIDS;Health\nNo;Health\n;Café\n",
    "merged-cells.tsv": "Category\tSubcategory\nHealth\tHIV/AIDS\n\tNo\nCafé\t\n",
    "no-header.csv": "Health,HIV/AIDS\nHealth,No\nCafé\n",
    "parents.csv": "id,name,parent\n1,Health,\n2,HIV/AIDS,1\n3,No,Health\n4,Café,\n",
}
SKOS = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
:law a skos:Concept; skos:prefLabel "Law"@en, "Droit"@fr; skos:narrower :tax .
:money a skos:Concept; skos:prefLabel "Money" .
:tax a skos:Concept; skos:prefLabel "Tax"@en-GB; skos:altLabel "Levy"@en, "Impôt"@fr;
    skos:definition "What the state collects"; skos:broader :money, <http://example.org/elsewhere> .
"""


def paths(taxonomy):
    return [path for category in taxonomy.categories for path in taxonomy.paths(category.id)]


@pytest.mark.parametrize("name", SAME_TAXONOMY)
def test_a_taxonomy_reads_the_same_in_every_form(write, name):
    assert paths(read_taxonomy(write(name, SAME_TAXONOMY[name]))) == PATHS


def test_a_workbook_gives_descriptions_and_examples(tmp_path):
    rows = [{"path": "Money/Tax", "description": "Levies", "example": example} for example in ("VAT", "Duty")]
    write_rows(rows, path=tmp_path / "topics.xlsx")
    tax = read_taxonomy(tmp_path / "topics.xlsx")["Money/Tax"]
    assert (tax.description, tax.examples) == ("Levies", ("VAT", "Duty"))


@pytest.mark.parametrize("ending", ["ttl", "rdf"])
def test_skos_gives_aliases_definitions_and_several_parents(write, ending):
    text = SKOS if ending == "ttl" else rdflib.Graph().parse(data=SKOS).serialize(format="xml")
    taxonomy = read_taxonomy(write(f"scheme.{ending}", text))
    (tax,) = taxonomy.leaves
    assert (tax.id, tax.aliases, tax.description) == ("http://example.org/tax", ("Levy",), "What the state collects")
    assert taxonomy.paths(tax.id) == [("Law", "Tax"), ("Money", "Tax")]


def test_a_slash_nests_names_only_after_a_shared_start():
    assert paths(taxonomy_from_names(["HIV/AIDS", "R&D"])) == [("HIV/AIDS",), ("R&D",)]
    assert paths(taxonomy_from_names(["Health > HIV/AIDS", "Health > No", "Café"])) == PATHS
    assert paths(as_taxonomy(["Health/HIV/AIDS", "Health/No", "Café"])) == PATHS
    assert paths(taxonomy_from_labels(["Money/Tax", "money / tax"])) == [("Money",), ("Money", "Tax")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.yaml", "Sport:\n- Golf\n- Tennis\n- golf\n", r'"Sport/golf" appears twice \(lines 2 and 4\)'),
        ("t.yaml", "Sport: [Golf]\nSport: [Tennis]\n", 'line 2: "Sport" appears twice'),
        ("t.yaml", "- name: A\n  childern: [B]\n", 'line 2: "childern" is not a key'),
        ("t.yaml", "- name: A\n- description: B\n", 'line 2: .* no "name"'),
        ("t.yaml", "- Tax\n- Sport\n  - Golf\n", "line 2: .* needs a colon"),
        ("t.yaml", "- name: A\n id: [\n", "line 2: not valid YAML"),
        ("t.yaml", "- {name: A, id: x}\n- {name: B, id: x}\n", r'the id "x" appears twice \(lines 1 and 2\)'),
        ("t.yaml", "- {name: A, id: a, children: [{name: B, children: [{id: a}]}]}", "cycle: A > B > A"),
        ("t.json", '{"categories": [\n{"name": "A"},\n{"name": ""}]}', "line 3: a category has no name"),
        ("t.json", '{"categories": [\n{"name": "A"},\n]}', "line [23]: not valid JSON"),
        ("t.json", '{"categories": []}', "no categories"),
        ("t.json", '{"A/B": [], "A": ["B"]}', '"A/B" appears twice'),
        ("t.csv", "id,name,parent\n1,A,9\n", 'line 2: the parent "9"'),
        ("t.ttl", SKOS + ":money skos:broader :tax .", "cycle: (Money > Tax > Money|Tax > Money > Tax)"),
        ("t.ttl", "not turtle", "not SKOS"),
        ("t.pdf", "%PDF", "endings known"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_taxonomy_gets_one_message(write, name, content, message):
    with pytest.raises(InputError, match=message) as raised:
        read_taxonomy(write(name, content))
    assert name in str(raised.value)


@pytest.mark.parametrize("seed", range(20))
def test_any_taxonomy_survives_its_file_form(write, seed):
    rng = random.Random(seed)
    names = [rng.choice(["name", "007", "a/b", "é: #", "children", "null"]) + str(at or "") for at in range(12)]
    parents = {at: rng.sample(range(at), min(at, rng.randrange(3))) for at in range(len(names))}

    def node(at):
        children = [node(child) for child in parents if at in parents[child]]
        return {"id": f"c{at}", "name": names[at], "examples": [f"about {at}"], "children": children}

    taxonomy = as_taxonomy([node(at) for at in parents if not parents[at]])
    assert {each.id: set(each.parents) for each in taxonomy.categories} == {
        f"c{at}": {f"c{parent}" for parent in above} for at, above in parents.items()
    }
    assert read_taxonomy(write("t.json", json.dumps(taxonomy_as_dict(taxonomy)))) == taxonomy


def test_a_damaged_taxonomy_is_read_or_refused_but_never_crashes(write):
    rng = random.Random(0)
    for name, content in (SAME_TAXONOMY | {"t.ttl": SKOS}).items():
        data = content.encode() if isinstance(content, str) else content
        for _ in range(40):
            start = rng.randrange(len(data))
            damaged = data[:start] + bytes(rng.choices(b'\n ,:-[{"#/>', k=2)) + data[start + rng.randrange(6) :]
            with contextlib.suppress(InputError):
                assert all(map(all, paths(read_taxonomy(write(name, damaged)))))
