"""A host that is listening: how soon a tap shows on the TV, and how many talking rooms a core holds."""

import itertools
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import requests

from gibble.bench.figures import Figure, p95
from gibble.bench.host_load import PLAYERS
from gibble.bench.host_page import Json, Page
from gibble.bench.host_party import SocketParty
from gibble.bench.host_process import HostProcess, serve_command
from gibble.bench.materials import speech_models
from gibble.bench.stock import Stock
from gibble_speech.audio import RATE, Samples, decode_audio, to_pcm, to_samples
from gibble_speech.errors import SpeechError
from gibble_speech.sounds import Pronounced
from gibble_speech.speaking import Speaker

TAPS = 200
SECONDS_BETWEEN_TAPS = 0.13
# A room should cost no more among many than among few.
TALKING_ROOMS = (2, 8)
TALKING_SECONDS = 30
CHUNK = RATE // 10
SENTENCES = 8
PAUSE_SECONDS = 1.5
# How loud a talker is in the other players' phones, and the room's hiss in all.
OVERHEARD, HISS = 0.2, 0.002
SETTLING_SECONDS = 3


def measure() -> Iterator[Figure]:
    with (
        TemporaryDirectory() as data,
        HostProcess(serve_command(Path(data))) as host,
        closing(Speaker()) as voice,
    ):
        with requests.Session() as session:
            session.trust_env = False
            if not session.get(f"{host.url}/healthz").json()["listening"]:
                raise SpeechError(host.errors.strip())
        yield tap_to_tv(host, voice, TAPS)
        if sys.platform == "linux":
            memory = host.megabytes(with_engines=True)
            yield Figure("Memory after that, with the speech engines", memory, "MB", target="at most 750 MB")
            for count in TALKING_ROOMS:
                yield talking_rooms(host, voice, count, TALKING_SECONDS)
            if model := speech_models().vosk:
                yield against_stock(host, voice, Stock(model))


def in_enlighten(host: HostProcess, players: int, seed: int = 0) -> SocketParty:
    party = SocketParty.gather(host.page, players, seed)
    # A person teaches, since the app would answer every sentence.
    party.tv.take("set", "everyone", "mentor")
    party.tv.take("start", "gibberers")
    party.tv.take("name", "Zambo")
    party.tv.take("quick_start")
    party.play_until(lambda view: view["phase"] == "enlighten")
    return party


def sentences(party: SocketParty, voice: Speaker) -> list[Samples]:
    """Four words of the party's language and a pause, each. None starts an answer."""
    terms = party.tv.view["board"]["dictionary"]
    words = [Pronounced(**term["word"]) for term in terms if "I" not in term["meanings"]]
    said = (voice.say(party.chance.sample(words, 4), "mentor") for _ in range(SENTENCES))
    pause = np.zeros(int(PAUSE_SECONDS * RATE), np.float32)
    return [np.concatenate([to_samples(decode_audio(sound)), pause]) for sound in said]


@contextmanager
def streaming(tracks: Sequence[tuple[Page, Samples]]) -> Iterator[None]:
    """Each page sends its track, over and over, as fast as a microphone would."""
    noise, stopped = np.random.default_rng(0), threading.Event()
    loops = []
    for page, track in tracks:
        sound = to_pcm(track + noise.normal(0, HISS, len(track)).astype(np.float32))
        starts = range(0, len(sound) - CHUNK * 2, CHUNK * 2)
        loops.append((page, itertools.cycle([sound[start : start + CHUNK * 2] for start in starts])))

    def stream() -> None:
        due = time.perf_counter()
        for page, chunks in itertools.cycle(loops):
            due += CHUNK / RATE / len(loops)
            if stopped.wait(max(0, due - time.perf_counter())):
                return
            page.emit("audio", next(chunks))

    thread = threading.Thread(target=stream)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


