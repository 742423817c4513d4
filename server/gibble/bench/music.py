"""What a minute of music costs the listener, beside a minute of synthetic talk.

The music is synthesized, unless GIBBLE_BENCH_MUSIC names a recording.
"""

import os
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path

import numpy as np

from gibble.bench.figures import Figure
from gibble.bench.materials import invented_words, speech_models
from gibble.folders import cache_folder
from gibble.simulation.acoustics import picked_up
from gibble.voice import examples
from gibble_speech.audio import RATE, Samples, decode_audio, read_audio, to_pcm, to_samples
from gibble_speech.errors import SpeechError
from gibble_speech.listening import Listener, Vocabulary
from gibble_speech.listening.capturing.microphones import Microphones
from gibble_speech.sounds import Pronounced
from gibble_speech.speaking import Speaker

MINUTE = 60 * RATE
CHUNK_BYTES = 2 * RATE // 10
DICTIONARY = 30
LEVEL = 0.02
VOICES = ("guest1", "guest2", "guest3")
REQUESTS = ("Gibble, what is the score?", "Gibble, say that again.", "Gibble, how do we say water?")
BEAT = RATE // 4
# In semitones from the A below middle C.
CHORDS = ((0, 3, 7), (-4, 0, 3), (3, 7, 10), (-2, 2, 5))


def measure() -> Iterator[Figure]:
    model, recording = speech_models(), os.environ.get("GIBBLE_BENCH_MUSIC")
    tune = to_samples(read_audio(Path(recording))) if recording else _tune()
    if not tune.any():
        raise SpeechError(f"{recording} is silent.")
    tune = np.resize(tune, MINUTE) * (LEVEL / tune.std())
    chance = random.Random(0)
    words = invented_words(chance, DICTIONARY)
    vocabulary = Vocabulary(tuple(words), ("gibble",))
    listener = Listener(model, cache_folder(), examples.usage())
    listener.prepare(vocabulary)
    talk, _ = _listen(_talk(chance, words), listener, vocabulary)
    music, decodes = _listen(to_pcm(tune), listener, vocabulary)
    yield Figure("CPU for a minute of music", music, "s", f"talk {talk:.2f} s; {decodes} stretches decoded")
    yield Figure("CPU of music against talk", music / talk, "times", target="at most 0.5")


def _listen(audio: bytes, listener: Listener, vocabulary: Vocabulary) -> tuple[float, int]:
    """As the host does in Enlighten, live captions aside. Gives the CPU seconds and the number of decodes."""
    microphones, decoded, before = Microphones(), set(), time.process_time()
    for at in range(0, len(audio), CHUNK_BYTES):
        ended = microphones.feed("table", audio[at : at + CHUNK_BYTES], at / 2 / RATE)
        for utterance in ended + microphones.lulls():
            if utterance.audio not in decoded:
                decoded.add(utterance.audio)
                heard = listener.hear(utterance.audio, vocabulary)
                if heard.verdict not in ("legal", "silence") or "gibble" in heard.words:
                    listener.talk(utterance.audio)
    return time.process_time() - before, len(decoded)


def _talk(chance: random.Random, words: Sequence[Pronounced]) -> bytes:
    """Sentences of the language, 1.6 s apart. Every fifth is a request instead."""
    audio, noise = b"", np.random.default_rng(0)
    with closing(Speaker()) as speaker:
        for turn in count(1):
            if len(audio) >= 2 * MINUTE:
                break
            parts: list[str | Pronounced] = [*chance.sample(words, chance.randint(2, 5))]
            said = speaker.say(parts if turn % 5 else [chance.choice(REQUESTS)], chance.choice(VOICES))
            audio += picked_up(decode_audio(said), noise, room=False)
    return audio[: 2 * MINUTE]


def _tune() -> Samples:
    """Drums, a bass, chords and a lead with a singer's vibrato."""
    chance, seconds, beats = np.random.default_rng(0), np.arange(BEAT) / RATE, []
    vibrato = 0.002 * np.sin(2 * np.pi * 6 * seconds) / np.pi

    def note(semitones: int, fade: float, waver: float = 0) -> np.ndarray:
        phase = 2 * np.pi * 220 * 2 ** (semitones / 12) * (seconds + waver * vibrato)
        return np.asarray(sum(np.sin(n * phase) / n for n in range(1, 9)) * np.exp(-fade * seconds))

    for beat in range(MINUTE // BEAT):
        chord = CHORDS[beat // 8 % len(CHORDS)]
        drum = chance.standard_normal(BEAT) * np.exp(-seconds * (25 if beat % 4 == 2 else 90))
        lead = note(12 + int(chance.choice(chord)), 2, waver=1)
        beats.append(drum + lead + note(chord[0] - 24, 6) + sum(note(tone, 4) for tone in chord) / 3)
    return np.concatenate(beats).astype(np.float32)
