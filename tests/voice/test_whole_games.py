"""Every move as synthesized speech, in wordings that the host's examples do not hold."""

import json
import subprocess
import sys
import wave
from contextlib import closing
from importlib.util import find_spec

import pytest

from gibble.games.party.rules import Action
from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.simulation.by_voice import SpokenEvening
from gibble.simulation.evening import TABLE_DEVICE, Clock, Plan
from tests.voice.living_room import SeatedByTouch


def simulate(*arguments):
    command = [
        sys.executable,
        "-m",
        "gibble",
        "simulate",
        *arguments,
        "--by-voice",
        "--json",
        "--players",
        "3",
    ]
    return json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout)


def test_a_turn_of_open_card_flibble_is_played_by_talking_and_recorded(speech, tmp_path):
    clock, plan = Clock(), Plan("flibble", 3, seed=1, phones=False)
    with closing(Host(tmp_path / "data", speech, GAMES, clock)) as host:
        evening = SeatedByTouch(host, clock, plan, print, recordings=tmp_path)
        evening.begin()
        for _ in range(8):
            if not evening.kinds["tell"]:
                evening.turn()
        result = evening.result()
    assert (evening.kinds["tell"], result["wrong_moves"], result["voices"]) == (1, 0, "system")
    recordings = list(tmp_path.glob("*.wav"))
    assert len(recordings) == result["utterances"] > result["moves"]
    with wave.open(str(recordings[0])) as sound:
        assert sound.getnframes() > sound.getframerate()


@pytest.mark.parametrize(
    ("taken", "counted"), [("Emily", None), ("Emmalay", "near_misses"), ("Ben", "wrong_moves")]
)
def test_what_stands_is_marked_against_what_was_meant(speech, tmp_path, monkeypatch, taken, counted):
    clock = Clock()
    with closing(Host(tmp_path, speech, GAMES, clock)) as host:
        evening = SpokenEvening(host, clock, Plan("flibble", 3, seed=1, phones=False))
        join = evening._offer(TABLE_DEVICE, "join")
        monkeypatch.setattr(
            evening, "_speak", lambda *_: evening.room.submit(Action(TABLE_DEVICE, join.id, taken))
        )
        evening.make(Action(TABLE_DEVICE, join.id, "Emily"), join)
    assert [name for name, count in evening.counts.items() if count] == ([counted] if counted else [])


@pytest.mark.slow
@pytest.mark.timeout(3600)
def test_both_games_are_played_to_their_end_with_secret_and_open_cards(model_folder, monkeypatch):
    voice = "piper" if find_spec("piper") else "system"
    if voice == "piper":
        monkeypatch.delenv("GIBBLE_OFFLINE")
    games = [["flibble"], ["gibberers", "--short"]]
    results = [
        simulate(*game, *cards, "--seed", "1", "--voice", voice)
        for game in games
        for cards in ([], ["--open-cards"])
    ]
    print(*results, sep="\n")
    assert all(result["finished"] for result in results)
    keys = (
        "utterances",
        "corrections",
        "repeats",
        "moves",
        "wrong_moves",
        "near_misses",
        "abandoned",
        "asides",
        "out_of_turn",
    )
    total = {key: sum(result[key] for result in results) for key in keys}
    assert total["asides"] and total["out_of_turn"]
    # Wider than the targets: Piper never says a line the same way twice, and four games are a small sample.
    assert total["repeats"] <= 0.10 * (total["utterances"] - total["corrections"])
    assert total["wrong_moves"] <= 0.01 * total["moves"]
    assert total["wrong_moves"] + total["near_misses"] + total["abandoned"] <= 0.12 * total["moves"]


@pytest.mark.slow
@pytest.mark.timeout(1800)
def test_a_table_that_forgets_is_taught_and_finishes_a_short_game(model_folder):
    taught = ("--forgetful", "--begin", "teach", "--voice", "system")
    result = simulate("gibberers", "--short", "--open-cards", *taught, "--seed", "2")
    print(result)
    assert result["finished"] and result["look_ups"] > 0
    # On the simulation's own clock, which the machine's speed does not move.
    assert result["minutes_to_first_round"] <= 5
