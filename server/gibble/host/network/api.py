"""The HTTP routes of docs/protocol.md, other than the pages."""

import io
from contextlib import suppress
from typing import Any

import segno
from flask import Response, jsonify, request
from werkzeug.exceptions import HTTPException

from gibble import __version__
from gibble.decks.deck import DeckError
from gibble.decks.reading import deck_name
from gibble.games.moves import Refusal, line
from gibble.games.party import table_cards
from gibble.host import limits
from gibble.host.network import messages, phrasebook_routes
from gibble.host.network.admission import device_of
from gibble.host.network.deck_routes import deck_kind, deck_summary, with_warning
from gibble.host.network.routing import api, download, refuse, require_host_rights
from gibble.host.network.visitors import browser, guest_address, has_the_key, the_host, trade_key
from gibble.host.storage.database import StoreError
from gibble.host.storage.records import as_csv
from gibble.host.storage.saves import Record
from gibble.lines.catalogue import plain, render, section
from gibble.voice.phonics import for_speech
from gibble_speech.errors import SpeechError
from gibble_speech.speaking import with_gaps

__all__ = ["api", "phrasebook_routes"]

LONGEST_QR_TEXT = 300
RECORD_FIELDS = ("id", "game", "title", "players", "ended")


@api.before_request
def _count_request() -> None:
    if not the_host().requests.spend(guest_address()):
        refuse(429, line("host.too_fast"))


@api.after_request
def _keep_out_of_caches(response: Response) -> Response:
    """The answer depends on who asks, and a proxy would otherwise keep a spreadsheet for everyone."""
    response.headers["Cache-Control"] = "no-store"
    return response


@api.app_errorhandler(HTTPException)
def _as_error(error: HTTPException) -> tuple[Response, int]:
    reason = plain(render(line("host.too_large"))) if error.code == 413 else error.description
    return jsonify(error=reason), error.code or 500


@api.errorhandler(DeckError)
def _bad_deck(error: DeckError) -> tuple[Response, int]:
    return jsonify(error=str(error)), 400


@api.errorhandler(Refusal)
def _refusal(error: Refusal) -> tuple[Response, int]:
    return jsonify(error=plain(render(error.public))), 400


@api.errorhandler(SpeechError)
def _no_speech(error: SpeechError) -> tuple[Response, int]:
    return jsonify(error=str(error)), 503


@api.errorhandler(StoreError)
def _no_disk(error: StoreError) -> tuple[Response, int]:
    return jsonify(error=plain(render(line("host.no_disk", cause=str(error))))), 503


@api.get("/healthz")
def health() -> Response:
    engines = the_host().engines
    return jsonify(version=__version__, listening=engines.listening, speaking=engines.speaking)


@api.get("/api/problems")
def problems() -> Response:
    require_host_rights()
    return jsonify(the_host().problems())


@api.get("/api/lines")
def page_lines() -> Response:
    lines, public = section("page") | section("deck_page"), bool(the_host().around.public_url)
    return jsonify(lines=lines, host=has_the_key(), public=public)


@api.post("/api/key")
def take_key() -> Response:
    response = jsonify(ok=True)
    if not trade_key(messages.OfferedKey.read_json(request.get_data()).key, response):
        refuse(403, line("host.wrong_key"))
    return response


@api.get("/api/qr")
def qr_code() -> Response:
    text = request.args.get("text", "")
    if not 0 < len(text) <= LONGEST_QR_TEXT:
        refuse(400, line("common.too_long", count=LONGEST_QR_TEXT) if text else line("common.empty"))
    picture = io.BytesIO()
    segno.make(text, micro=False).save(picture, kind="svg", border=2, light="white", omitsize=True)
    return Response(picture.getvalue(), mimetype="image/svg+xml")


