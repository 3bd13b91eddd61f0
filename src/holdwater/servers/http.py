"""The site and the answers over HTTP: read-only, on loopback, always of today's working tree."""

import os
import socket
from pathlib import Path
from typing import Annotated, Any, Literal

import uvicorn
from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import HTMLResponse
from pydantic.json_schema import SkipJsonSchema

import holdwater
from holdwater.model.answers import Explanation, Summary
from holdwater.model.check_report import CheckReport
from holdwater.model.errors import HoldwaterError, UnknownMetric, UsageError
from holdwater.model.runs import RunList
from holdwater.model.shapes import Shape
from holdwater.servers.schemas import schema_of
from holdwater.views.as_json import as_json
from holdwater.views.site.page import error_page, page_of

LOOPBACK = "127.0.0.1"
API = "/api/v1/economics"

_COMPONENT = "#/components/schemas/{model}"
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}

Filter = Annotated[str | SkipJsonSchema[None], Query(description="Only the runs with this id")]
_SETTING = Query(description="Takes the place of the setting of this name")
Stale = Annotated[Literal["error", "warn"] | SkipJsonSchema[None], _SETTING]
Block = Annotated[Literal["all", "sure"] | SkipJsonSchema[None], _SETTING]
Strict = Annotated[bool | SkipJsonSchema[None], _SETTING]


class Problem(Shape):
    """Why there is no answer, and what to do about it."""

    detail: str


def listen(port: int) -> socket.socket:
    """Open the port before serving, so that the caller can print which one it is."""
    if not 0 <= port <= 65535:
        raise UsageError(f"--port is {port}; give a number up to 65535, or 0 for a free one")
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        remedy = "give another with --port, or --port 0 for a free one"
        raise UsageError(f"cannot listen on port {port}: {cause}; {remedy}") from None


def serve(root: Path, listener: socket.socket) -> None:
    uvicorn.Server(uvicorn.Config(build_app(root), log_level="warning")).run([listener])


def build_app(root: Path) -> FastAPI:
    # The pages of interactive docs would load their scripts from another host.
    app = FastAPI(title="holdwater", version=holdwater.__version__, docs_url=None, redoc_url=None)
    # A page of another site can point its own name at loopback; its Host header gives it away.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=[LOOPBACK, "localhost"])
    app.include_router(_api_routes(root))
    for expected in (HoldwaterError, OSError):
        app.add_exception_handler(expected, _error_response)

    @app.get("/", include_in_schema=False)
    def page() -> Response:
        return HTMLResponse(page_of(root), headers=_HEADERS)

    described = _with_schemas(app.openapi(), Summary, CheckReport, RunList, Explanation, Problem)
    app.openapi = lambda: described  # type: ignore[method-assign]
    return app


def _api_routes(root: Path) -> APIRouter:
    unusable = _documented(Problem, "The repository or its settings cannot be used")
    router = APIRouter(
        prefix=API, responses={409: unusable}, generate_unique_id_function=lambda route: route.name
    )

    @router.get("", responses={200: _documented(Summary)})
    def summary() -> Response:
        """Every metric, and the verdict. What could not be read is named in `diagnostics`."""
        return _json_response(holdwater.summarize(root))

    @router.get("/check", responses={200: _documented(CheckReport)})
    def check(stale: Stale = None, block: Block = None, strict: Strict = None) -> Response:
        """What `holdwater check` finds. The status is 200 also where `ok` is false."""
        return _json_response(holdwater.check(root, stale=stale, block=block, strict=strict))

    @router.get("/runs", responses={200: _documented(RunList)})
    def runs(suite: Filter = None, task: Filter = None, variant: Filter = None) -> Response:
        """The recorded runs."""
        return _json_response(holdwater.runs(root, suite=suite, task=task, variant=variant))

    unknown = _documented(Problem, "The declared methodology has no such metric")

    @router.get("/explain", responses={200: _documented(Explanation), 404: unknown})
    def explain(metric: Annotated[str, Query(description="A metric's or family's id")]) -> Response:
        """One metric and all that it rests on."""
        return _json_response(holdwater.explain(metric, root))

    return router


def _error_response(request: Request, error: Exception) -> Response:
    status = 404 if isinstance(error, UnknownMetric) else 409
    if request.url.path == "/":
        return HTMLResponse(error_page(str(error)), status, _HEADERS)
    return _json_response(Problem(detail=str(error)), status)


def _json_response(answer: Shape, status: int = 200) -> Response:
    return Response(as_json(answer.to_dict()), status, _HEADERS, "application/json")


def _documented(shape: type, description: str = "The answer") -> dict[str, Any]:
    """Return the OpenAPI description of a response that holds `shape`."""
    schema = {"$ref": _COMPONENT.format(model=shape.__name__)}
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def _with_schemas(openapi: dict[str, Any], *shapes: type) -> dict[str, Any]:
    """Add our own schemas, since FastAPI's would allow null wherever a key may be absent."""
    components = openapi["components"]["schemas"]
    for shape in shapes:
        schema = schema_of(shape, _COMPONENT)
        components.update(schema.pop("$defs", {}))
        components[shape.__name__] = schema
    return openapi
