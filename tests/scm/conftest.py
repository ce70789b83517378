import pytest

from semgraph.library import Library

THINGS = [
    "printer",
    "camera",
    "kettle",
    "bicycle",
    "lamp",
    "laptop",
    "radio",
    "oven",
    "watch",
    "phone",
    "sofa",
    "drill",
]


def asking(thing):
    return f"Please send the {thing}. Could you check it? Call the shop. Don't pack the box. Tell us the price."


def telling(thing):
    return f"We sent the {thing}. You checked it. They called the shop. He packed the box. She told us the price."


@pytest.fixture(scope="session")
def letters():
    """Requests and reports about the same things, in nearly the same words."""
    return [
        {"id": f"{style.__name__}-{thing}", "text": style(thing), "labels": [style.__name__]}
        for thing in THINGS
        for style in (asking, telling)
    ]


@pytest.fixture
def library(database, request):
    opened = Library(request.node.name[:90], driver=database, workers=1)
    yield opened
    if opened.exists():
        opened.drop()
