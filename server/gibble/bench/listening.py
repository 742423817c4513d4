"""The listener's CPU, delay and memory, beside stock Vosk and a one-word grammar.

The speech is synthetic. GIBBLE_BENCH_PEOPLE may name a folder of people's WAV files and a dictionary.txt.
"""

import os
import random
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import median

import numpy as np

from gibble.bench.figures import Figure, p95
from gibble.bench.host_process import resident_megabytes
from gibble.bench.listening_command import through_the_command
from gibble.bench.materials import invented_words, speech_models
from gibble.bench.stock import Stock
from gibble.folders import cache_folder
from gibble.text_files import read_dictionary
from gibble_speech.audio import RATE, Samples, decode_audio, read_audio, to_pcm, to_samples
from gibble_speech.errors import SpeechError
from gibble_speech.listening import Listener, Models, Vocabulary
from gibble_speech.listening.capturing.detector import Detector
from gibble_speech.listening.capturing.microphones import Microphones, Utterance
from gibble_speech.sounds import Pronounced
from gibble_speech.speaking import Speaker
from gibble_speech.worker import Worker

UTTERANCES = 40
RECORDINGS = 60
DICTIONARY = 60
ROUNDS = 15
CHUNK = RATE // 10
VOICES = ("guest1", "guest2", "guest3", "mentor")


