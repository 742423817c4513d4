"""Piper and espeak saying invented words, alone and among English. No recording of people has such words."""

import ctypes
import random
from collections.abc import Iterator
from functools import cache
from typing import Any

import espeakng_loader
import numpy as np
import soxr
import wordfreq

from fitting.phones import Phones, words_of
from gibble.folders import cache_folder
from gibble_speech.audio import RATE, decode_audio, to_pcm, to_samples
from gibble_speech.sounds import Pronounced, phones_of, sounds_of
from gibble_speech.speaking import notations, piper
from gibble_speech.speaking.script import Part, write

PIPER_LINES, ESPEAK_LINES = 1100, 900
# Variants that the tests and the bench do not speak with.
ESPEAK_VARIANTS = [
    "m1",
    "m2",
    "m3",
    "m4",
    "m5",
    "m7",
    "f1",
    "f3",
    "f4",
    "klatt",
    "klatt2",
    "klatt3",
    "Andy",
    "Annie",
    "steph",
    "linda",
    "john",
    "paul",
]
_ONSETS = (
    "b d f g h j k l m n p r s t v w y z " * 3
    + "sh ch th zh bl br dr fl fr gl gr kl kr kw pl pr sk sl sm sn sp st tr tw"
).split()
_VOWELS = ("a e i o u " * 6 + "ee oo ee oo ai au oi ay ow aw er ar or uh").split()
_CODAS = ("b d f g k l m n p r s t v z x " * 2 + "n m ng ng sh ch th nk nd mp st sk lt ft").split()


def invented(chance: random.Random) -> Pronounced:
    """Of any shape that a player might coin, read the English or the continental way."""
    syllables = chance.choice((1, 1, 2, 2, 2, 3))
    spelling = "".join(
        chance.choice(_ONSETS) * (place > 0 or chance.random() < 0.85)
        + chance.choice(_VOWELS)
        + chance.choice(_CODAS) * (chance.random() < (0.5 if place == syllables - 1 else 0.2))
        for place in range(syllables)
    )
    return Pronounced(spelling, sounds_of(spelling, chance.choice((None, True, False))))


@cache
def _common() -> list[str]:
    return [word for word in wordfreq.top_n_list("en", 8000) if word.isalpha() and words_of(word, "en")]


def _lines(count: int, seed: int) -> Iterator[tuple[list[Part], tuple[Phones, ...], random.Random]]:
    chance = random.Random(seed)
    for _ in range(count):
        english = chance.choice((0, 0, 0.3, 0.6, 1))
        parts: list[Part] = [
            _common()[int(len(_common()) ** chance.uniform(0.3, 1)) - 1]
            if chance.random() < english
            else invented(chance)
            for _ in range(chance.choice((1, 1, 2, 3, 4, 5, 6)))
        ]
        words = [words_of(one, "en")[0] if isinstance(one, str) else phones_of(one.sounds) for one in parts]
        yield [*parts, chance.choice(("", ".", ".", "?"))], tuple(words), chance


def by_piper() -> Iterator[tuple[bytes, tuple[Phones, ...]]]:
    piper.fetch_voices(cache_folder())
    voices = piper.PiperVoice(cache_folder())
    for parts, words, chance in _lines(PIPER_LINES, seed=1):
        sound = voices.say(
            list(filter(None, parts)), chance.choice(("host", "mentor")), chance.uniform(0.8, 1.2)
        )
        yield decode_audio(sound), words


def by_espeak() -> Iterator[tuple[bytes, tuple[Phones, ...]]]:
    """Through espeak's own interface, since the app's voices are only a few of its variants."""
    espeak: Any = ctypes.CDLL(espeakng_loader.get_library_path())
    synchronous, rate_parameter, pitch_parameter, utf8_with_phonemes = 2, 1, 3, 0x101
    rate = espeak.espeak_Initialize(synchronous, 0, espeakng_loader.get_data_path().encode(), 0)
    pieces: list[bytes] = []

    @ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)  # type: ignore[untyped-decorator]
    def collect(sound: int, count: int, _events: int) -> int:
        pieces.append(ctypes.string_at(sound, 2 * count) if sound else b"")
        return 0

    espeak.espeak_SetSynthCallback(collect)
    for parts, words, chance in _lines(ESPEAK_LINES, seed=2):
        pieces.clear()
        espeak.espeak_SetVoiceByName(f"en-us+{chance.choice(ESPEAK_VARIANTS)}".encode())
        espeak.espeak_SetParameter(rate_parameter, chance.randint(130, 200), 0)
        espeak.espeak_SetParameter(pitch_parameter, chance.randint(30, 70), 0)
        text = write(list(filter(None, parts)), notations.espeak_phonemes).encode()
        espeak.espeak_Synth(text, len(text) + 1, 0, 1, 0, utf8_with_phonemes, None, None)
        sound = soxr.resample(to_samples(b"".join(pieces)), rate, RATE)
        yield to_pcm(np.asarray(sound, np.float32)), words
