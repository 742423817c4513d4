"""The built pages, compressed, under a policy that lets them load nothing from elsewhere."""

import gzip
import mimetypes
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote, urlencode

from flask import Blueprint, Response, abort, make_response, redirect, request
from werkzeug.security import safe_join

import gibble_web
from gibble.host.network.visitors import remember_browser, the_host, trade_key

STATIC = Path(gibble_web.__file__).parent / "static"
ROUTES = (
    "/",
    "/table",
    "/table/<name>",
    "/play",
    "/play/<name>",
    "/decks",
    "/records",
    "/records/<name>",
    "/phrasebooks",
    "/phrasebooks/<name>",
)
# Not left to `mimetypes`, which on Windows believes the registry.
TEXT_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

pages = Blueprint("pages", __name__)


@pages.after_app_request
def _add_policy(response: Response) -> Response:
    # Safari before 15.4 does not count WebSockets as 'self'.
    sockets = (
        f"ws://{request.host} wss://{request.host} {the_host().around.public_url.replace('http', 'ws', 1)}"
    )
    response.headers["Content-Security-Policy"] = (
        f"default-src 'self'; connect-src 'self' {sockets.strip()}; "
        "img-src 'self' data: blob:; media-src 'self' data: blob:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    return response


@pages.get("/static/<path:name>")
def _static(name: str) -> Response:
    path = Path(safe_join(str(STATIC), name) or abort(404))
    try:
        changed = path.stat().st_mtime_ns
        compress = path.suffix in TEXT_TYPES and request.accept_encodings["gzip"] > 0
        content = _compressed(path, changed) if compress else path.read_bytes()
    except (OSError, ValueError):
        abort(404)
    response = Response(content, mimetype=TEXT_TYPES.get(path.suffix) or mimetypes.guess_type(name)[0])
    if compress:
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    response.cache_control.no_cache = True
    response.add_etag()
    response.make_conditional(request)
    return response


@lru_cache(maxsize=256)
def _compressed(path: Path, changed: int) -> bytes:
    return gzip.compress(path.read_bytes(), mtime=0)


def _page(name: str = "") -> Response:
    if "key" not in request.args:
        response = _static("index.html")
    else:
        # The key leaves the address bar before any page is drawn, since that page may be on the TV.
        rest = urlencode({field: value for field, value in request.args.items() if field != "key"})
        response = make_response(redirect(quote(request.path) + (rest and f"?{rest}"), 303))
        trade_key(request.args["key"], response)
    response.cache_control.private = True
    remember_browser(response)
    return response


for route in ROUTES:
    pages.add_url_rule(route, view_func=_page)
