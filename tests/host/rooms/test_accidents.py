"""What goes wrong at parties, as the host's sockets see it."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from gibble.host import host
from gibble.host.network import sockets
from gibble.host.rooms import automatic_moves
from tests.host.venue import refusal, said, seat, tokens
from tests.saves.samples import GAMES, MID_ROUND, PHASES, position, situations

ACCIDENTS = ("leave", "skip", "replace")


@pytest.fixture
def quick_bots(monkeypatch):
    monkeypatch.setattr(host, "PULSE_SECONDS", 0.005)
    monkeypatch.setattr(automatic_moves, "BOT_PAUSE_SECONDS", 0)
    monkeypatch.setattr(automatic_moves, "RETRY_SECONDS", 0)


def in_mid_choice(venue):
    party = venue.party(3, "flibble")
    ben = party.phones[1]
    ben.take("pick", "2")
    return party, ben


def hang_up(page, witness):
    number = page.view["seat"]
    page.close()
    witness.until(lambda: not seat(witness, number)["connected"])


def test_a_reload_in_mid_choice_gives_back_the_same_view(venue):
    party, ben = in_mid_choice(venue)
    hang_up(ben, party.tv)

    again = venue.enter(ben.room, ben.token)

    assert again.view == ben.view
    party.tv.until(lambda: seat(party.tv, 2)["connected"])


@pytest.mark.parametrize("restart", [False, True])
def test_a_table_that_comes_back_while_the_others_are_out_holds_no_secret(venue, restart):
    party = venue.party(2)
    party.tv.take("join", "Cleo")
    party.tv.take("set", "secret", about="cards")
    party.tv.take("start", "flibble")
    party.tv.take("step_out", "3")
    secrets = party.tv.view["board"]["hand"]["cards"]
    assert secrets[0] in " ".join(said(party.tv))
    venue.restart() if restart else party.tv.close()

    again = venue.enter(party.tv.room, party.tv.token)

    assert again.view["board"]["hand"] is None
    assert not any(secret in " ".join(said(again)) for secret in secrets)
    assert again.take("step_out", "3")["ok"]


def test_a_seat_stays_connected_when_its_old_socket_ends_after_the_new_one_began(venue):
    party, ben = in_mid_choice(venue)
    again = venue.enter(ben.room, ben.token)

    ben.close()
    hang_up(party.phones[2], party.tv)

    assert seat(party.tv, 2)["connected"]
    assert again.take("pick", "1")["ok"]


def test_a_phone_that_falls_silent_is_noticed_in_the_middle_of_a_move_and_keeps_its_seat(venue, monkeypatch):
    monkeypatch.setattr(sockets, "PING_SECONDS", 0.1)
    monkeypatch.setattr(sockets, "PONG_SECONDS", 1.5)
    venue.restart()
    party = venue.party(2)
    locked = party.phones[1]

    locked.link.socket.eio._send_packet = lambda _: asyncio.sleep(0)
    deadline = time.monotonic() + 30
    while seat(party.tv, 2)["connected"] and time.monotonic() < deadline:
        for pace in ("slow", "fast"):
            assert party.tv.take("set", pace, about="pace")["ok"]

    assert not seat(party.tv, 2)["connected"]
    assert venue.enter(locked.room, locked.token).view["seat"] == 2


def test_a_new_phone_takes_over_in_mid_choice_once_the_owner_allows_it(venue):
    party, old = in_mid_choice(venue)
    hand, offer = old.view["board"]["hand"], old.offer("pick")["id"]
    new = venue.enter(old.room)

    new.take("claim", "2")
    assert new.view["board"]["hand"] is None
    assert "asks for Ben's seat" in " ".join(said(party.tv))
    party.phones[0].take("admit", "yes")

    new.catch_up()
    assert (new.view["seat"], new.view["board"]["hand"]) == (2, hand)
    assert refusal(old.call("move", {"offer": offer, "value": "1"}))
    assert (old.view["role"], old.view["board"]["hand"]) == ("watcher", None)


def test_a_phone_that_reloads_while_it_waits_to_be_let_in_is_still_let_in(venue):
    party, _ = in_mid_choice(venue)
    new = venue.enter(party.tv.room)
    new.take("claim", "2")
    new.close()

    party.tv.take("admit", "yes")

    assert venue.enter(new.room, new.token).view["seat"] == 2


@pytest.mark.parametrize("twin", ["Ada", " ada ", "A\u200bda"])
def test_two_players_cannot_have_one_name(venue, twin):
    party = venue.party(1)
    second = venue.enter(party.tv.room)

    assert "already called" in refusal(second.take("join", twin))
    assert second.take("join", "Ada B")["ok"]
    assert [shown["name"] for shown in second.view["seats"]] == ["Ada", "Ada B"]


def at_once(*moves):
    with ThreadPoolExecutor(len(moves)) as threads:
        return sorted(threads.map(lambda move: move[0].call("move", move[1])["ok"], moves))


def test_of_two_who_join_at_once_under_one_name_one_gets_it(venue):
    room = venue.party(0).tv.room
    twins = [venue.enter(room), venue.enter(room)]

    assert at_once(*((page, {"offer": page.offer("join")["id"], "value": "Sam"}) for page in twins)) == [
        False,
        True,
    ]


def test_two_taps_on_start_at_once_start_one_game(venue):
    party = venue.party(3)
    taps = [(party.tv, "flibble"), (party.phones[0], "gibberers")]

    assert at_once(*((page, {"offer": page.offer("start")["id"], "value": game}) for page, game in taps)) == [
        False,
        True,
    ]
    assert venue.saved(party.tv.room).games == 1


def play_on_without_the_awaited(venue, save, accident, room="BCDF"):
    party = venue.resume(save, room)
    before = party.tv.view
    people = range(1, len(party.phones) + 1)
    number = next(one for one in (*before["waiting"], before["board"].get("mentor"), 1) if one in people)
    awaited = party.phones.pop(number - 1)

    if accident == "leave":
        assert awaited.take("leave")["ok"]
        awaited.close()
    else:
        hang_up(awaited, party.tv)
        assert party.tv.take(accident, str(number))["ok"]

    party.play_until(lambda view: view["phase"] != before["phase"])
    party.close()
    return party.tv.view


@pytest.mark.parametrize("accident", ACCIDENTS)
@pytest.mark.parametrize(("game", "phase"), [pair for pair in PHASES if pair[1] != "over"])
def test_play_goes_on_without_the_awaited_player_in_every_phase(quick_bots, venue, game, phase, accident):
    after = play_on_without_the_awaited(venue, position(game, phase), accident)

    assert after["game"] == game and after["phase"] not in (phase, "lobby")


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_play_goes_on_without_the_awaited_player_whatever_they_were_being_asked(quick_bots, venue, game):
    for number, save in enumerate(situations(game)):
        if save.party.playing:
            after = play_on_without_the_awaited(venue, save, ACCIDENTS[number % 3], f"R{number}")
            assert after["game"] == game


@pytest.mark.parametrize("game", GAMES)
def test_a_player_who_leaves_after_the_end_stays_in_the_result(venue, game):
    party = venue.resume(position(game, "over"))
    board = party.tv.view["board"]

    party.phones[0].take("leave")

    party.catch_up()
    assert party.tv.view["board"] == board
    assert party.phones[1].take("start", "flibble")["ok"]


def test_a_replaced_player_comes_back_to_their_seat(venue):
    party, ben = in_mid_choice(venue)
    hang_up(ben, party.tv)
    party.tv.take("replace", "2")

    again = venue.enter(ben.room, ben.token)

    assert again.take("back")["ok"]
    assert again.view["board"]["hand"] == ben.view["board"]["hand"]


def test_when_the_owner_leaves_the_next_player_runs_the_room(venue):
    party, ben = in_mid_choice(venue)

    party.phones[0].take("leave")

    assert ben.take("pause")["ok"]
    assert ben.view["owner"] == 2


def test_an_owner_who_vanishes_is_waited_for_and_then_succeeded(venue):
    party, ben = in_mid_choice(venue)
    ada = party.phones[0]
    hang_up(ada, ben)

    venue.wait(automatic_moves.OWNER_GRACE_SECONDS - 1)
    assert venue.saved(ben.room).owner == 1
    venue.wait(2)

    assert ben.take("pause")["ok"]
    back = venue.enter(ada.room, ada.token)
    assert (back.view["seat"], back.view["owner"]) == (1, 2)


def test_phones_play_on_while_the_tv_is_closed_and_it_reopens_where_they_are(venue):
    party = venue.party(3, "flibble")
    party.tv.call("playing", {"on": True})
    closed, party.tv = party.tv, party.phones[0]
    closed.close()
    closed.open = False

    party.play_until(lambda view: view["phase"] == "match")
    tv = venue.enter(closed.room, closed.token, table=True)

    assert (tv.view["role"], tv.view["phase"]) == ("table", "match")
    assert not venue.host.find_room(tv.room).room.speaking


def test_the_hosts_own_browser_reopens_a_table_with_no_token(venue):
    party = venue.party(3, "flibble")
    party.tv.close()
    tv = venue.page()

    tv.enter(party.tv.room, table=True)

    assert tv.view["role"] == "table"


@pytest.mark.parametrize("game", GAMES)
def test_after_a_restart_every_page_sees_what_it_saw(venue, game):
    party = venue.resume(position(game, MID_ROUND[game]))
    party.tv.take("set", "slow", about="pace")
    party.catch_up()
    before = [page.view | {"room": None} for page in party.pages]

    venue.restart()
    party = venue.rejoin(party.tv.room, tokens(party))

    assert [page.view | {"room": None} for page in party.pages] == before
    party.play_until(lambda view: view["phase"] != MID_ROUND[game])


def test_a_restart_keeps_every_step_that_can_be_undone(venue):
    party = venue.party(2, "gibberers")
    room, boards = venue.host.find_room(party.tv.room).room, []
    for kind, value in (("name", "Zorbia"), ("quick_start", "")):
        boards.append(party.tv.view["board"])
        assert party.tv.take(kind, value)["ok"]
    kept = room.party.kept
    assert len(kept) == 2

    venue.restart()
    party = venue.rejoin(party.tv.room, tokens(party))

    assert venue.host.find_room(party.tv.room).room.party.kept == kept
    for board in reversed(boards):
        assert party.tv.take("undo")["ok"] and party.tv.view["board"] == board
