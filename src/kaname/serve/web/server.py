"""The app's HTTP side. It serves a fixed set of files, and answers only its own pages."""

import ipaddress
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from kaname.errors import KanameError
from kaname.records import parse
from kaname.serve.web.actions import Actions
from kaname.serve.web.block_actions import BlockActions
from kaname.ui import STATIC as SHARED_STATIC

MAX_UPLOAD = 1 << 20
_MAX_REQUEST = 4 * MAX_UPLOAD  # a record grows when it is written as UTF-8 inside JSON
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def _check_source(request: Request, listening_on: str) -> None:
    """Another site can reach a local server by pointing its own name at it, or by posting to it."""
    host = request.headers.get("host", "")
    name = (host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]).lower()
    trusted = name in ("localhost", listening_on)
    with suppress(ValueError):
        trusted |= (
            ipaddress.ip_address(name).is_loopback
            or ipaddress.ip_address(listening_on).is_unspecified
        )
    if not trusted or request.headers.get("origin", f"http://{host}") != f"http://{host}":
        raise HTTPException(403, "this server answers only its own pages")


async def _body(request: Request, limit: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise HTTPException(413, f"the record is over the limit of {MAX_UPLOAD >> 20} MB")
    return bytes(body)


def create_app(
    actions: Actions, block_actions: BlockActions, listening_on: str = "127.0.0.1"
) -> Starlette:
    folders = (SHARED_STATIC, Path(__file__).parent / "static")
    files = {
        path.name: path for folder in folders for path in folder.iterdir() if path.suffix in _TYPES
    }

    async def file(request: Request) -> Response:
        if not (path := files.get(request.path_params.get("name", "index.html"))):
            raise HTTPException(404, "no such page")
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix], headers=_HEADERS)

    async def upload(request: Request) -> Response:
        record = await run_in_threadpool(parse, await _body(request, MAX_UPLOAD), "the record")
        return JSONResponse({"sgf": record.to_sgf(), "warnings": record.warnings})

    async def act(request: Request) -> Response:
        name, handlers = (
            request.path_params["name"],
            block_actions if "/blockgo/" in request.url.path else actions,
        )
        if name.startswith("_") or name not in vars(type(handlers)):
            raise HTTPException(404, "no such action")
        try:
            arguments = json.loads(await _body(request, _MAX_REQUEST))
            return JSONResponse(await run_in_threadpool(getattr(handlers, name), **arguments))
        except KanameError:
            raise
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise HTTPException(400, "the request has the wrong form") from None

    def guarded(handler: Callable[[Request], Awaitable[Response]]) -> Callable[[Request], Any]:
        async def endpoint(request: Request) -> Response:
            try:
                _check_source(request, listening_on)
                return await handler(request)
            except HTTPException as refusal:
                return JSONResponse({"error": refusal.detail}, refusal.status_code)
            except (KanameError, ClientDisconnect) as error:
                return JSONResponse({"error": str(error).encode(errors="replace").decode()}, 400)

        return endpoint

    pages = [Route(path, guarded(file)) for path in ("/", "/static/{name}")]
    posts = (("/api/upload", upload), ("/api/{name}", act), ("/api/blockgo/{name}", act))
    return Starlette(
        routes=[
            *pages,
            *(Route(path, guarded(handler), methods=["POST"]) for path, handler in posts),
        ]
    )
