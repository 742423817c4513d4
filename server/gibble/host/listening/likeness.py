"""Whether two recordings hold the very same speech, though a loudspeaker and a room came between."""

from collections.abc import Iterable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gibble_speech.audio import RATE, Samples, to_samples

WINDOW, HOP = 512, 256
FRAME_SECONDS = HOP / RATE
# From 310 to 3,400 Hz, which even a telephone keeps, and fine enough to hold the voice's pitch.
BINS = slice(10, 110)
# What is broader than this many bins is the vowel, which two people who say one word have in common.
VOWEL_BINS = 9
# Below this share of its own loudness, a recording's detail is the room's and not the voice's.
FLOOR = 0.1
# A frame below this share is left blank, since all silences are alike.
QUIET = 0.05
SHORTEST_FRAMES = 12
# A correlation must be this high, and higher still where few frames leave much to chance.
ALIKE, BY_CHANCE = 0.07, 1.5
# How much of a recording must be accounted for.
MOST = 0.6

# Another recording's pattern, and how much later than ours it may have begun, in seconds.
Candidate = tuple[Samples, float, float]


def pattern(pcm: bytes) -> Samples:
    """The course of a voice's harmonics: a spectrogram less the microphone's colour and the words."""
    samples = np.pad(to_samples(pcm), (0, WINDOW))
    frames = sliding_window_view(samples, WINDOW)[::HOP] * np.hanning(WINDOW)
    power = np.abs(np.fft.rfft(frames)[:, BINS]) ** 2
    level = np.log(power + FLOOR * power.mean(axis=0) + 1e-3 * power.mean() + 1e-12)
    voiced = power.sum(axis=1) >= QUIET * power.sum(axis=1).mean()
    level -= level[voiced].mean(axis=0)
    padded = np.pad(level, ((0, 0), (VOWEL_BINS // 2,) * 2), "symmetric")
    level -= sliding_window_view(padded, VOWEL_BINS, axis=1).mean(axis=2)
    return np.asarray(level * voiced[:, None], np.float32)


def is_made_of(ours: Samples, candidates: Iterable[Candidate]) -> bool:
    """Whether most of ours is in the candidates. It may run on from one to the next."""
    energy, found = np.square(ours).sum(axis=1), np.zeros(len(ours), bool)
    for theirs, earliest, latest in candidates:
        found[_shared_frames(ours, theirs, earliest, latest)] = True
    return bool(energy[found].sum() > MOST * energy.sum())


def _shared_frames(ours: Samples, theirs: Samples, earliest: float, latest: float) -> slice:
    # At a lag of n, their first frame is our frame n.
    lags = np.arange(SHORTEST_FRAMES - len(theirs), len(ours) - SHORTEST_FRAMES + 1)
    lags = lags[(earliest <= lags * FRAME_SECONDS) & (lags * FRAME_SECONDS <= latest)]
    if not len(lags):
        return slice(0)
    size = 1 << (len(ours) + len(theirs)).bit_length()
    spectrum = np.fft.rfft(ours, size, axis=0) * np.fft.rfft(theirs, size, axis=0).conj()
    products = np.fft.irfft(spectrum.sum(axis=1), size)[lags]
    first, last = np.maximum(lags, 0), np.minimum(lags + len(theirs), len(ours))
    our_energy, their_energy = (np.square(one).sum(axis=1) for one in (ours, theirs))
    energies = _sums(our_energy, first, last) * _sums(their_energy, first - lags, last - lags)
    voiced = _sums(our_energy > 0, first, last)
    margins = products / np.sqrt(energies + 1e-6) - ALIKE - BY_CHANCE / np.sqrt(voiced + 1)
    best = margins.argmax()
    return slice(first[best], last[best]) if margins[best] > 0 else slice(0)


def _sums(values: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    running = np.concatenate([[0], values.cumsum(dtype=np.float64)])
    return np.asarray(running[last] - running[first])
