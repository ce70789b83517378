"""Requests generated from the API's own OpenAPI document, valid and not, and every answer checked against it."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from semgraph.web.app import create_app
from semgraph.web.routes import router
from semgraph.web.shelf import Shelf

# A request may match the specification and still ask for what the library cannot do.
CONFIG = {"checks": {"positive_data_acceptance": {"expected-statuses": ["2xx", "400", "404"]}}}
REQUESTS_PER_OPERATION = 8


@pytest.fixture(scope="module")
def specification(serving, database, scratch):
    with serving(create_app(Shelf(database, scratch.name))) as address:
        yield schemathesis.openapi.from_url(f"{address}/api/openapi.json", config=schemathesis.Config.from_dict(CONFIG))


@pytest.mark.parametrize("name", [route.name for route in router.routes])
def test_answers_match_the_specification(specification, name):
    operation = specification.find_operation_by_id(name)

    @given(st.one_of([operation.as_strategy(mode) for mode in schemathesis.GenerationMode]))
    @settings(
        max_examples=REQUESTS_PER_OPERATION,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    def check(case):
        # A generated name would never exist, and the request would get no further.
        if case.query:
            case.query.pop("library", None)
        case.call_and_validate(timeout=90)

    check()
