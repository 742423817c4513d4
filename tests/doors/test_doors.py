"""A game needs nothing outside its own folder but its place in the registry."""

from contextlib import closing

from gibble.games.game import by_name
from gibble.games.moves import line
from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.simulation.evening import Clock, Evening, Plan
from gibble.simulation.paced import PacedEvening
from gibble.voice.dialogue.answers import answer
from gibble.voice.examples import QUESTION
from gibble.voice.intents import Request
from gibble.voice.speech import Speech
from tests.doors.game import DOORS
from tests.games.builders import refused
from tests.host.venue import Venue, said, tokens
from tests.voice.living_room import SeatedByTouch

WITH_DOORS = by_name(*GAMES.values(), DOORS)


def offer(page, kind):
    return next((one for one in page.view["offers"] if one["kind"] == kind), None)


def test_it_is_played_by_touch_and_by_a_bot_across_a_restart_and_recorded(tmp_path):
    with Venue(tmp_path, WITH_DOORS) as venue:
        party = venue.party(2)
        assert party.tv.view["game_settings"]["doors"] == ["door_rounds"]
        assert party.tv.take("add_bot")["ok"]
        assert party.tv.take("start", "doors")["ok"]
        party.catch_up()
        assert party.phones[0].take("open_door", "2")["ok"]
        assert "Doors! Find the prize." in said(party.tv)
        before, held = party.tv.view, tokens(party)

        venue.restart()
        party = venue.rejoin(party.tv.room, held)
        assert [party.tv.view[key] for key in ("board", "waiting")] == [before["board"], [2, 3]]
        for _ in range(3):
            venue.wait(2)
            party.catch_up()
            for phone in party.phones:
                assert not offer(phone, "open_door") or phone.take("open_door", "1")["ok"]
        party.catch_up()
        board = party.tv.view["board"]
        assert (party.tv.view["phase"], board["round"]) == ("over", 2)

        venue.restart()
        record = venue.http("GET", f"/api/records/{party.tv.view['record']}").json()
        assert (record["game"], record["title"], record["board"]) == ("doors", "Doors", board)
        sheet = venue.http("GET", f"/api/records/{record['id']}.csv").text.splitlines()
        assert sheet[0].endswith('"prizes"') and sheet[1].endswith(f",{len(board['finders'])}")


def test_its_own_setting_and_number_of_players_are_obeyed(tmp_path):
    clock = Clock()
    with closing(Host(tmp_path, Speech(), WITH_DOORS, clock)) as host:
        result = Evening(host, clock, Plan("doors", 3, seed=1, settings={"door_rounds": "3"})).play()
        assert result == {"finished": True, "rounds": 3, "moves": 9}
        with refused("at most 4 players"):
            Evening(host, clock, Plan("doors", 5, seed=1)).begin()


def test_a_host_without_the_game_leaves_its_room_as_it_is(tmp_path):
    clock = Clock()
    with closing(Host(tmp_path, Speech(), WITH_DOORS, clock)) as host:
        evening = Evening(host, clock, Plan("doors", 2, seed=1))
        evening.begin()
    with closing(Host(tmp_path, Speech(), GAMES)) as host, refused("left as it is"):
        host.find_room(evening.room.code)


def test_it_is_chosen_and_played_by_voice(speech, tmp_path):
    clock, heard = Clock(), []
    with closing(Host(tmp_path, speech, WITH_DOORS, clock)) as host:
        result = SeatedByTouch(host, clock, Plan("doors", 2, seed=1, phones=False), heard.append).play()
    assert (result["finished"], result["moves"], result["wrong_moves"]) == (True, 4, 0), heard
    assert result["utterances"] >= 5


def test_its_pace_is_measured_and_shows_a_slower_voice(tmp_path):
    def pace_at(speed):
        clock = Clock()
        with closing(Host(tmp_path, Speech(), WITH_DOORS, clock)) as host:
            evening = PacedEvening(host, clock, Plan("doors", 3, seed=1, settings={"pace": speed}))
            pace = evening.first_game()
        assert sum(pace.seconds.values()) == clock.now > pace.host_seconds
        assert pace.words.total() == sum(len(said.split()) - 2 for said in evening.transcript)
        return pace

    usual, slow = pace_at("normal"), pace_at("slowest")
    assert slow.host_seconds > 1.2 * usual.host_seconds
    assert usual.longest_wait[0] > 0 and usual.longest_wait[1] == "open"


def test_the_other_games_rules_are_never_given_for_it(tmp_path):
    with Venue(tmp_path, WITH_DOORS) as venue:
        party = venue.party(2, "doors")
        view = venue.host.find_room(party.tv.room).room.view("watcher")
        assert answer(Request(QUESTION, "winning"), view) == [line("voice.other")]
