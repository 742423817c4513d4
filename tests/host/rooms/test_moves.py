"""A move is checked, saved, and only then seen."""

import json
import sqlite3
import threading
from contextlib import closing

import pytest
import socketio

from gibble.games.party import views
from gibble.games.party.rules import Action
from gibble.host.rooms.connection import Connection
from gibble.host.storage.database import FILE
from tests.host.venue import eventually, refusal, said, tokens
from tests.saves.samples import position


@pytest.mark.parametrize(("game", "players"), [("flibble", 3), ("gibberers", 2)])
def test_a_whole_game_is_played_from_views_and_offers_alone(venue, game, players):
    party = venue.party(players)
    party.tv.take("set", "short", about="length")
    party.tv.take("start", game)

    party.play_until(lambda view: view["phase"] == "over")

    assert venue.http("GET", f"/api/records/{party.tv.view['record']}").json()["game"] == game


def test_an_illegal_move_gets_a_reason_and_changes_nothing(venue):
    party = venue.party(3, "flibble")
    ada = party.phones[0]
    spent = ada.offer("pick")["id"]
    ada.take("pick", "1")
    party.catch_up()
    before = venue.stored(ada.room), [page.view for page in party.pages]
    absent = next(letter for letter in "zqxjkvwyfbghm" if letter not in ada.offer("spell")["letters"])

    assert "can't be done now" in refusal(ada.call("move", {"offer": spent, "value": "2"}))
    assert "can't be done now" in refusal(ada.call("move", {"offer": "win"}))
    assert "not one of the choices" in refusal(ada.take("pick", "3"))
    assert "empty" in refusal(ada.take("spell", " "))
    assert absent.upper() in refusal(ada.take("spell", f"{absent}{absent}a"))
    assert "not in a room" in refusal(venue.page().call("move", {"offer": spent}))

    party.catch_up()
    assert (venue.stored(ada.room), [page.view for page in party.pages]) == before


def test_a_move_is_on_disk_before_any_page_is_sent_it(venue):
    party = venue.party(1)
    room, seen = venue.host.find_room(party.tv.room).room, []
    room.connect(Connection("onlooker", lambda *_: seen.append(len(venue.saved(room.code).seats))))
    seen.clear()

    party.tv.take("add_bot")

    assert set(seen) == {2}


def test_a_move_that_cannot_be_saved_is_seen_by_nobody(venue):
    party = venue.party(3, "flibble")
    ada = party.phones[0]
    before = [page.view for page in party.pages]

    with closing(sqlite3.connect(venue.data / FILE)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert "another program is holding" in refusal(ada.take("pick", "1"))

    party.catch_up()
    assert [page.view for page in party.pages] == before
    assert ada.take("pick", "1")["ok"]


def test_a_page_that_cannot_be_sent_to_costs_nobody_else_their_view_or_acknowledgement(venue, caplog):
    party = venue.party(1)
    room = venue.host.find_room(party.tv.room).room
    room.connect(broken := Connection(room.party.tables[0], lambda *_: None))
    broken.send = lambda *_: 1 / 0

    assert party.phones[0].take("add_bot")["ok"]

    assert len(party.phones[0].view["seats"]) == 2
    room.disconnect(broken)
    assert "could not be shown" in caplog.text
    caplog.clear()


def test_a_state_that_cannot_be_shown_is_never_saved(venue, monkeypatch, caplog):
    party = venue.party(1)
    before, view = venue.stored(party.tv.room), views.view
    monkeypatch.setattr(
        views, "view", lambda state, *rest: 1 / 0 if len(state.seats) > 1 else view(state, *rest)
    )

    assert "nothing was changed" in refusal(party.tv.take("add_bot"))

    assert venue.stored(party.tv.room) == before
    assert party.tv.take("set", "slow", about="pace")["ok"]
    caplog.clear()


def test_secret_choices_made_at_once_all_count(venue):
    party = venue.party(8, "flibble")
    taps = [threading.Thread(target=phone.take, args=("pick", "1")) for phone in party.phones]
    for tap in taps:
        tap.start()
    for tap in taps:
        tap.join()

    assert all(hand.picked for hand in venue.saved(party.tv.room).match.hands)


def test_a_secret_choice_sends_nothing_to_the_other_pages(venue):
    party = venue.party(3, "flibble")
    others = [party.tv, *party.phones[1:]]
    before = [page.received["view"][-1] for page in others]

    party.phones[0].take("pick", "1")

    party.catch_up()
    assert [page.received["view"][-1] for page in others] == before


def test_a_timer_waits_for_the_tables_voice_and_survives_a_restart(venue):
    party = venue.resume(position("gibberers", "enlighten"))
    full = party.tv.view["timer"]["seconds"]
    venue.wait(100)
    party.tv.call("playing", {"on": True})
    venue.wait(50)
    party.tv.call("playing", {"on": False})

    venue.restart()
    party = venue.rejoin(party.tv.room, tokens(party))

    assert party.tv.view["timer"] == {"seconds": full - 100, "running": True}
    venue.wait(full)
    party.tv.until(lambda: party.tv.view["phase"] != "enlighten")


def test_a_command_is_answered_to_the_page_that_asked(venue):
    party = venue.party(3, "flibble")
    before = [len(said(page)) for page in party.pages]

    assert party.phones[0].call("command", {"name": "rules"})["ok"]

    grew = [len(said(page)) > count for page, count in zip(party.pages, before, strict=True)]
    assert grew == [False, True, False, False]


def test_an_ordinary_client_plays_over_polling_and_its_audio_may_come_in_a_burst(venue):
    party = venue.party(1)
    client, shown = socketio.Client(reconnection=False), []
    client.on("view", shown.append)
    client.connect(f"http://127.0.0.1:{venue.port}", transports=["polling"])
    try:
        client.call("enter", {"room": party.tv.room.lower()})
        for _ in range(100):
            client.emit("audio", bytes(3200))
        eventually(lambda: shown)
        join = next(offer for offer in shown[-1]["offers"] if offer["kind"] == "join")
        assert client.call("move", {"offer": join["id"], "value": "Polly"}) == {"ok": True}
    finally:
        client.disconnect()
    assert "Polly" in json.dumps(venue.http("GET", "/api/rooms").json())


def test_an_idle_room_leaves_memory_and_comes_back(venue):
    party = venue.party(3, "flibble")
    room = venue.host.find_room(party.tv.room).room
    hand, pick = party.phones[0].view["board"]["hand"], party.phones[0].offer("pick")["id"]
    party.close()
    eventually(lambda: not room.connections)

    venue.wait(601)

    assert venue.host.rooms == []
    with pytest.raises(Exception, match="no_such_room"):
        room.submit(Action(room.party.seats[0].device, pick, "1"))
    assert venue.rejoin(room.code, tokens(party)).phones[0].view["board"]["hand"] == hand


def test_a_refusal_is_marked_as_a_secret_only_if_it_is_one(venue):
    ada = venue.party(3, "flibble").phones[0]
    ada.take("pick", "1")
    absent = next(letter for letter in "zqxjkvwyfbghm" if letter not in ada.offer("spell")["letters"])

    assert ada.take("spell", f"{absent}{absent}a")["secret"] is True
    assert "secret" not in ada.take("spell", " ")
