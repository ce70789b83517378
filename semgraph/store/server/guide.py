"""The guide and colours for Neo4j Browser, made from cypher/browser/ and served beside Browser itself."""

import json
import re
from html import escape
from urllib.parse import urlencode

from semgraph.store.queries import QUERY_FOLDER, query_text
from semgraph.store.server import Address, installation, settings

STYLE = QUERY_FOLDER / "browser" / "style.grass"
#: Each page of the guide, with its queries in cypher/browser/.
PAGES = {
    "One document": ("why_here", "activate_document", "neighbours"),
    "Categories": ("taxonomy", "category_documents", "category_concepts"),
    "Words": ("word_path", "word_senses", "documents_about"),
    "Doubt and learning": ("close_calls", "bridge_documents", "what_learning_changed", "learned_words"),
    "Analyses and the sentence map": ("communities", "central_concepts", "neuron_sentences"),
}
SLIDE = '<slide><div style="padding: 0 16px"><h3>{title}</h3>{content}</div></slide>'
RUNNABLE = '<pre class="code runnable" style="font-size: 11px; max-height: 18em; overflow: auto">{}</pre>'
CHOSEN = "library, document, category, word, other_word, row, column"
#: What the guide puts in place of the parameters of `score`.
SCORE_PARAMETERS = {"ids": "[$document]", "keep": "3", "detailed": "1", "listed": "5", "network_only": "false"}

# Browser keeps its style in local storage, and no address sets it. The user's own changes win over ours.
OPENING_SCRIPT = """\
const style = %s;
localStorage.setItem("neo4j.grass", JSON.stringify({...style, ...JSON.parse(localStorage.getItem("neo4j.grass"))}));
location.replace("../" + location.search);
"""


def publish_guide(address: Address) -> str:
    """Writes the pages, which hold no user data, and returns the address that opens Browser with them."""
    folder = installation.site_folder() / "semgraph"
    folder.mkdir(exist_ok=True)
    pages = {
        "guide.html": guide_html(),
        "open.js": OPENING_SCRIPT % json.dumps(json.loads(STYLE.read_text())),
        "open.html": '<!doctype html><title>semgraph</title><script src="open.js"></script>\n',
    }
    for name, text in pages.items():
        (folder / name).write_text(text, encoding="utf-8")
    # Browser takes guides from "localhost" but not from 127.0.0.1.
    site = f"http://localhost:{address.http_port}/browser/semgraph"
    login = address.bolt_uri.replace("://", f"://{settings.USER}@")
    return f"{site}/open.html?" + urlencode({"dbms": login, "cmd": "guide", "arg": f"{site}/guide.html"})


def guide_html() -> str:
    slides = {
        "A guide to semgraph": (
            "<p>Log in. Then click this query, and run it with the blue arrow. It sets the parameters of all that "
            "follow. To choose the library, first put its name between the quotes in the second line.</p>"
            + _runnable(f":param [{{{CHOSEN}}}] => {{\n{_body('browser/choose')}\n}}")
            + "<p>To look at something else, change one:</p>"
            + _runnable(":param document => 'cup-final.txt'")
        ),
        **{title: "".join(_section(f"browser/{name}") for name in names) for title, names in PAGES.items()},
        "Categorize by Cypher alone": (
            "<p>This is the query that semgraph itself scores with, set to give a document's three best leaves.</p>"
            + _runnable(re.sub(r"\$(\w+)", lambda found: SCORE_PARAMETERS.get(found[1], found[0]), _body("score")))
        ),
    }
    inside = "\n".join(SLIDE.format(title=title, content=content) for title, content in slides.items())
    return f'<article class="guide"><carousel class="deck">\n{inside}\n</carousel></article>\n'


def _section(name: str) -> str:
    summary = query_text(name).partition("// Parameters")[0].replace("//", "")
    question, _, rest = " ".join(summary.split()).partition("?")
    rest = re.sub("`(.+?)`", r"<tt>\1</tt>", escape(rest))
    return f"<p><strong>{escape(question)}?</strong>{rest}</p>{_runnable(_body(name))}"


def _body(name: str) -> str:
    return "\n".join(line for line in query_text(name).splitlines() if not line.startswith("//"))


def _runnable(text: str) -> str:
    return RUNNABLE.format(escape(text, quote=False))