def tap_to_tv(host: HostProcess, voice: Speaker, taps: int) -> Figure:
    with closing(in_enlighten(host, PLAYERS)) as party:
        said = sentences(party, voice)
        tracks = [
            np.concatenate([sound * (1 if turn == seat else OVERHEARD) for turn, sound in enumerate(said)])
            for seat in range(PLAYERS)
        ]
        for phone in party.phones:
            phone.call("microphone", {"on": True})
        spellings = [term["word"]["spelling"] for term in party.tv.view["board"]["dictionary"]]
        # All different, and shorter than what is spoken, so that the TV's view tells which tap it shows.
        tapped = [" ".join(pair) for pair in itertools.islice(itertools.permutations(spellings, 2), taps)]
        ours = _tap(party, tracks, tapped, lambda phone: (phone.offer("say") or {}).get("id", ""), _last_said)
    with (
        HostProcess([sys.executable, "-m", "gibble.bench.host_echo"]) as echo,
        closing(SocketParty(Page(echo.port), [Page(echo.port) for _ in range(PLAYERS)])) as party,
    ):
        bare = _tap(party, tracks, tapped, lambda _: "", lambda view: str(view["value"]))
    return Figure(
        f"Tap to TV while {PLAYERS} microphones stream, p95",
        p95(ours),
        "ms",
        f"{p95(bare):.1f} ms for a bare Flask-SocketIO echo",
        "at most 20 ms",
    )


def _last_said(view: Json) -> str:
    talk = view["board"]["talk"]
    return " ".join(talk[-1]["words"]) if talk else ""


def _tap(
    party: SocketParty,
    tracks: Sequence[Samples],
    values: Sequence[str],
    offer: Callable[[Page], str],
    shown: Callable[[Json], str],
) -> list[float]:
    waits = []
    with streaming(list(zip(party.phones, tracks, strict=True))):
        time.sleep(SETTLING_SECONDS)
        for phone, value in zip(itertools.cycle(party.phones), values):
            time.sleep(SECONDS_BETWEEN_TAPS)
            move, start = {"offer": offer(phone), "value": value}, time.perf_counter()
            if phone.call("move", move)["ok"]:
                party.tv.catch_up()
                views = [(when, view) for when, view in list(party.tv.received["view"]) if when > start]
                arrived = next(when for when, view in views if shown(view) == value)
                waits.append((arrived - start) * 1000)
    return waits


def talking_rooms(host: HostProcess, voice: Speaker, count: int, seconds: float) -> Figure:
    """Each has a language of its own, and the table's microphone hears someone talk without a break."""
    with ExitStack() as stack:
        parties = [stack.enter_context(closing(in_enlighten(host, 4, seed))) for seed in range(count)]
        tracks = [np.concatenate(sentences(party, voice)) for party in parties]
        for party in parties:
            party.tv.call("microphone", {"on": True})
        with streaming([(party.tv, track) for party, track in zip(parties, tracks, strict=True)]):
            time.sleep(SETTLING_SECONDS + count)
            before, used = _captions(parties), host.processor_seconds()
            time.sleep(seconds)
            captions, used = _captions(parties) - before, host.processor_seconds() - used
    spoken = sum(seconds * RATE / len(track) * SENTENCES for track in tracks)
    return Figure(
        f"Talking rooms that one core holds, from the CPU of {count}",
        # A host that falls behind drops sentences, and gets no credit for those.
        count * min(1, captions / spoken) * seconds / used,
        "rooms",
        f"{captions} of about {spoken:.0f} sentences captioned",
    )


def against_stock(host: HostProcess, voice: Speaker, stock: Stock) -> Figure:
    """All that the host spends on one table's talk: capturing, live captions, verdicts and views."""
    with closing(in_enlighten(host, 4, max(TALKING_ROOMS))) as party:
        track = np.concatenate(sentences(party, voice))
        party.tv.call("microphone", {"on": True})
        with streaming([(party.tv, track)]):
            time.sleep(SETTLING_SECONDS)
            before = host.processor_seconds()
            time.sleep(len(track) / RATE)
            ours = host.processor_seconds() - before
    before = time.process_time()
    stock.hear(to_pcm(track + np.random.default_rng(0).normal(0, HISS, len(track)).astype(np.float32)))
    theirs = time.process_time() - before
    spent = f"{ours:.1f} s against {theirs:.1f} s, for {len(track) / RATE:.0f} s of audio"
    return Figure(
        "CPU against stock Vosk's, through the socket", ours / theirs, "times", spent, "at most 0.5"
    )


def _captions(parties: Sequence[SocketParty]) -> int:
    return sum(len(party.tv.view["board"]["talk"]) for party in parties)