@api.post("/api/speech")
def speak() -> Response:
    """Says only what the page sent, so a page can hear no secret that it was not shown."""
    host, asked = the_host(), messages.SpeechRequest.read_json(request.get_data())
    length = sum(
        len(part if isinstance(part, str) else max(part.spelling, part.sounds, key=len))
        for part in asked.text
    )
    if length > limits.LONGEST_SPEECH:
        refuse(400, line("common.too_long", count=limits.LONGEST_SPEECH))
    # Records and decks are in no room, and are read out a passage at a time.
    if length > limits.LONGEST_SPEECH_OUTSIDE_A_ROOM and not host.is_connected(device_of(asked.token or "")):
        refuse(403, line("common.too_long", count=limits.LONGEST_SPEECH_OUTSIDE_A_ROOM))
    # A later piece only carries on a line that has been paid for.
    if not asked.piece and not host.spoken_characters.spend(guest_address(), length):
        refuse(429, line("host.too_fast"))
    if not host.speech.speaker:
        refuse(503, line("host.no_voice"))
    word = host.speech.phonics.word
    parts = [
        part if isinstance(part, str) else for_speech(word(part.spelling, part.sounds)) for part in asked.text
    ]
    said = with_gaps(parts, asked.voice), asked.voice, asked.rate
    if asked.piece is None:
        sound, more = host.speech.speaker.say(*said), False
    else:
        sound, more = host.speech.speaker.piece(asked.piece, *said)
    host.expect(device_of(asked.token or ""), sound)
    return Response(sound, mimetype="audio/wav", headers={"Gibble-More": "1"} if more else {})


@api.post("/api/word")
def sound_out() -> Response:
    asked = messages.WordRequest.read_json(request.get_data())
    readings = the_host().speech.phonics.readings(asked.spelling)
    return jsonify(messages.as_json(readings[-1 if asked.other else 0]))


@api.get("/api/rooms")
def saved_rooms() -> Response:
    require_host_rights()
    return jsonify(the_host().saved_rooms())


@api.delete("/api/rooms/<code>")
def delete_room(code: str) -> Response:
    require_host_rights()
    if not the_host().delete_room(code):
        refuse(404, line("host.no_such_room", code=code))
    return jsonify(ok=True)


@api.get("/api/decks")
def decks() -> Response:
    host, is_host = the_host(), has_the_key()
    visible = (deck for deck in host.library.decks() if is_host or host.around.shared_decks.has(deck))
    return jsonify([deck_summary(deck) for deck in visible])


@api.route("/api/shared/<game>/<path:name>", methods=["GET", "PUT", "DELETE"])
def share_deck(game: str, name: str) -> Response:
    require_host_rights()
    deck, shared_decks = the_host().library.deck(deck_kind(game), name), the_host().around.shared_decks
    if request.method in ("PUT", "DELETE"):
        shared_decks.set(deck, shared=request.method == "PUT")
        the_host().refresh()
    return jsonify(shared=shared_decks.has(deck))


@api.post("/api/rooms/<code>/deck")
def keep_table_cards(code: str) -> Response:
    """The cards' texts are not sent back: those not yet played are still secret."""
    require_host_rights()
    cards = table_cards.allowed(the_host().find_room(code).room.party)
    if not cards:
        refuse(400, line("host.no_table_cards"))
    name = deck_name(messages.DeckName.read_json(request.get_data()).name)
    deck = the_host().library.extend(name, (card.text for card in cards))
    the_host().refresh()
    return jsonify(with_warning(deck))


@api.delete("/api/decks/<game>/<path:name>")
def remove_deck(game: str, name: str) -> Response:
    require_host_rights()
    deck = the_host().library.deck(deck_kind(game), name)
    the_host().around.shared_decks.set(deck, shared=False)
    the_host().library.remove(deck.game, deck.name)
    the_host().refresh()
    return jsonify(ok=True)


def _record(identifier: str) -> Record:
    return the_host().store.records.get(identifier) or refuse(404, line("host.no_such_record"))


def _summary(record: Record) -> dict[str, Any]:
    return {field: getattr(record, field) for field in RECORD_FIELDS}


@api.get("/api/records")
def records() -> Response:
    newest_first, is_host, viewer = reversed(the_host().store.records.values()), has_the_key(), browser()
    return jsonify([_summary(record) for record in newest_first if is_host or viewer in record.viewers])


@api.get("/api/records/<identifier>")
def record(identifier: str) -> Response:
    """Its id cannot be guessed, so whoever asks for it was given the link."""
    found = _record(identifier)
    if viewer := browser():
        with suppress(StoreError):
            the_host().store.add_viewer(found.id, viewer)
    return jsonify(_summary(found) | {"board": messages.as_json(found.board)})


@api.delete("/api/records/<identifier>")
def delete_record(identifier: str) -> Response:
    require_host_rights()
    the_host().store.delete_record(_record(identifier).id)
    the_host().refresh()
    return jsonify(ok=True)


@api.get("/api/records/<identifier>.csv")
def record_sheet(identifier: str) -> Response:
    found = _record(identifier)
    return download(as_csv(found, the_host().games), f"{found.game}-{found.ended[:10]}.csv")
