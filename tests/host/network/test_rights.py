"""Walks the tables of docs/protocol.md as a stranger, with no key and no code."""

import re
from pathlib import Path

import pytest

from gibble.host.network.app import create_app
from gibble.host.network.sockets import Sockets
from tests.host.storage.test_records_and_decks import finish, upload
from tests.host.venue import Venue, refusal

PROTOCOL = (Path(__file__).parents[3] / "docs" / "protocol.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| (`.+?`) \| (Anyone|Link|Code|Room|Key) \|", PROTOCOL, re.MULTILINE)
WHO = {name: who for names, who in ROWS for name in re.findall("`(.+?)`", names)}
ROUTES = {name: who for name, who in WHO.items() if " " in name}
EVENTS = {name: who for name, who in WHO.items() if " " not in name}
BODY = {"key": "guess", "name": "ours", "text": ["hello"], "spelling": "moku"}


def shape(route):
    return re.sub(r"<.+?>|(?<=/)[A-Z]+", "*", route.partition("?")[0])


@pytest.fixture(params=["", "https://games.example.org"], ids=["at home", "public"])
def used(request, tmp_path):
    """A host with a room, a record and a deck."""
    with Venue(tmp_path, public_url=request.param) as venue:
        upload(venue, "Family.txt", b"The warmth left on a seat")
        venue.finished = finish(venue, "flibble").tv.view
        yield venue


def test_the_tables_name_every_route_and_event(venue):
    app = create_app(venue.host)
    served = {
        shape(f"{method} {rule.rule}")
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    Sockets(app, venue.host, None)

    assert set(map(shape, ROUTES)) == served
    assert set(EVENTS) == app.extensions["socketio"].server.handlers["/"].keys() - {"connect", "disconnect"}


def test_a_stranger_learns_nothing_and_changes_nothing_by_any_route(used):
    code, record = used.finished["room"]["code"], used.finished["record"]
    kept = lambda: [used.http("GET", f"/api/{what}").json() for what in ("rooms", "decks", "records")]  # noqa: E731
    before = kept()
    assert all(word in str(before) for word in (code, record, "Family", "Cleo"))

    for route, who in ROUTES.items():
        method, path = route.split()
        # What the key guards is refused even to someone who knows its name.
        known = {"CODE": code, "ID": record, "NAME": "Family"} if who == "Key" else {}
        blanks = {"CODE": "BBBB", "ID": "0" * 24, "GAME": "flibble", "FILE": "app.js", "URL": "x"} | known
        path = re.sub("[A-Z]{2,}", lambda found, blanks=blanks: blanks[found[0]], path)
        reply = used.http(method, path, guest=True, json=BODY if method == "POST" else None)

        assert (reply.status_code == 403 and "needs the host's key" in reply.text) == (who == "Key"), route
        assert who != "Link" or reply.status_code == 404, route
        assert reply.status_code != 500, route
        secrets = (code, record, '"Family"', "warmth", '"Cleo"', used.key)
        assert not [word for word in secrets if word in reply.text], route
    assert kept() == before


def test_a_stranger_is_refused_every_event(used):
    stranger, before = used.guest(), used.stored("BCDF")

    for event, who in EVENTS.items():
        reply = stranger.call(
            event,
            bytes(640)
            if event == "audio"
            else {"on": True, "offer": "start", "name": "score", "text": "Who?"},
        )
        assert ("no room with the code" if who == "Code" else "not in a room") in refusal(reply), event

    assert not stranger.received and used.stored("BCDF") == before
