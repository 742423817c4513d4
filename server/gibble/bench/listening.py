"""The listener's CPU, delay and memory, beside stock Vosk and a one-word grammar, on synthetic speech."""

import os
import random
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from gibble.bench.figures import Figure, p95
from gibble.bench.host_process import resident_megabytes
from gibble.folders import cache_folder
from gibble_speech.audio import RATE, Samples, decode_audio, to_pcm, to_samples
from gibble_speech.coining import invent
from gibble_speech.errors import SpeechError
from gibble_speech.listening import Listener, Vocabulary
from gibble_speech.listening.microphones import Microphones
from gibble_speech.model import find_model, vosk_path
from gibble_speech.sounds import Word
from gibble_speech.speaking import Speaker
from gibble_speech.worker import Worker

UTTERANCES = 20
DICTIONARY = 60
ROUNDS = 15
CHUNK = RATE // 10
VOICES = ("guest1", "guest2", "guest3", "mentor")


def measure() -> Iterable[Figure]:
    chosen = os.environ.get("GIBBLE_MODEL")
    model = find_model(Path(chosen) if chosen else None, cache_folder())
    if model is None:
        raise SpeechError("There is no speech model: name one with --model or GIBBLE_MODEL.")
    rng = random.Random(0)
    words: list[Word] = []
    for _ in range(DICTIONARY + ROUNDS):
        words.append(invent(rng, words))
    vocabulary = Vocabulary(tuple(words[:DICTIONARY]))
    speech = _speech(rng, vocabulary.words)
    listener = Listener(model, cache_folder())
    listener.prepare(vocabulary)
    yield from _cpu(model, partial(listener.hear, vocabulary=vocabulary), speech)
    yield from _microphones(partial(listener.hear, vocabulary=vocabulary), speech)
    yield from _rebuilds(model, words, speech[0])


def _speech(rng: random.Random, words: Sequence[Word]) -> list[bytes]:
    """Sentences of one to five words, every fifth with a slip, without the silence at their ends."""
    sentences = []
    with closing(Speaker()) as speaker:
        for i in range(UTTERANCES):
            parts: list[str | Word] = [*rng.sample(words, rng.randint(1, 5)), *["animal"] * (i % 5 == 4)]
            samples = to_samples(decode_audio(speaker.say(parts, VOICES[i % len(VOICES)])))
            sounding = np.flatnonzero(np.abs(samples) > 0.01)
            sentences.append(to_pcm(samples[sounding[0] : sounding[-1]]))
    return sentences


def _cpu(model: Path, hear: Callable[[bytes], object], speech: Sequence[bytes]) -> Iterator[Figure]:
    import vosk

    stock = vosk.Model(vosk_path(model))

    def recognise(audio: bytes, *grammar: str) -> None:
        recognizer = vosk.KaldiRecognizer(stock, RATE, *grammar)
        recognizer.AcceptWaveform(audio)
        recognizer.FinalResult()

    ways: list[Callable[[bytes], object]] = [hear, recognise, lambda audio: recognise(audio, '["one"]')]
    # As a microphone's utterance comes: with a quarter of a second of hiss at each end.
    utterances = [_over_hiss(np.pad(to_samples(audio), RATE // 4), seed=0) for audio in speech]
    spent = [0.0] * len(ways)
    for audio in utterances:
        for i, way in enumerate(ways):
            before = time.process_time()
            way(audio)
            spent[i] += time.process_time() - before
    ours, whole, floor = (1000 * cpu / (sum(map(len, utterances)) / 2 / RATE) for cpu in spent)
    yield Figure("Referee's CPU for a second of audio", ours, "ms", f"stock {whole:.0f}, floor {floor:.0f}")
    yield Figure("Referee's CPU against stock Vosk's", ours / whole, "times", target="at most 0.33")
    yield Figure("Referee's CPU against the floor's", ours / floor, "times", target="at most 1.15")


def _microphones(hear: Callable[[bytes], object], speech: Sequence[bytes]) -> Iterator[Figure]:
    alone, _, _ = _table(hear, speech, 1)
    together, delays, verdicts = _table(hear, speech, 8)
    yield Figure("CPU of eight microphones against one", together / alone, "times", target="at most 2")
    yield Figure("Verdicts an utterance, eight microphones", verdicts / len(speech), "verdicts", target="1")
    delay = 1000 * p95(delays)
    yield Figure("End of speech to verdict, p95", delay, "ms", target="at most 800 ms")


def _table(
    hear: Callable[[bytes], object], speech: Sequence[bytes], seats: int
) -> tuple[float, list[float], int]:
    """Seats talk in turn, each reaching the other phones 14 dB down. Returns CPU, delays and verdicts."""
    microphones, now, spent, delays = Microphones(), 0.0, 0.0, []
    for turn, audio in enumerate(speech):
        sound = np.pad(to_samples(audio), (RATE // 2, RATE + -(len(audio) // 2) % CHUNK))
        feeds = [_over_hiss(sound * (1 if seat == turn % seats else 0.2), seat) for seat in range(seats)]
        speech_ends = now + 0.5 + len(audio) / 2 / RATE
        before = time.process_time()
        for at in range(0, len(feeds[0]), 2 * CHUNK):
            now += CHUNK / RATE
            arrived = time.perf_counter()
            for seat, feed in enumerate(feeds):
                for utterance in microphones.feed(str(seat), feed[at : at + 2 * CHUNK], now):
                    hear(utterance.audio)
                    delays.append(now - speech_ends + time.perf_counter() - arrived)
            microphones.poll(now)
        spent += time.process_time() - before
    return spent, delays, len(delays)


def _over_hiss(sound: Samples, seed: int) -> bytes:
    return to_pcm(sound + np.random.default_rng(seed).standard_normal(len(sound), np.float32) * 0.001)


def _rebuilds(model: Path, words: Sequence[Word], audio: bytes) -> Iterator[Figure]:
    """In a process of its own, as the host runs it, so that stock Vosk's memory is not counted."""
    waits, sizes = [], []
    with closing(Worker(Listener, model, cache_folder(), timeout=120)) as worker:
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
        yield Figure("Listener's memory, peak of 15 rounds", max(sizes), "MB", target="host under 650 MB")
        yield Figure("Listener's growth from round 6 to 15", sizes[-1] - sizes[5], "MB", target="none")
