"""What teaching does for a table that forgets, over short games of Gibberers played by voice."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

from gibble.bench.figures import Figure
from gibble.bench.materials import speech_models
from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.simulation.evening import Clock, Plan
from gibble.simulation.forgetting import ForgetfulEvening
from gibble.simulation.voices import Voices, open_voices
from gibble.voice.speech import Speech, sentences_at_hand
from gibble_speech.speaking import Speaker

GAMES_EACH_WAY = 2
PLAYERS = 4


def measure() -> Iterator[Figure]:
    with closing(Speech(Speaker())) as speech, closing(open_voices()) as voices:
        speech.start_listening(speech_models())
        if folder := sentences_at_hand():
            speech.use_sentences(folder)
        taught, quick = (
            [play(speech, voices, opening, seed) for seed in range(GAMES_EACH_WAY)]
            for opening in ("teach", "quick")
        )
    yield Figure(
        f"From choosing the game to its first round, taught, mean of {len(taught)} ({voices.engine} voices)",
        _minutes(taught),
        "min",
        f"{_minutes(quick):.1f} min with Quick start",
        "at most 4 min",
    )
    yield Figure(
        "Look-ups in a round, taught", _look_ups(taught), "", f"{_look_ups(quick):.1f} with Quick start"
    )
    finished = sum(result["finished"] for result in (*taught, *quick))
    yield Figure("Games finished", finished, f"of {len(taught) + len(quick)}")


def play(speech: Speech, voices: Voices, opening: str, seed: int) -> dict[str, Any]:
    plan, clock = Plan("gibberers", PLAYERS, seed, False, {"length": "short"}, opening=opening), Clock()
    with (
        TemporaryDirectory(prefix="gibble-") as data,
        closing(Host(Path(data), speech, GAMES, clock)) as host,
    ):
        return ForgetfulEvening(host, clock, plan, voices=voices).play()


def _minutes(results: list[dict[str, Any]]) -> float:
    return float(mean(result["minutes_to_first_round"] for result in results))


def _look_ups(results: list[dict[str, Any]]) -> float:
    return float(sum(result["look_ups"] for result in results) / sum(result["rounds"] for result in results))
