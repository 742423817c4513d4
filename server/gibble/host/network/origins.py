"""The names that a host goes by, and telling its own pages from another site's."""

import json
import re
import socket
from collections.abc import Collection, Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Request, Response

from gibble.games.moves import Line, line
from gibble.host.network.visitors import as_address
from gibble.lines.catalogue import plain, render

# Nobody on the internet can own a name that ends in one of these.
LOCAL_ENDINGS = (".local", ".localhost", ".localdomain", ".lan", ".home", ".home.arpa", ".internal", ".test")
USUAL_PORTS = {"http": 80, "https": 443}


def _name_in(host: str) -> str:
    try:
        return (urlsplit(f"//{host}").hostname or "").rstrip(".")
    except ValueError:
        return ""


def read_public_url(text: str) -> str:
    """As a browser names it in `Origin`. Raises a ValueError that says what is wrong."""
    text = text.strip()
    try:
        url = urlsplit(text if "//" in text else f"https://{text}")
        name, port = (url.hostname or "").rstrip(".").encode("idna").decode(), url.port
    except ValueError:
        url, name, port = urlsplit(""), "", None
    if url.scheme not in USUAL_PORTS or url.username or not re.fullmatch(r"[\w.:-]+", name):
        raise ValueError(f'"{text}" is not an address such as https://games.example.org.')
    if url.path.strip("/") or url.query or url.fragment:
        raise ValueError(f'"{text}" has a path, and gibble needs a name of its own: leave the path out.')
    return f"{url.scheme}://{in_url(name)}" + ("" if port in (None, USUAL_PORTS[url.scheme]) else f":{port}")


def in_url(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def refuse_other_sites(app: WSGIApplication, names: Collection[str], public_url: str) -> WSGIApplication:
    """Wraps Socket.IO as well as the routes. `names` are further names that this host goes by."""
    known = {
        name.lower().rstrip(".")
        for name in (*names, socket.gethostname(), urlsplit(public_url).hostname or "")
    }

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if reason := _objection(Request(environ, populate_request=False, shallow=True), known, public_url):
            body = json.dumps({"error": plain(render(reason))})
            return Response(body, 403, mimetype="application/json")(environ, start_response)
        return app(environ, start_response)

    return guarded


def _objection(asked: Request, known: Collection[str], public_url: str) -> Line | None:
    name = _name_in(asked.host)
    # A site can point its own name at this computer, and its pages then pass for ours.
    if not name or not (name in known or "." not in name or name.endswith(LOCAL_ENDINGS) or as_address(name)):
        return line("host.unknown_name", name=name)
    # Some proxies put their own target in place of the name that the browser asked for.
    origin = (asked.origin or public_url).lower()
    foreign = origin != public_url and origin.partition("://")[2] != asked.host.lower()
    # Engine.IO's JSONP transport is loaded as a script, which names no origin.
    if foreign or (asked.path.startswith("/socket.io") and "j" in asked.args):
        return line("host.other_site")
    return None
