"""The application: the API under /api, and the page's files."""

from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI, HTTPException
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer
from starlette.types import ASGIApp

from semgraph.web.guards import API_PREFIX, Guards
from semgraph.web.problems import DOCUMENTED_PROBLEMS, answer_errors_plainly
from semgraph.web.routes import router
from semgraph.web.shelf import Shelf

STATIC_FOLDER = Path(__file__).parent / "static"
# Not left to `mimetypes`, which asks the Windows registry and can get text/plain for scripts.
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def create_app(shelf: Shelf, token: str | None = None) -> ASGIApp:
    app = FastAPI(
        title="semgraph",
        version=version("semgraph"),
        summary="Files English documents into your own tree of categories, and says why.",
        openapi_url=f"{API_PREFIX}/openapi.json",
        # FastAPI's own viewers load their scripts from another site.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.shelf = shelf
    answer_errors_plainly(app)
    # This only puts the token in the specification. The guards check it, before a body is read.
    security = [Depends(HTTPBearer(auto_error=False))] if token else []
    app.include_router(router, prefix=API_PREFIX, responses=DOCUMENTED_PROBLEMS, dependencies=security)
    files = {path.name: path for path in STATIC_FOLDER.iterdir() if path.suffix in MEDIA_TYPES}

    @app.get("/", include_in_schema=False)
    @app.get("/{name}", include_in_schema=False)
    async def page_file(name: str = "index.html") -> FileResponse:
        if name not in files:
            raise HTTPException(404)
        return FileResponse(files[name], media_type=MEDIA_TYPES[files[name].suffix])

    return Guards(app, token)
