"""Timers that nobody chose leave time for a player who is read to."""

from dataclasses import replace

import pytest

from gibble.games.party.state import REFEREE_DEVICE
from gibble.host.rooms.automatic_moves import UNHURRIED_PACE, AutomaticMoves
from gibble.host.rooms.room import Room
from tests.voice.talking import FLIBBLE, GIBBERERS, at  # noqa: F401

# ruff: noqa: F811

PHONE = "phone 0"
LONGEST_WAIT = 40


def seconds_until_it_moves_on(table):
    moves, stage = AutomaticMoves(table.room), table.view.stage
    for second in range(1, LONGEST_WAIT):
        table.clock.now += 1
        moves.tick()
        if table.view.stage != stage:
            return second
    return None


@pytest.mark.parametrize(("unhurried", "pace"), [(False, 1), (True, UNHURRIED_PACE)])
def test_a_question_waits_longer_for_an_unhurried_seat(at, unhurried, pace):
    table = at(replace(GIBBERERS, opening="teach"), "practice")
    table.pages[PHONE].unhurried = unhurried
    (seconds,) = table.room.countdowns.values()
    assert seconds_until_it_moves_on(table) == seconds / pace


def test_an_unhurried_seat_slows_nothing_that_does_not_ask_it(at):
    usual, table = at(FLIBBLE, "reveal"), at(FLIBBLE, "reveal")
    table.pages[PHONE].unhurried = True
    assert seconds_until_it_moves_on(table) == seconds_until_it_moves_on(usual) < LONGEST_WAIT


def test_with_no_table_speaking_the_game_waits_for_a_phone_that_reads_the_news(at):
    table = at(FLIBBLE, "reveal")
    table.room.set_playing(table.pages[PHONE], True)
    assert seconds_until_it_moves_on(table) is None
    table.room.set_playing(table.pages[PHONE], False)
    assert seconds_until_it_moves_on(table)


def test_a_reveal_that_nobody_hears_stays_long_enough_to_be_read(at, monkeypatch):
    table = at(FLIBBLE, "reveal")
    monkeypatch.setattr(Room, "voiced", True)
    for unheard in (True, False):
        (timer,) = table.room.view(REFEREE_DEVICE).timers
        assert timer.reading and seconds_until_it_moves_on(table) == timer.seconds + timer.reading * unheard
