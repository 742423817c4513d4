"""Readies an utterance for the decoder."""

import numpy as np

from gibble_speech.audio import RATE, to_pcm, to_samples


def clean(audio: bytes) -> tuple[bytes, float]:
    """The audio to decode, empty if it is silent, and the second at which it starts."""
    samples = to_samples(audio)
    if len(samples) < RATE // 20 or np.ptp(samples) < 1e-3:
        return b"", 0.0
    samples = np.pad(samples * (0.4 / np.abs(samples).max()), RATE // 10)
    samples += np.random.default_rng(0).standard_normal(len(samples), np.float32) * 1e-4
    return to_pcm(samples), -0.1
