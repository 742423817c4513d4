"""The HTTP routes that import a deck."""

from typing import Any

from flask import Response, abort, jsonify, request

from gibble.decks.apart import read_apart
from gibble.decks.deck import Deck
from gibble.decks.reading import Wishes
from gibble.decks.shortfall import shortfall
from gibble.decks.splitting import SPLITS
from gibble.decks.templates import template
from gibble.games.cards import DECK_KINDS, DeckKind
from gibble.games.moves import line
from gibble.host.network.routing import api, download, refuse, require_host_rights, the_host
from gibble.text_files import ENCODINGS


def deck_summary(deck: Deck) -> dict[str, Any]:
    return {"name": deck.name, "game": deck.game, "count": deck.count, "builtin": deck.builtin}


def deck_kind(name: str) -> DeckKind:
    return next((game for game in DECK_KINDS if game == name), None) or abort(404)


@api.get("/api/decks/template/<game>")
def deck_template(game: str) -> Response:
    return download(template(deck_kind(game)), f"{game}-template.csv")


@api.get("/api/decks/choices")
def deck_choices() -> Response:
    return jsonify(encodings=ENCODINGS, splits=SPLITS)


def with_warning(deck: Deck, *, of_words: bool = False) -> dict[str, Any]:
    return deck_summary(deck) | {"warning": shortfall(deck, the_host().games, of_words=of_words)}


@api.post("/api/decks/preview")
def preview_deck() -> Response:
    deck, shown = read_apart(*_upload(), keeping=False)
    return jsonify(with_warning(deck, of_words=shown["proposed"]) | shown)


@api.post("/api/decks")
def add_deck() -> Response:
    deck, told = read_apart(
        *_upload(), keeping=True, skip_bad_rows=request.form.get("skip_bad_rows") == "true"
    )
    the_host().library.keep(deck)
    the_host().refresh()
    return jsonify(with_warning(deck, of_words=told["proposed"]) | told)


def _upload() -> tuple[str, bytes, Wishes]:
    require_host_rights()
    file = request.files.get("file") or refuse(400, line("host.no_file"))
    game, *others = (request.form.get(name) or None for name in ("game", "column", "encoding", "split"))
    if game and game not in DECK_KINDS:
        refuse(400, line("common.not_a_choice"))
    return file.filename or "", file.read(), Wishes(deck_kind(game) if game else None, *others)
