import py2neo
import pytest

from semgraph import Library
from semgraph.errors import InputError
from semgraph.store.server import ManagedServer


def test_a_py2neo_graph_serves_as_the_connection_and_takes_an_explanation(examples):
    server = ManagedServer()
    graph = py2neo.Graph(server.start().bolt_uri, auth=server.login())
    try:
        with Library(examples.name, driver=graph) as library:
            subgraph = library.explain("cup-final.txt").to_subgraph()
    finally:
        graph.service.connector.close()
    assert isinstance(subgraph, py2neo.Subgraph)
    senses = {(edge.start_node["text"], edge.end_node["name"]) for edge in subgraph.relationships}
    assert any(term == "goalkeeper" and str(name).startswith("goalkeeper.n") for term, name in senses)


def test_the_callers_driver_stays_open(examples, database):
    with Library(examples.name, driver=database.driver) as library:
        assert library.summary().documents == 32
    assert database.run_text("RETURN 1 AS one")[0]["one"] == 1


@pytest.mark.parametrize("name", ["", " ", "a|b", "x" * 101, "a\nb"])
def test_a_name_that_could_reach_into_another_library_is_refused(database, name):
    with pytest.raises(InputError, match="cannot name a library"):
        Library(name, driver=database)
