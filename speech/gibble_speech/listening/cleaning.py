"""Readies an utterance for the decoder: trims its quiet ends, softens steady noise, and sets its level."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gibble_speech.audio import RATE, Samples, to_pcm, to_samples

FRAME, HOP = 512, 256
# Hops of quiet kept at each end.
LEAD, TAIL = 8, 8
LEVEL = 0.08
LEAST_GAIN = 0.3

_WINDOW = np.sqrt(np.hanning(FRAME + 1)[:-1]).astype(np.float32)
_VOICE_BAND = slice(6, 230)
_HISS = np.random.default_rng(0).standard_normal(RATE, np.float32) * 1e-4


def clean(audio: bytes) -> tuple[bytes, float]:
    """The audio to decode, empty if it is silent, and the second at which it starts."""
    samples = to_samples(audio)
    if len(samples) < RATE // 20 or np.ptp(samples) < 1e-3:
        return b"", 0.0
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples - samples.mean(), HOP), FRAME)[::HOP]
    spectra = np.fft.rfft(frames * _WINDOW)
    power = np.abs(spectra) ** 2 + 1e-12
    energy = power[:, _VOICE_BAND].sum(axis=1)
    noise = power[energy <= np.quantile(energy, 0.15)].mean(axis=0)
    # Against each band's own floor, a faint "s" shows as well as a vowel does.
    rise = (power / (noise + energy.max() * 1e-7))[:, _VOICE_BAND].mean(axis=1)
    loud = np.flatnonzero(rise > 2)
    if not len(loud):
        return b"", 0.0
    first, last = loud[0] - LEAD, loud[-1] + 1 + TAIL
    kept = slice(max(first, 0), last)
    sound = _resynthesize(spectra[kept] * _gain(power[kept], noise))
    sound = np.pad(sound, (max(-first, 0) * HOP, max(last - len(power), 0) * HOP))
    strong = np.quantile((frames[loud] ** 2).mean(axis=1), 0.8) ** 0.5
    sound *= min(LEVEL / (strong + 1e-9), 0.95 / (np.abs(sound).max() + 1e-9))
    # The model never met perfect silence.
    sound += np.resize(_HISS, len(sound))
    return to_pcm(sound), float((first - 1) * HOP / RATE)


def _gain(power: Samples, noise: Samples) -> Samples:
    smooth = power.copy()
    smooth[:, 1:-1] = (power[:, :-2] + power[:, 1:-1] + power[:, 2:]) / 3
    smooth[1:-1] = (smooth[:-2] + 2 * smooth[1:-1] + smooth[2:]) / 4
    return np.asarray(np.sqrt(np.maximum(1 - noise / smooth, LEAST_GAIN**2)))


def _resynthesize(spectra: NDArray[Any]) -> Samples:
    frames = np.fft.irfft(spectra) * _WINDOW
    sound = np.zeros((len(frames) + 1, HOP), np.float32)
    sound[:-1] += frames[:, :HOP]
    sound[1:] += frames[:, HOP:]
    return sound.ravel()
