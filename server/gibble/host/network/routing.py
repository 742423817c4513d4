"""What the HTTP routes share."""

import io
from typing import NoReturn

from flask import Blueprint, Response, abort, current_app, send_file

from gibble.games.moves import Line, line
from gibble.host.host import Host
from gibble.host.network.guests import guest_address
from gibble.lines.catalogue import plain, render

api = Blueprint("api", __name__)


def the_host() -> Host:
    host: Host = current_app.extensions["gibble"]
    return host


def refuse(status: int, reason: Line) -> NoReturn:
    abort(status, plain(render(reason)))


def require_host_rights() -> None:
    if guest_address() is not None:
        refuse(403, line("host.host_only"))


def download(content: bytes, name: str) -> Response:
    return send_file(io.BytesIO(content), mimetype="text/csv", as_attachment=True, download_name=name)
