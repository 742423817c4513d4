"""The routes of the languages that groups keep. Each is its players' own, as a record is."""

from typing import Any

from flask import Response, jsonify

from gibble.games.moves import line
from gibble.host.network import messages
from gibble.host.network.routing import api, refuse, require_host_rights
from gibble.host.network.visitors import browser, has_the_key, the_host
from gibble.host.storage.saves import Phrasebook


def _phrasebook(identifier: str) -> Phrasebook:
    return the_host().store.phrasebooks.get(identifier) or refuse(404, line("host.no_such_phrasebook"))


def _summary(book: Phrasebook) -> dict[str, Any]:
    return {
        "id": book.id,
        "name": book.language.name,
        "words": len(book.language.phrases),
        "players": book.players,
        "games": book.games,
        "played": book.played,
    }


@api.get("/api/phrasebooks")
def phrasebooks() -> Response:
    latest_first, is_host, viewer = reversed(the_host().store.phrasebooks.values()), has_the_key(), browser()
    return jsonify([_summary(book) for book in latest_first if is_host or viewer in book.viewers])


@api.get("/api/phrasebooks/<identifier>")
def phrasebook(identifier: str) -> Response:
    """Its id cannot be guessed. Whoever was given the link may read it, but not play on from it."""
    book = _phrasebook(identifier)
    phrases = sorted(book.language.phrases, key=lambda phrase: phrase.word.spelling.casefold())
    return jsonify(_summary(book) | {"phrases": messages.as_json(phrases)})


@api.delete("/api/phrasebooks/<identifier>")
def delete_phrasebook(identifier: str) -> Response:
    require_host_rights()
    the_host().store.delete_phrasebook(_phrasebook(identifier).id)
    the_host().refresh()
    return jsonify(ok=True)
