"""How soon the host replies to a spoken command, and how long it talks, over games played by voice."""

import io
import os
import time
import wave
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

from gibble.bench.figures import Figure, p95
from gibble.folders import cache_folder
from gibble.games.flibble.open_cards import OpenFlibble
from gibble.games.moves import Offer
from gibble.games.party.rules import Action
from gibble.host.host import Host
from gibble.host.room import Connection
from gibble.simulation.acoustics import TAIL_SECONDS
from gibble.simulation.by_voice import SpokenEvening
from gibble.simulation.evening import Clock, Plan
from gibble.voice.speech import Speech
from gibble_speech.audio import RATE
from gibble_speech.errors import SpeechError
from gibble_speech.model import find_model
from gibble_speech.sounds import Word
from gibble_speech.speaking import Speaker

CUE_SECONDS = 0.3
GAMES = 3


class TimedEvening(SpokenEvening):
    """A wait is the audio that had to arrive after the speech, and then the real time that the host took."""

    def __init__(self, host: Host, clock: Clock, plan: Plan) -> None:
        super().__init__(host, clock, plan)
        self.waits: list[float] = []
        self.talk: dict[tuple[int, int], float] = defaultdict(float)
        self._speech_ends = 0.0
        self._fed_at: float | None = None

    def stream(self, audio: bytes, device: str) -> None:
        self._speech_ends = self.clock.now + len(audio) / 2 / RATE - TAIL_SECONDS
        super().stream(audio, device)

    def make(self, action: Action, offer: Offer) -> None:
        # A real table pauses while the host talks, and the next graph is built meanwhile.
        self.opened.ears.tick()
        self.opened.ears.wait()
        super().make(action, offer)

    def feed(self, page: Connection, chunk: bytes) -> None:
        self._fed_at = time.perf_counter()
        super().feed(page, chunk)
        self.opened.ears.wait()
        self._fed_at = None

    def receive(self, event: str, payload: Any) -> None:
        for line in payload["lines"] if event == "say" else ():
            seconds = (
                CUE_SECONDS * bool(line["cue"]) + line["pause"] + (self._say(line) if line["text"] else 0)
            )
            if line["text"] and self._fed_at is not None:
                self.waits.append(self.clock.now - self._speech_ends + time.perf_counter() - self._fed_at)
                self._fed_at = None
            match = self.room.party.playing
            if isinstance(match, OpenFlibble) and match.round > 1:
                self.talk[match.round, match.turn] += seconds

    def _say(self, line: dict[str, Any]) -> float:
        parts = [part if isinstance(part, str) else Word(**part) for part in line["text"]]
        with wave.open(io.BytesIO(self.speaker.say(parts, line["voice"], line["rate"]))) as sound:
            return float(sound.getnframes() / sound.getframerate())


def measure() -> Iterator[Figure]:
    model = find_model(
        Path(os.environ["GIBBLE_MODEL"]) if os.environ.get("GIBBLE_MODEL") else None, cache_folder()
    )
    if model is None:
        raise SpeechError("This section needs the speech model: name it with --model.")
    waits: list[float] = []
    turns: list[float] = []
    with closing(Speech(Speaker())) as speech, TemporaryDirectory(prefix="gibble-") as data:
        speech.start_listening(model)
        clock = Clock()
        with closing(Host(Path(data), speech, clock)) as host:
            for seed in range(GAMES):
                evening = TimedEvening(host, clock, Plan("flibble", players=4, seed=seed, phones=False))
                evening.play()
                waits += evening.waits
                turns += evening.talk.values()
    slow = p95(waits)
    yield Figure(
        f"End of a command to the first spoken sound, p95 of {len(waits)}",
        slow,
        "s",
        target="at most 1 s",
    )
    yield Figure("Talking in a turn of open-card Flibble after round 1, mean", mean(turns), "s")
    yield Figure(f"The same, longest of {len(turns)}", max(turns), "s", target="at most 60 s")
