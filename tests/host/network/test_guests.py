"""What a guest on the network can and cannot do."""

import json

import pytest

from gibble.host.network.admission import device_of
from tests.host.venue import GUEST, refusal, said, words
from tests.saves.samples import position

AWKWARD_NAMES = ["<b>Al</b>", "[[x]]", "{name}", "👩‍👩‍👧", "שרה", "ليلى", "'); DROP TABLE rooms;--", "=1+1"]
HANDSHAKE = "/socket.io/?EIO=4&transport=polling"


def everything_sent(page):
    page.catch_up()
    return json.dumps([message for kept in page.received.values() for _, message in kept], ensure_ascii=False)


def test_tokens_are_long_all_different_and_never_stored_or_shown(venue):
    party = venue.party(8)
    held = [page.token for page in party.pages]

    assert len(set(held)) == 9 and min(map(len, held)) >= 32
    exposed = venue.stored(party.tv.room).decode() + "".join(map(everything_sent, party.pages))
    assert not any(token in exposed for token in held)


@pytest.mark.parametrize("chosen", ["a" * 32, "referee", "bot:1"])
def test_a_page_cannot_choose_its_own_token(venue, chosen):
    room = venue.party(1).tv.room
    first = venue.enter(room, chosen)
    first.take("join", "Sam")

    assert first.token != chosen
    assert venue.enter(room, chosen).view["role"] == "watcher"
    assert venue.page().enter(token=chosen, table=True)["token"] != chosen


def test_neither_a_saves_digest_nor_another_rooms_token_gives_a_seat(venue):
    ours, theirs = venue.party(1), venue.party(1)

    for claim in (device_of(ours.phones[0].token), theirs.phones[0].token, theirs.tv.token):
        assert venue.enter(ours.tv.room, claim, table=True).view["role"] == "watcher"


def test_a_seat_cannot_take_anothers_offers(venue):
    party = venue.party(3, "flibble")
    ada, ben, _ = party.phones
    watcher, before = venue.enter(ada.room), venue.stored(ada.room)

    for offer in ada.view["offers"]:
        value = offer["choices"][0]["value"] if offer["choices"] else ""
        for page in (ben, watcher):
            assert refusal(page.call("move", {"offer": offer["id"], "value": value, "seat": 1}))
    assert refusal(party.tv.call("move", {"offer": ada.offer("pick")["id"], "value": "1"}))
    assert venue.stored(ada.room) == before


def test_a_claim_gives_nothing_until_it_is_allowed_and_only_the_owner_or_table_may_allow_it(venue):
    party = venue.party(3, "flibble")
    ada, ben, cleo = party.phones
    stranger = venue.enter(ada.room)
    stranger.take("claim", "2")
    party.catch_up()

    for page in (stranger, cleo):
        assert refusal(page.call("move", {"offer": ada.offer("admit")["id"], "value": "yes"}))
    ada.take("admit", "no")

    party.catch_up()
    assert ben.view["seat"] == 2
    assert not any(card in everything_sent(stranger) for card in ben.view["board"]["hand"]["cards"])


def test_no_page_is_sent_another_seats_cards_whatever_it_asks(venue):
    party = venue.party(3, "flibble")
    ada = party.phones[0]
    others = [party.tv, *party.phones[1:], venue.enter(ada.room), venue.enter(ada.room, table=True)]
    ada.take("pick", "1")

    for page in (ada, *others):
        for name in ("repeat", "help", "rules", "turn", "score", "dictionary", "recap"):
            assert page.call("command", {"name": name})["ok"]

    for card in (json.dumps(card, ensure_ascii=False)[1:-1] for card in ada.view["board"]["hand"]["cards"]):
        assert card in everything_sent(ada)
        assert not any(card in everything_sent(page) for page in others)


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null", "http://["])
def test_a_page_from_another_origin_cannot_connect_or_ask(venue, origin):
    room = venue.party(1).tv.room

    with pytest.raises(ConnectionError):
        venue.page(headers={"Origin": origin})
    for method, path in [("GET", HANDSHAKE), ("GET", "/api/records"), ("DELETE", f"/api/rooms/{room}")]:
        reply = venue.http(method, path, headers={"Origin": origin})
        assert (reply.status_code, reply.json()) == (
            403,
            {"error": "Pages from other sites cannot use this host."},
        )
    assert venue.page(headers={"Origin": f"http://127.0.0.1:{venue.port}"}).enter(room)["ok"]


def test_another_site_cannot_connect_by_loading_a_script(venue):
    assert venue.http("GET", f"{HANDSHAKE}&j=0").status_code == 403


def test_a_site_that_points_its_own_name_at_the_host_is_refused(venue):
    with pytest.raises(ConnectionError):
        venue.page("rebound.example.com")
    for path in ("/", HANDSHAKE, "/api/records"):
        reply = venue.http("GET", path, headers={"Host": "rebound.example.com"})
        assert reply.status_code == 403 and "--name rebound.example.com" in reply.json()["error"]


def test_awkward_names_are_shown_said_and_saved_as_text(venue):
    tv = venue.party(0).tv

    for name in AWKWARD_NAMES:
        assert venue.enter(tv.room).take("join", name)["ok"]

    spoken = " ".join(said(tv))
    assert all(name in spoken for name in AWKWARD_NAMES)
    assert [shown["name"] for shown in tv.view["seats"]] == AWKWARD_NAMES
    assert venue.http("GET", "/api/rooms").json()[0]["players"] == AWKWARD_NAMES


def test_half_an_emoji_and_control_characters_are_dropped_from_any_text(venue):
    party = venue.resume(position("gibberers", "enlighten"))
    student = next(phone for phone in party.phones if phone.offer("know"))
    student.take("know")

    assert student.take("answer", "fi\x00re\x01 \ud83d")["ok"]

    assert student.view["board"]["answer"]["text"] == "fire"
    assert "code XY" in words(venue.page().enter("x\x00\udc00y")["error"])


def test_every_page_and_reply_carries_a_policy_that_allows_only_the_host(venue):
    for path in ("/", "/play/BCDF", "/api/qr?text=x", "/static/missing.js", "/static/..%2f__init__.py"):
        reply = venue.http("GET", path, guest=True)
        policy = reply.headers["Content-Security-Policy"]
        assert policy.startswith(f"default-src 'self'; connect-src 'self' ws://{GUEST}:{venue.port} ")
        assert "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
        assert not path.startswith("/static") or reply.status_code == 404
