"""A library's picture as GraphML, written as a stream, since it has some twenty links for each document."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
# Gephi shows "label" and lays out by "weight".
ATTRIBUTES = {
    "node": dict.fromkeys(("kind", "label", "category", "status", "community", "gloss"), "string")
    | {"confidence": "double"},
    "edge": {"relation": "string", "weight": "double"},
}
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graphml(
    path: Path, nodes: Mapping[str, Mapping[str, Any]], links: Iterable[tuple[str, str, str, float]]
) -> None:
    """`links` are (source's key, target's key, type, weight)."""
    number = {key: at for at, key in enumerate(nodes)}
    with path.open("w", encoding="utf-8") as file:
        file.write(HEAD)
        for owner, attributes in ATTRIBUTES.items():
            for name, kind in attributes.items():
                file.write(f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>\n')
        file.write('<graph edgedefault="directed">\n')
        for key, properties in nodes.items():
            file.write(f'<node id="n{number[key]}">{_data(properties)}</node>\n')
        for source, target, relation, weight in links:
            data = _data({"relation": relation, "weight": weight})
            file.write(f'<edge source="n{number[source]}" target="n{number[target]}">{data}</edge>\n')
        file.write("</graph>\n</graphml>\n")


def _data(properties: Mapping[str, Any]) -> str:
    known = {name: NOT_IN_XML.sub("\ufffd", str(value)) for name, value in properties.items() if value is not None}
    return "".join(f'<data key="{name}">{escape(text)}</data>' for name, text in known.items())
