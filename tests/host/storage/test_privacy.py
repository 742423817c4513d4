"""What earlier parties left, and who is shown it."""

import json
from dataclasses import replace

import pytest

from gibble.bench.host_party import SocketParty
from gibble.host.storage.database import StoreError
from tests.host.network.test_guests import everything_sent
from tests.host.storage.test_records_and_decks import upload
from tests.host.venue import refusal
from tests.saves.samples import PLAYERS, SAYINGS, history, position, token

CARDS = "\n".join(f"Our family secret number {number}" for number in range(20))


def choices(page, setting):
    page.catch_up()
    offer = page.offer("set", setting)
    return [choice["value"] for choice in offer["choices"]] if offer else []


def listed(venue, what, field, browser=None):
    cookies = {"gibble-browser": browser} if browser else {}
    return [one[field] for one in venue.http("GET", f"/api/{what}", guest=True, cookies=cookies).json()]


def finish_as_guests(venue, game):
    """Each device is a browser, whose cookie is its seat's number."""
    played = history(game)
    venue.write(played[played.index(position(game, "over")) - 1])
    pages = [venue.guest(Cookie=f"gibble-browser={seat}") for seat in range(PLAYERS + 1)]
    for seat, page in enumerate(pages):
        page.enter("BCDF", token(seat))
    party = SocketParty(pages[0], pages[1:])
    party.play_until(lambda view: view["record"])
    return party


def test_a_guests_room_has_only_the_starter_decks_until_the_host_shares_one(venue):
    upload(venue, "Smiths.txt", CARDS)
    guests = SocketParty.gather(venue.guest, 3)
    assert "Smiths" not in everything_sent(guests.tv) and "Smiths" not in listed(venue, "decks", "name")
    assert "Smiths" in choices(venue.party(0).tv, "flibble_deck")

    assert venue.http("PUT", "/api/shared/flibble/Smiths").json() == {"shared": True}
    assert guests.tv.take("set", "Smiths", about="flibble_deck")["ok"]
    venue.http("DELETE", "/api/shared/flibble/Smiths")

    assert "no longer here" in refusal(guests.tv.take("start", "flibble"))
    assert not any("family secret" in everything_sent(page) for page in guests.pages)


def test_sharing_outlives_a_restart_but_not_new_cards_or_a_namesake(venue):
    upload(venue, "Smiths.txt", CARDS)
    venue.http("PUT", "/api/shared/flibble/Smiths")
    venue.restart()
    assert "Smiths" in listed(venue, "decks", "name")

    venue.host.library.extend("Smiths", ["A newer secret"])
    assert "Smiths" not in listed(venue, "decks", "name")

    venue.http("PUT", "/api/shared/flibble/Smiths")
    venue.host.library.remove("flibble", "Smiths")
    upload(venue, "Smiths.txt", CARDS.upper())
    assert venue.http("GET", "/api/shared/flibble/Smiths").json() == {"shared": False}


def test_a_look_by_the_host_gives_a_guests_room_nothing_but_its_own_table_may_bring_the_key(venue):
    upload(venue, "Smiths.txt", CARDS)
    tv = SocketParty.gather(venue.guest, 0).tv

    venue.page().enter(tv.room, table=True)
    assert "Smiths" not in choices(tv, "flibble_deck")

    venue.page().enter(tv.room, tv.token, table=True)
    venue.restart()
    assert "Smiths" in choices(venue.enter(tv.room, tv.token), "flibble_deck")


def test_a_room_from_an_older_gibble_has_the_hosts_decks_once_the_host_resumes_it(venue):
    upload(venue, "Smiths.txt", CARDS)
    venue.write(replace(position("flibble", "over"), by_host=None))
    tv = venue.enter("BCDF", token(0), table=True)
    assert "Smiths" not in choices(tv, "flibble_deck")

    venue.page().enter("BCDF", table=True)
    assert "Smiths" in choices(tv, "flibble_deck")


def test_a_guest_is_shown_the_games_that_their_browser_played_in_or_has_a_link_to(venue):
    record = finish_as_guests(venue, "flibble").tv.view["record"]
    venue.restart()

    assert [listed(venue, "records", "id", str(seat)) for seat in range(PLAYERS + 1)] == [[record]] * 5
    assert listed(venue, "records", "id") == listed(venue, "records", "id", "stranger") == []
    reply = venue.http("GET", f"/api/records/{record}", guest=True, cookies={"gibble-browser": "friend"})
    assert reply.json().keys() == {"id", "game", "title", "players", "ended", "board"}
    assert reply.headers["Cache-Control"] == "no-store"
    venue.restart()
    assert listed(venue, "records", "id", "friend") == [record]


def test_a_guests_room_can_start_only_from_a_language_that_its_table_may_see(venue):
    book = finish_as_guests(venue, "gibberers").tv.view["phrasebook"]
    stranger, player = venue.guest(Cookie="gibble-browser=stranger"), venue.guest(Cookie="gibble-browser=2")
    for page in (stranger, player):
        page.enter(table=True)

    venue.page(headers={"Cookie": "gibble-browser=1"}).enter(stranger.room, table=True)

    assert book not in everything_sent(stranger)
    assert choices(player, "language") == ["new", book]


def test_sayings_outlive_a_restart_and_a_failing_disk_is_no_error(venue, monkeypatch):
    code = venue.party(1).tv.room
    venue.host.find_room(code).room.keep_sayings(SAYINGS)
    venue.restart()
    room = venue.host.find_room(code).room
    assert room.sayings == SAYINGS

    def refuse(*_):
        raise StoreError("the disk is full")

    monkeypatch.setattr(venue.host.store, "save", refuse)
    room.keep_sayings({})
    assert room.sayings == {}


@pytest.mark.parametrize("inherits", [True, False])
def test_sayings_follow_a_kept_language_into_another_room_and_are_never_sent_out(venue, inherits):
    played = history("gibberers")
    last = played[played.index(position("gibberers", "over")) - 1]
    word = last.party.match.basic("yes").spelling
    first = venue.resume(replace(last, sayings={word: SAYINGS["moku"]}))
    first.play_until(lambda view: view["record"])
    record, book, sent = first.tv.view["record"], first.tv.view["phrasebook"], everything_sent(first.tv)
    venue.restart()
    tv = venue.party(2).tv
    venue.host.find_room(tv.room).room.keep_sayings({word: ("M OW K UW", "M UW"), "other": ("T EH",)})

    if inherits:
        tv.take("set", book, about="language")
    tv.take("start", "gibberers")

    saved = json.loads(venue.stored(tv.room))["content"]["sayings"]
    assert saved == {word: ["M OW K UW", *["M AA K UW"] * inherits, "M UW"], "other": ["T EH"]}
    paths = ("records", f"records/{record}", f"records/{record}.csv", "rooms", f"phrasebooks/{book}")
    sent += everything_sent(tv) + "".join(venue.http("GET", f"/api/{path}").text for path in paths)
    assert "M AA K UW" not in sent
