"""How soon the host replies and stops, and how long it talks, over games played by voice."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from gibble.bench.figures import Figure, p95
from gibble.bench.interrupting import stops
from gibble.bench.live_evening import LiveEvening, seconds_of
from gibble.bench.materials import speech_models
from gibble.folders import cache_folder
from gibble.games.open_flibble.state import OpenFlibble
from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.simulation.acoustics import TAIL_SECONDS
from gibble.simulation.evening import Clock, Plan
from gibble.simulation.script import varied_names
from gibble.simulation.voices import Voices, open_voices
from gibble.voice.speech import Speech, sentences_at_hand
from gibble_speech.audio import RATE
from gibble_speech.listening import Models
from gibble_speech.speaking import Speaker

CUE_SECONDS = 0.3
GAMES_PLAYED = 2
PLAYERS = 4


class TimedEvening(LiveEvening):
    """A wait runs from the end of speech until the reply's first words are ready to play."""

    def __init__(self, host: Host, clock: Clock, plan: Plan, voices: Voices) -> None:
        super().__init__(host, clock, plan, voices)
        self.waits: list[float] = []
        self.talk: dict[tuple[int, int], float] = defaultdict(float)
        self._speech_ends = float("inf")
        self._unmeasured: list[tuple[tuple[int, int], dict[str, Any]]] = []

    def stream(self, audio: bytes, device: str) -> None:
        self._speech_ends = self.clock.now + len(audio) / 2 / RATE - TAIL_SECONDS
        super().stream(audio, device)
        # Synthesized only now, or it would count as the listener's work.
        for turn, line in self._unmeasured:
            spoken = seconds_of(self.sound_of(line)) if line["text"] else 0
            self.talk[turn] += CUE_SECONDS * bool(line["cue"]) + line["pause"] + spoken
        self._unmeasured = []

    def receive(self, event: str, payload: Any) -> None:
        super().receive(event, payload)
        for line in payload["lines"] if event == "say" else ():
            # A reply to the first half of a sentence is not the one that its speaker waits for.
            if line["text"] and self.live_time and self.clock.now > self._speech_ends:
                self.start_of(line)
                self.waits.append(self.live_time - self._speech_ends)
                self._speech_ends = float("inf")
            match = self.room.party.playing
            if isinstance(match, OpenFlibble) and match.round > 1:
                self._unmeasured.append(((match.round, match.turn), line))


def measure() -> Iterator[Figure]:
    model = speech_models()
    yield first_start(model)
    with (
        closing(open_voices()) as voices,
        # The host speaks as it would after a default install.
        closing(Speech(Speaker(voices.engine, cache_folder()))) as speech,
        TemporaryDirectory(prefix="gibble-") as data,
    ):
        speech.start_listening(model)
        if folder := sentences_at_hand():
            speech.use_sentences(folder)
        clock = Clock()
        with closing(Host(Path(data), speech, GAMES, clock)) as host:
            yield from replies(host, clock, voices)
            yield from stops(host, clock, voices)


def first_start(models: Models) -> Figure:
    """With the models at hand and an empty cache, so that everything is built and fitted."""
    with (
        TemporaryDirectory(prefix="gibble-") as cache,
        patch.dict(os.environ, GIBBLE_CACHE=cache),
        closing(Speech()) as speech,
    ):
        started = time.perf_counter()
        speech.start_listening(models)
        return Figure("A first start, until the host listens", time.perf_counter() - started, "s")


def replies(host: Host, clock: Clock, voices: Voices, games: int = GAMES_PLAYED) -> Iterator[Figure]:
    waits: list[float] = []
    turns: list[float] = []
    for seed in range(games):
        plan = Plan("flibble", PLAYERS, seed, phones=False, names=varied_names(PLAYERS, seed))
        evening = TimedEvening(host, clock, plan, voices)
        evening.play()
        waits += evening.waits
        turns += evening.talk.values()
    yield Figure(
        f"End of speech to the first spoken sound, p95 of {len(waits)} ({voices.engine} voices)",
        p95(waits),
        "s",
        f"median {median(waits):.2f} s",
        "at most 0.5 s",
    )
    yield Figure(
        "Talking in a turn of open-card Flibble after round 1, mean", mean(turns), "s", target="at most 35 s"
    )
    yield Figure("The same, shortest", min(turns), "s")
    yield Figure(f"The same, longest of {len(turns)}", max(turns), "s", target="at most 60 s")
