"""The HTTP routes that import a deck."""

from typing import Any

from flask import Response, abort, jsonify, request

from gibble.decks.deck import Deck
from gibble.decks.preview import account, preview
from gibble.decks.reading import Reading, Wishes, read_file
from gibble.decks.shortfall import shortfall
from gibble.decks.templates import template
from gibble.games.cards import DECK_KINDS, DeckKind
from gibble.games.moves import line
from gibble.host.network.routing import api, download, refuse, require_host_rights, the_host


def deck_summary(deck: Deck) -> dict[str, Any]:
    return {"name": deck.name, "game": deck.game, "count": deck.count, "builtin": deck.builtin}


def deck_kind(name: str) -> DeckKind:
    return next((game for game in DECK_KINDS if game == name), None) or abort(404)


@api.get("/api/decks/template/<game>")
def deck_template(game: str) -> Response:
    return download(template(deck_kind(game)), f"{game}-template.csv")


def _reading() -> Reading:
    require_host_rights()
    file = request.files.get("file") or refuse(400, line("host.no_file"))
    game, column, encoding = (request.form.get(name) or None for name in ("game", "column", "encoding"))
    if game and game not in DECK_KINDS:
        refuse(400, line("common.not_a_choice"))
    wishes = Wishes(deck_kind(game) if game else None, column, encoding)
    return read_file(file.filename or "", file.read(), wishes)


def with_warning(deck: Deck) -> dict[str, Any]:
    return deck_summary(deck) | {"warning": shortfall(deck, the_host().games)}


@api.post("/api/decks/preview")
def preview_deck() -> Response:
    reading = _reading()
    return jsonify(with_warning(reading.deck) | preview(reading))


@api.post("/api/decks")
def add_deck() -> Response:
    reading = _reading()
    deck = the_host().library.keep(reading.to_keep(skip_bad_rows=request.form.get("skip_bad_rows") == "true"))
    the_host().refresh()
    return jsonify(with_warning(deck) | account(reading))
