"""How soon a real host begins a line that nobody foresaw, in each voice, while it listens to someone talk."""

import io
import sys
import time
import wave
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import count, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import requests

from gibble.bench.figures import Figure, p95
from gibble.bench.host_page import Json, Page
from gibble.bench.host_process import HostProcess, serve_command
from gibble.bench.host_talk import SETTLING_SECONDS, in_enlighten, sentences, streaming
from gibble.folders import cache_folder
from gibble_speech.errors import SpeechError
from gibble_speech.sounds import sounds_of
from gibble_speech.speaking import Engine, Speaker, piper

# All different, so that none is remembered, and twelve words long.
LINES: list[list[str | Json]] = [
    [
        f"{name}, your new word is",
        {"spelling": new, "sounds": sounds_of(new)},
        ". Now say what you think it means.",
    ]
    for name, new in product(
        ("Ada", "Ben", "Cleo", "Dev", "Elena", "Farid", "Gus", "Hana"),
        ("floob", "snargle", "kwee", "tomaki", "zibbet"),
    )
]
# Spreads the lines over the talker's sentences and pauses.
SECONDS_BETWEEN_LINES = 0.3


class Timing(NamedTuple):
    # Until the first piece is here, and for which the line would then have fallen silent.
    first_ms: float
    gaps_ms: float


class Run(NamedTuple):
    timings: list[Timing]
    megabytes: float
    listening: bool


def measure() -> Iterator[Figure]:
    system = run("system", LINES)
    while_what = "while a microphone streams" if system.listening else "with no speech model to listen"
    name, target = f"time to the first sound {while_what}, p95", "at most 250 ms"
    theirs = p95([timing.first_ms for timing in system.timings])
    yield Figure(f"The system's voice: {name}", theirs, "ms", target=target)
    if not (piper.is_installed() and piper.has_voices(cache_folder())):
        return
    ours = run("piper", LINES)
    first = p95([timing.first_ms for timing in ours.timings])
    yield Figure(f"Piper: {name}", first, "ms", f"{theirs:.0f} ms for the system's voice", target)
    broken = sum(timing.gaps_ms > 0 for timing in ours.timings)
    yield Figure("Piper: lines that waited for a later piece", broken, f"of {len(LINES)}", target="none")
    if ours.megabytes:
        baseline = f"{system.megabytes:.0f} MB with the system's voice"
        yield Figure("The whole host's memory with Piper", ours.megabytes, "MB", baseline, "at most 1000 MB")


def run(engine: Engine, lines: list[list[str | Json]]) -> Run:
    with ExitStack() as stack:
        data = Path(stack.enter_context(TemporaryDirectory()))
        host = stack.enter_context(HostProcess([*serve_command(data), "--voice", engine]))
        http = stack.enter_context(requests.Session())
        http.trust_env, http.headers["Authorization"] = False, f"Bearer {host.key}"
        party = stack.enter_context(closing(in_enlighten(host, 4)))
        if listening := http.get(f"{host.url}/healthz").json()["listening"]:
            with closing(Speaker()) as talker:
                talk = np.concatenate(sentences(party, talker))
            party.tv.call("microphone", {"on": True})
            stack.enter_context(streaming([(party.tv, talk)]))
            time.sleep(SETTLING_SECONDS)
        timings = []
        for text in lines:
            time.sleep(SECONDS_BETWEEN_LINES * listening)
            timings.append(timed(_pieces(http, host.url, party.tv, text)))
        # Figures from a stand-in would pass for Piper's.
        if "stands in for Piper" in host.errors:
            raise SpeechError(host.errors.strip())
        return Run(timings, host.megabytes(with_engines=True) if sys.platform == "linux" else 0, listening)


def _pieces(http: requests.Session, url: str, page: Page, text: list[str | Json]) -> Iterator[float]:
    """The seconds of sound in each, as a page fetches them."""
    for number in count():
        reply = http.post(f"{url}/api/speech", json={"token": page.token, "text": text, "piece": number})
        if not reply.ok:
            raise SpeechError(reply.json()["error"])
        with wave.open(io.BytesIO(reply.content)) as file:
            yield file.getnframes() / file.getframerate()
        if "Gibble-More" not in reply.headers:
            return


def timed(pieces: Iterator[float]) -> Timing:
    asked = time.perf_counter()
    seconds = next(pieces)
    begun = time.perf_counter()
    ends, gaps = begun + seconds, 0.0
    for seconds in pieces:
        late = max(0, time.perf_counter() - ends)
        ends, gaps = ends + late + seconds, gaps + late
    return Timing((begun - asked) * 1000, gaps * 1000)
