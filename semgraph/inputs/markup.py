"""The words of HTML, Markdown and RTF, without the markup."""

import re
import warnings

from bs4 import BeautifulSoup, NavigableString, Tag
from bs4.element import PreformattedString

from semgraph.inputs.limits import MAX_MARKUP_CHARACTERS
from semgraph.inputs.sources import Source

#: Not shown, or the same on every page of a site.
LEFT_OUT = frozenset(("script", "style", "noscript", "template", "svg", "nav", "select"))
#: A word may run across these. Any other element starts a line.
INLINE = frozenset(
    "a abbr b bdi big cite code del em font i ins kbd mark q s small span strong sub sup time tt u var wbr".split()  # noqa: SIM905
)
_FRONT_MATTER = re.compile(r"\A---\n((?:[\w -]+:.*\n)(?:.*\n)*?)---\n")
_FRONT_MATTER_PROSE = re.compile(r"^(?:title|description|summary):(.*)", re.MULTILINE | re.IGNORECASE)


def html_text(html: str, parser: str = "lxml") -> str:
    with warnings.catch_warnings(action="ignore"):
        waiting: list[object] = [BeautifulSoup(html, parser)]
    pieces = []
    while waiting:
        node = waiting.pop()
        if isinstance(node, Tag):
            if node.name not in LEFT_OUT:
                edge = "" if node.name in INLINE else "\n"
                waiting += [edge, *reversed(node.contents), edge]
        elif isinstance(node, NavigableString):
            pieces.append("" if isinstance(node, PreformattedString) else node.replace("\n", " "))
        else:
            pieces.append(str(node))
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
    return "\n".join(filter(None, lines))


def tagged_text(source: Source) -> str:
    with source.parsing("HTML or XML"):
        return html_text(_markup(source).lstrip(), "lxml-xml" if source.format == "xml" else "lxml")


def markdown_text(source: Source) -> str:
    from markdown_it import MarkdownIt

    def title(front_matter: re.Match[str]) -> str:
        return "".join(value.strip(" \"'") + "\n\n" for value in _FRONT_MATTER_PROSE.findall(front_matter[1]))

    with source.parsing("Markdown"):
        return html_text(MarkdownIt().enable("table").render(_FRONT_MATTER.sub(title, _markup(source))))


def rtf_text(source: Source) -> str:
    from striprtf.striprtf import rtf_to_text

    with source.parsing("RTF"):
        return rtf_to_text(_markup(source), errors="replace")


def _markup(source: Source) -> str:
    if len(source.text) > MAX_MARKUP_CHARACTERS:
        raise source.error(f"it is over the limit of {MAX_MARKUP_CHARACTERS:,} characters of markup. Split it.")
    return source.text
