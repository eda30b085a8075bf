"""The ASGI application: one page, its assets, and four calls, all behind the token."""

import json
import secrets
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from string import Template

import msgspec
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from sapwood.debug.dashboard.history import Selection
from sapwood.debug.dashboard.sources import Asked, Control, Subject, causes
from sapwood.errors import SapwoodError
from sapwood.mind.encoding import encoded

LARGEST_REQUEST = 4096
_PAGE = Path(__file__).parent / "page"
_LOOPBACK = ("127.0.0.1", "localhost")


def site(members: Sequence[Subject], token: str) -> Starlette:
    nonce = secrets.token_urlsafe()
    headers = {
        "Content-Security-Policy": (
            f"default-src 'self'; script-src 'self' 'nonce-{nonce}'; img-src data:; frame-ancestors 'none'"
        ),
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
    }

    async def guard(request: Request, respond: Callable[[Request], Awaitable[Response]]) -> Response:
        if refusal := _refusal(request, token):
            return PlainTextResponse(refusal, 403)
        try:
            response = await respond(request)
        except (SapwoodError, msgspec.DecodeError) as error:
            response = PlainTextResponse(str(error), 400)
        response.headers.update(headers)
        return response

    async def page(request: Request) -> Response:
        # The map lets modules import each other by plain names, and still present the token.
        imports = {f"/page/{each.name}": f"/page/{each.name}?token={token}" for each in _PAGE.glob("*.js")}
        template = Template((_PAGE / "index.html").read_text("utf-8"))
        return HTMLResponse(template.substitute(token=token, nonce=nonce, imports=json.dumps(imports)))

    def member(request: Request) -> Subject:
        numbered = {str(number): each for number, each in enumerate(members)}
        if (found := numbered.get(request.query_params.get("member", "0"))) is None:
            raise SapwoodError(f"There is no such member; they are numbered from 0 to {len(members) - 1}.")
        return found

    async def frame(request: Request) -> Response:
        subject = member(request)
        shown = subject.frame(msgspec.convert(dict(request.query_params), Asked, strict=False))
        if shown is None:
            return Response(status_code=204)
        names = [each.name for each in members]
        return _json(shown | {"name": subject.name, "members": names, "breakpoints": subject.breakpoints})

    async def timeline(request: Request) -> Response:
        selection = msgspec.convert(dict(request.query_params), Selection, strict=False)
        return _json(member(request).history.page(selection))

    async def why(request: Request) -> Response:
        return _json(causes(member(request).history, request.path_params["entry"]))

    async def control(request: Request) -> Response:
        body = b""
        async for part in request.stream():
            body += part
            if len(body) > LARGEST_REQUEST:
                return PlainTextResponse(f"A request may hold {LARGEST_REQUEST} bytes.", 413)
        member(request).control(msgspec.json.decode(body, type=Control))
        return Response(status_code=204)

    routes = [
        Route("/", page),
        Route("/api/frame", frame),
        Route("/api/timeline", timeline),
        Route("/api/why/{entry:int}", why),
        Route("/api/control", control, methods=["POST"]),
        Mount("/page", StaticFiles(directory=_PAGE)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(BaseHTTPMiddleware, dispatch=guard)])


def _json(value: object) -> Response:
    return Response(encoded(msgspec.json.encode, value), media_type="application/json")


def _refusal(request: Request, token: str) -> str | None:
    host = request.headers.get("host", "")
    if host.partition(":")[0] not in _LOOPBACK:
        return "The dashboard answers only as 127.0.0.1 or localhost."
    if request.headers.get("origin", f"http://{host}") != f"http://{host}":
        return "The dashboard takes no requests from other sites."
    if not secrets.compare_digest(request.query_params.get("token", "").encode(), token.encode()):
        return "The token is missing or wrong; open the whole address that Sapwood printed."
    return None