def measure() -> Iterable[Figure]:
    models, rng = speech_models(), random.Random(0)
    if not (model := models.vosk):
        raise SpeechError("Stock Vosk is the baseline, and its model is missing: name one with --model.")
    words = invented_words(rng, DICTIONARY + ROUNDS)
    vocabulary = Vocabulary(tuple(words[:DICTIONARY]))
    speech = _speech(rng, vocabulary.words)
    listener = Listener(models, cache_folder())
    if folder := os.environ.get("GIBBLE_BENCH_PEOPLE"):
        people = _people(Path(folder))
        yield from _cpu(model, listener, *people, "people")
        yield through_the_command(models, *people, "people")
    # As a microphone's utterance comes: with a quarter of a second of hiss at each end.
    padded = [_over_hiss(np.pad(to_samples(audio), RATE // 4), seed=0) for audio in speech[:20]]
    yield from _cpu(model, listener, vocabulary, padded, "espeak")
    yield through_the_command(models, vocabulary, padded * 3, "espeak")
    yield from _microphones(listener, vocabulary, speech)
    yield from _rebuilds(models, words, speech[0])


def _speech(rng: random.Random, words: Sequence[Pronounced]) -> list[bytes]:
    """Sentences of one to five words, every fifth with a slip, without the silence at their ends."""
    sentences = []
    with closing(Speaker()) as speaker:
        for i in range(UTTERANCES):
            parts: list[str | Pronounced] = [
                *rng.sample(words, rng.randint(1, 5)),
                *["animal"] * (i % 5 == 4),
            ]
            samples = to_samples(decode_audio(speaker.say(parts, VOICES[i % len(VOICES)])))
            sounding = np.flatnonzero(np.abs(samples) > 0.01)
            sentences.append(to_pcm(samples[sounding[0] : sounding[-1]]))
    return sentences


def _people(folder: Path) -> tuple[Vocabulary, list[bytes]]:
    vocabulary = Vocabulary(read_dictionary(folder / "dictionary.txt"))
    if not (recordings := sorted(folder.glob("*.wav"))[:RECORDINGS]):
        raise SpeechError(f"{folder} has no WAV files.")
    return vocabulary, [*map(read_audio, recordings)]


def _cpu(
    model: Path, listener: Listener, vocabulary: Vocabulary, utterances: Sequence[bytes], whose: str
) -> Iterator[Figure]:
    stock, detector = Stock(model), Detector()

    def listen(audio: bytes) -> None:
        detector.chances(audio)
        listener.hear(audio, vocabulary)

    listener.prepare(vocabulary)
    ways: list[Callable[[bytes], object]] = [listen, stock.hear, lambda audio: stock.hear(audio, '["one"]')]
    spent = [0.0] * len(ways)
    for audio in utterances:
        for i, way in enumerate(ways):
            before = time.process_time()
            way(audio)
            spent[i] += time.process_time() - before
    ours, whole, floor = (1000 * cpu / (sum(map(len, utterances)) / 2 / RATE) for cpu in spent)
    yield Figure(f"CPU for a second of {whose}", ours, "ms", f"stock {whole:.0f}, floor {floor:.0f}")
    yield Figure(f"CPU against stock Vosk's, on {whose}", ours / whole, "times", target="at most 0.5")


def _microphones(listener: Listener, vocabulary: Vocabulary, speech: Sequence[bytes]) -> Iterator[Figure]:
    listener.prepare(vocabulary)
    alone, together = (_Table(listener, vocabulary, seats).hearing(speech) for seats in (1, 8))
    yield Figure(
        "CPU of eight microphones against one", together.cpu / alone.cpu, "times", target="at most 2"
    )
    verdicts = len(together.moved) / len(speech)
    yield Figure("Verdicts an utterance, eight microphones", verdicts, "verdicts", target="1")
    yield Figure("End of speech to verdict, p95", 1000 * p95(alone.judged), "ms", target="at most 300 ms")
    yield Figure("End of speech to verdict, median", 1000 * median(alone.judged), "ms")
    yield Figure("End of speech to the move, p95", 1000 * p95(alone.moved), "ms")


class _Table:
    """Hears as the host does: while speech grows, at each lull, and at its end if there was more."""

    def __init__(self, listener: Listener, vocabulary: Vocabulary, seats: int) -> None:
        self._listener, self._vocabulary, self._seats = listener, vocabulary, seats
        self._microphones = Microphones()
        self._now = self._busy_until = self.cpu = 0.0
        self._judged_at: dict[bytes, float] = {}
        # Seconds from the end of speech: to its verdict, and to the end of the pause that lets that stand.
        self.judged: list[float] = []
        self.moved: list[float] = []

    def hearing(self, speech: Sequence[bytes]) -> "_Table":
        """Seats talk in turn, each reaching the other phones 14 dB down."""
        for turn, audio in enumerate(speech):
            sound = np.pad(to_samples(audio), (RATE // 2, RATE + -(len(audio) // 2) % CHUNK))
            gains = (1 if seat == turn % self._seats else 0.2 for seat in range(self._seats))
            feeds = [_over_hiss(sound * gain, seat) for seat, gain in enumerate(gains)]
            speech_ends, before = self._now + 0.5 + len(audio) / 2 / RATE, time.process_time()
            for at in range(0, len(feeds[0]), 2 * CHUNK):
                self._step([feed[at : at + 2 * CHUNK] for feed in feeds], speech_ends)
            self.cpu += time.process_time() - before
        return self

    def _step(self, chunks: Sequence[bytes], speech_ends: float) -> None:
        microphones, arrived = self._microphones, time.perf_counter()
        self._now += CHUNK / RATE
        ended = [
            one for seat, pcm in enumerate(chunks) for one in microphones.feed(str(seat), pcm, self._now)
        ]
        lulls, growing = microphones.lulls(), microphones.growing()
        found = self._now + time.perf_counter() - arrived
        for utterance in (one for one in ended + lulls if one.audio not in self._judged_at):
            self._judged_at[utterance.audio] = self._work(self._listener.hear, utterance, found)
        for utterance in ended:
            self.judged.append(self._judged_at[utterance.audio] - speech_ends)
            self.moved.append(max(found, self._judged_at[utterance.audio]) - speech_ends)
        for utterance in growing if self._busy_until <= found else ():
            self._work(self._listener.follow, utterance, found)

    def _work(self, method: Callable[[bytes, Vocabulary], object], utterance: Utterance, due: float) -> float:
        before = time.perf_counter()
        method(utterance.audio, self._vocabulary)
        self._busy_until = max(due, self._busy_until) + time.perf_counter() - before
        return self._busy_until


def _over_hiss(sound: Samples, seed: int) -> bytes:
    return to_pcm(sound + np.random.default_rng(seed).standard_normal(len(sound), np.float32) * 0.001)


def _rebuilds(models: Models, words: Sequence[Pronounced], audio: bytes) -> Iterator[Figure]:
    """In a process of its own, as the host runs it, so that stock Vosk's memory is not counted."""
    waits, sizes = [], []
    with closing(Worker(Listener, models, cache_folder(), timeout=120)) as worker:
        worker.call(Listener.transcribe, audio, ("water", "fire"))
        for count in range(DICTIONARY + 1, len(words) + 1):
            before = time.perf_counter()
            worker.call(Listener.hear, audio, Vocabulary(tuple(words[:count])))
            waits.append(1000 * (time.perf_counter() - before))
            if sys.platform == "linux":
                assert worker.pid
                sizes.append(resident_megabytes(worker.pid))
    yield Figure("Coining to first verdict, slowest of 15", max(waits), "ms", target="at most 1000 ms")
    if sizes:
        yield Figure("Listener's memory, peak of 15 rounds", max(sizes), "MB", target="host under 750 MB")
        yield Figure("Listener's growth from round 6 to 15", sizes[-1] - sizes[5], "MB", target="none")
