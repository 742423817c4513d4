"""The head's examples: the encoder's view of each recording in made-up places. Kept, since it is slow."""

import pickle
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fitting import places
from fitting.corpora import Clip, clips
from fitting.folders import WORK
from fitting.phones import Phones
from gibble_speech.audio import RATE, Samples, to_samples
from gibble_speech.listening.recognizing.moonshine import Moonshine

NOISE = "noise"
# Minutes of each. A corpus that is shorter is used again, in other places. Romanian is kept for the verdict.
MINUTES = {
    "speechocean": 110, "picovoice": 50, "asterisk-en": 40, "asterisk-es": 40, "asterisk-it": 55,
    "asterisk-ru": 25, "fillets-cs": 150, "stamps-es": 50, "stamps-el": 40, "stamps-ca": 35, "stamps-bg": 35,
    "piper": 110, "espeak": 35, NOISE: 30,
}  # fmt: skip
SAME_OPENING = 0.02
JOINED_SHARE, SHORT_SECONDS = 0.3, 2.0
# A byte holds a feature, as its signed square root: a few of them are far larger than the rest.
STEPS = 28


class Example(NamedTuple):
    packed: NDArray[np.int8]
    phones: Phones


def unpacked(packed: NDArray[np.int8]) -> Samples:
    roots = packed.astype(np.float32) / STEPS
    return np.asarray(roots * np.abs(roots), np.float32)


def examples(name: str, ear: Path) -> list[Example]:
    kept = WORK / f"features-{name}.pickle"
    if not kept.is_file():
        moonshine, found, left = Moonshine(ear), [], MINUTES[name] * 60.0
        for sound, phones in _utterances(name, np.random.default_rng(zlib.crc32(name.encode()))):
            layers = moonshine.encode(sound).layers
            roots = np.sign(layers) * np.sqrt(np.abs(layers)) * STEPS
            found.append(Example(np.rint(roots).clip(-127, 127).astype(np.int8), phones))
            if (left := left - len(sound) / RATE) < 0:
                break
        kept.write_bytes(pickle.dumps(found))
    return _varied(pickle.loads(kept.read_bytes()))


def _varied(found: list[Example]) -> list[Example]:
    """Most Spanish labels start with "un", which the head would learn to hear in any silence."""
    openings, kept = Counter[Phones](), []
    for example in found:
        openings[example.phones[:2]] += 1
        if not example.phones or openings[example.phones[:2]] <= SAME_OPENING * len(found):
            kept.append(example)
    return kept


def _utterances(name: str, chance: places.Chance) -> Iterator[tuple[Samples, Phones]]:
    def padded(sound: Samples) -> Samples:
        return np.pad(sound, (int(chance.uniform(0.02, 0.35) * RATE), int(chance.uniform(0.05, 0.3) * RATE)))

    def dry(clip: Clip) -> Samples:
        return places.unit(places.at_speed(to_samples(clip.audio), chance))

    while name == NOISE:
        alone = places.background(int(chance.uniform(1, 4) * RATE), chance)
        yield places.placed(padded(places.event(chance)), chance) if chance.random() < 0.6 else alone, ()
    short = [clip for clip in clips(name) if clip.seconds < SHORT_SECONDS]
    while True:
        for place in chance.permutation(len(clips(name))):
            said = [clips(name)[place]]
            while sum(clip.seconds for clip in said) < SHORT_SECONDS and chance.random() < JOINED_SHARE:
                said.append(short[chance.integers(len(short))])
            phones = tuple(phone for clip in said for word in clip.words for phone in word)
            yield places.placed(padded(np.concatenate([dry(clip) for clip in said])), chance), phones
