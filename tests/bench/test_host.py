import sys

import pytest

from gibble.bench import host_load

DELAY_MS = 150
SLOW_HOST = f"""
import time
from gibble.cli.main import main
from gibble.host.rooms.room import Room

submit = Room.submit
Room.submit = lambda *given, **named: time.sleep({DELAY_MS / 1000}) or submit(*given, **named)
main()
"""


@pytest.mark.slow
def test_the_load_bench_shows_a_host_that_has_become_slow(monkeypatch):
    usual = host_load.serve_command
    monkeypatch.setattr(host_load, "PLAYERS", 3)
    monkeypatch.setattr(host_load, "SECONDS_BETWEEN_MOVES", 0.05)
    monkeypatch.setattr(
        host_load, "serve_command", lambda data: [sys.executable, "-c", SLOW_HOST, *usual(data)[3:]]
    )

    move, *others = host_load.rooms({1: 2, 2: 2})

    assert min(move.value, float(move.baseline.split()[0])) >= DELAY_MS
    assert all(figure.baseline for figure in others)


@pytest.mark.slow
def test_a_move_in_the_last_round_costs_less_than_twice_one_in_the_first():
    figure = host_load.rounds(1)

    # Both are one thread's CPU in the same run, so a busy machine changes neither much.
    assert figure.value < 2 * float(figure.baseline.split()[0])
