"""Tells a voice from a kitchen or a band, with a small recurrent network of our own.

It runs in the host's process, so it needs nothing but NumPy: no speech library that could crash.
"""

from functools import cache
from pathlib import Path

import numpy as np

from gibble_speech.audio import RATE, Samples, to_samples
from gibble_speech.listening.capturing.echo import FRAME

WEIGHTS_FILE = Path(__file__).with_name("detector.npz")
# Low, since loudness must agree too, and a lost "yes" is worse than a decoded clatter.
LIKELY = 0.15
# Music is often likely to be a voice, and seldom surely.
PROBABLE, SURE = 0.6, 0.9
# It knows a voice this many frames after it starts, at the latest.
ONSET = 12
WINDOW, BANDS = 640, 64

_TAPER = np.hanning(WINDOW).astype(np.float32)


@cache
def _bands() -> Samples:
    """Triangles on the mel scale. The low ones are narrow enough to show a voice's harmonics."""
    pitches = np.log1p(np.fft.rfftfreq(WINDOW, 1 / RATE) / 700)
    centres, width = np.linspace(pitches[3], pitches[-20], BANDS, retstep=True)
    return np.asarray(np.maximum(1 - np.abs(pitches[:, None] - centres) / width, 0), np.float32)


@cache
def _weights() -> dict[str, Samples]:
    with np.load(WEIGHTS_FILE) as stored:
        return {name: array.astype(np.float32) for name, array in stored.items()}


def measured(samples: Samples) -> Samples:
    """For each window but the first: its spectrum's shape, its level, and how the spectrum has changed."""
    windows = np.lib.stride_tricks.sliding_window_view(samples, WINDOW)[::FRAME]
    bands = np.log10((np.abs(np.fft.rfft(windows * _TAPER)) ** 2).astype(np.float32) @ _bands() + 1e-6)
    level = bands.mean(axis=1, keepdims=True)
    return np.concatenate([(bands - level)[1:], level[1:] / 2 + 1, np.diff(bands, axis=0) * 2], axis=1)


def _squashed(values: Samples) -> Samples:
    return np.asarray(np.tanh(values / 2) / 2 + 0.5)


class Detector:
    """For one microphone's audio, in order."""

    def __init__(self) -> None:
        self._recent = np.zeros(WINDOW, np.float32)
        self._memory = np.zeros(_weights()["memory.weight_hh_l0"].shape[1], np.float32)

    def chances(self, pcm: bytes) -> Samples:
        """For each whole frame, the chance that a voice is speaking at its end."""
        if not (frames := len(pcm) // (2 * FRAME)):
            return np.zeros(0, np.float32)
        samples = np.concatenate([self._recent, to_samples(pcm[: 2 * FRAME * frames])])
        self._recent, weights, size = samples[-WINDOW:], _weights(), len(self._memory)
        seen = np.maximum(measured(samples) @ weights["first.weight"].T + weights["first.bias"], 0)
        memories = []
        # A gated recurrent unit, with PyTorch's order of gates.
        for new in seen @ weights["memory.weight_ih_l0"].T + weights["memory.bias_ih_l0"]:
            old = weights["memory.weight_hh_l0"] @ self._memory + weights["memory.bias_hh_l0"]
            gates = _squashed(new[:-size] + old[:-size])
            fresh = np.tanh(new[-size:] + gates[:size] * old[-size:])
            self._memory = fresh + gates[size:] * (self._memory - fresh)
            memories.append(self._memory)
        return _squashed(np.array(memories) @ weights["last.weight"][0] + weights["last.bias"])
