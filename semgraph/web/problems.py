"""Every failure as a status and one sentence: {"error": "..."}."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from semgraph.errors import BusyError, InputError, NotFoundError, SemgraphError
from semgraph.inputs.values import storable

#: The first that matches counts.
STATUS_OF_ERROR = {NotFoundError: 404, InputError: 400, BusyError: 409, SemgraphError: 503}
MISTAKES_LISTED = 3


class Problem(BaseModel):
    error: str = Field(description="The cause and, where there is one, the next step.")


DOCUMENTED_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": description}
    for status, description in {
        400: "The library cannot do what was asked. Nothing has changed.",
        401: "The server has a token, and the request lacks it.",
        403: "The Host or the Origin is another site's.",
        404: "There is no such library, document or category.",
        409: "Another command holds the library.",
        413: "The request is too large.",
        422: "The request does not match this specification.",
        503: "Neo4j, a model or an extra is not available.",
    }.items()
}


def problem(status: int, message: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"error": storable(message)}, status, headers)


def answer_errors_plainly(app: FastAPI) -> None:
    @app.exception_handler(SemgraphError)
    async def ours(_: Request, error: SemgraphError) -> JSONResponse:
        return problem(next(status for kind, status in STATUS_OF_ERROR.items() if isinstance(error, kind)), str(error))

    @app.exception_handler(HTTPException)
    async def of_http(_: Request, error: HTTPException) -> JSONResponse:
        return problem(error.status_code, error.detail, error.headers)

    @app.exception_handler(RequestValidationError)
    async def of_form(_: Request, error: RequestValidationError) -> JSONResponse:
        return problem(422, " ".join(map(_mistake, error.errors()[:MISTAKES_LISTED])))

    @app.exception_handler(Exception)
    async def unforeseen(_: Request, __: Exception) -> JSONResponse:
        return problem(500, "semgraph failed. The terminal that runs `semgraph serve` shows where.")


def _mistake(found: Mapping[str, Any]) -> str:
    if found["type"] == "json_invalid" or isinstance(found.get("input"), bytes):
        return 'The body must be JSON, sent with "Content-Type: application/json".'
    return f"{'.'.join(map(str, found['loc']))}: {found['msg']}."
