"""What the HTTP routes share."""

import io
from typing import NoReturn

from flask import Blueprint, Response, abort, send_file

from gibble.games.moves import Line, line
from gibble.host.network.visitors import has_the_key, the_host
from gibble.lines.catalogue import plain, render

__all__ = ["api", "download", "refuse", "require_host_rights", "the_host"]

api = Blueprint("api", __name__)


def refuse(status: int, reason: Line) -> NoReturn:
    abort(status, plain(render(reason)))


def require_host_rights() -> None:
    if not has_the_key():
        refuse(403, line("host.host_only"))


def download(content: bytes, name: str) -> Response:
    return send_file(io.BytesIO(content), mimetype="text/csv", as_attachment=True, download_name=name)
