"""Players and tables in more than one home."""

from dataclasses import replace

import pytest

from gibble.games.moves import Refusal
from gibble.games.party.state import NEW_HOME
from gibble.games.registry import GAMES
from gibble.host.storage.saves import Save, dump_save, load_save
from tests.games.party.rooms import TV, Room

FAR_TV = "far tv"


@pytest.fixture
def room():
    """Ada is at the first table, and another home has a table with nobody at it yet."""
    room = Room(1, cards="secret")
    links = {FAR_TV: NEW_HOME, "Lone": NEW_HOME, "Far": 1, "Stale": 7}
    room.resources = replace(room.resources, public=True, invited_to=links)
    assert room.do(FAR_TV, "be_table") == "Another home asks for a table of its own. Allow it?"
    room.do("Ada", "admit", "yes")
    return room


def test_a_link_names_a_home_and_the_owner_admits_whoever_follows_it(room):
    assert room.do("Far", "join", "Far") == "Far asks to join from another home. Allow it?"
    assert room.view("Far").role == "watcher"
    with pytest.raises(Refusal, match="name_taken"):
        room.do("Lone", "join", "far")
    room.do("Ada", "admit", "yes")
    for name in ("Lone", "Stale", "Near"):
        room.let_in(name, "join", name)

    assert [seat.home for seat in room.party.seats] == [0, 1, 2, 3, 0]
    assert [seat.name for seat in room.party.seats if room.party.is_alone(seat.device)] == ["Lone", "Stale"]
    assert load_save(dump_save(Save("uid", room.party)), GAMES).party == room.party


def test_another_homes_table_runs_the_game_but_not_the_door(room):
    room.do("Far", "join", "Far")
    assert {"start", "set", "join"} <= room.offered(FAR_TV)
    assert not {"admit", "remove", "make_owner"} & room.offered(FAR_TV)
    room.do(TV, "admit", "no")
    assert len(room.party.seats) == 1


def test_a_table_holds_the_secrets_only_of_its_own_homes_players(room):
    room.do(TV, "join", "Ben")
    room.do(FAR_TV, "join", "Cleo")
    room.do(TV, "start", "flibble")

    for table, seat, name in ((TV, "2", "Ben"), (FAR_TV, "3", "Cleo")):
        assert [choice.value for choice in room.offer(table, "step_out").choices] == [seat]
        assert room.prompt(table).startswith(f"{name} has a secret choice")
    with pytest.raises(Refusal):
        room.do(FAR_TV, "step_out", 2)


def test_a_phone_in_the_wrong_home_moves(room):
    room.let_in("Lone", "join", "Lone")
    assert [choice.value for choice in room.offer("Lone", "move_home").choices] == ["0", "1"]
    room.do("Lone", "move_home", 1)
    assert not room.party.is_alone("Lone")
    room.do("Lone", "move_home", NEW_HOME)
    assert room.party.is_alone("Lone")
    assert "move_home" not in Room(2).offered("Ada")


def test_a_host_who_is_alone_plays_on_the_table_and_goes_on_running_the_room():
    room = Room()
    room.resources = replace(room.resources, public=True, invited_to={"Far": NEW_HOME})
    room.let_in("Far", "join", "Far")

    room.do(TV, "join_alone", "Ada")

    assert (room.view(TV).role, room.party.is_alone(TV), room.party.owner) == ("player", True, 2)
    room.do(TV, "add_bot")
    room.do(TV, "start", "flibble")
    assert room.view(TV).board.hand.cards
