"""Moving on together."""

import random

import pytest

from gibble.games.moves import REFEREE, TABLE, Player, View, line
from gibble.games.readiness import Readiness
from tests.games.builders import ADA, BEN, CLEO, DIEGO, players

ON, READY = line("party.resume"), line("party.back")


def shown(readiness, table, seat):
    return readiness.staged(View("scores", "1", ON, None), table, seat, ON, READY)


def pressed(table, *seats):
    readiness = Readiness()
    for seat in seats:
        assert shown(readiness, table, seat).offers
        readiness = readiness.after_next(seat, table)
    return readiness


def test_play_moves_on_when_the_last_person_is_ready_and_waits_for_no_bot():
    table = players(4, bots=[DIEGO])
    assert shown(pressed(table, ADA), table, TABLE).waiting == (BEN, CLEO)
    assert shown(pressed(table, ADA, BEN), table, CLEO).offers[0].label == ON
    assert pressed(table, ADA, BEN, CLEO) is None


@pytest.mark.parametrize(
    ("seats", "last_call"), [((ADA,), False), ((ADA, BEN), False), ((ADA, BEN, CLEO), True), ((TABLE,), True)]
)
def test_the_table_or_most_players_start_a_last_call_which_the_referee_ends(seats, last_call):
    table = players(4)
    clocks = shown(pressed(table, *seats), table, REFEREE).timers
    assert [(clock.kind, clock.shown) for clock in clocks] == [("next", True)] * last_call
    assert pressed(table, *seats, REFEREE) is None


def test_those_with_no_phone_are_given_the_last_call_and_no_button():
    table = (Player(ADA, "Ada"), Player(BEN, "Ben", phone=False), Player(CLEO, "Cleo", phone=False))
    assert not shown(Readiness(), table, BEN).offers
    assert pressed(table, ADA).last_call


def test_one_person_among_bots_moves_on_at_once():
    table = players(3, bots=[BEN, CLEO])
    assert pressed(table, ADA) is None and pressed(table, TABLE) is None


def test_nobody_waits_for_one_who_has_gone():
    readiness = pressed(players(3), ADA, BEN)
    assert not readiness.is_complete(players(3)) and readiness.is_complete(players(3, bots=[CLEO]))
    assert not Readiness().is_complete(players(3, bots=[ADA, BEN, CLEO]))


@pytest.mark.parametrize("seed", range(20))
def test_however_often_the_others_press_they_cannot_skip_a_person_who_has_not(seed):
    chance = random.Random(seed)
    table = tuple(
        Player(seat, str(seat), phone=chance.random() < 0.7) for seat in range(1, chance.randint(3, 9))
    )
    readiness, others = Readiness(), [TABLE, *(one.seat for one in table[1:])]
    for seat in chance.choices(others, k=40):
        if shown(readiness, table, seat).offers:
            readiness = readiness.after_next(seat, table)
            assert readiness is not None
