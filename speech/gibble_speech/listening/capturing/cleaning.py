"""Readies an utterance for the decoder: trims its quiet ends, softens steady noise, and sets its level."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gibble_speech.audio import RATE, Samples, to_pcm, to_samples

FRAME, HOP = 512, 256
# Hops of quiet kept at each end.
LEAD, TAIL = 8, 8
LEVEL = 0.08
LEAST_GAIN = 0.3
FAINT, FAINT_GAIN = 0.06, 8
# As a share of the peak.
ABRUPT = 0.4

_WINDOW = np.sqrt(np.hanning(FRAME + 1)[:-1]).astype(np.float32)
_VOICE_BAND = slice(6, 230)
# The model never met perfect silence.
_HISS = np.random.default_rng(0).standard_normal(RATE, np.float32) * 1e-4


class _Measured(NamedTuple):
    frames: Samples
    spectra: NDArray[Any]
    power: Samples
    noise: Samples
    loud: NDArray[np.intp]


def _measure(audio: bytes) -> _Measured | None:
    samples = to_samples(audio)
    if len(samples) < RATE // 20 or np.ptp(samples) < 1e-3:
        return None
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples - samples.mean(), HOP), FRAME)[::HOP]
    spectra = np.fft.rfft(frames * _WINDOW)
    power = np.abs(spectra) ** 2 + 1e-12
    energy = power[:, _VOICE_BAND].sum(axis=1)
    noise = power[energy <= np.quantile(energy, 0.15)].mean(axis=0)
    # Against each band's own floor, a faint "s" shows as well as a vowel does.
    rise = (power / (noise + energy.max() * 1e-7))[:, _VOICE_BAND].mean(axis=1)
    loud = np.flatnonzero(rise > 2)
    return _Measured(frames, spectra, power, noise, loud) if len(loud) else None


def sounding(audio: bytes) -> slice | None:
    """The bytes that are left without the quiet ends, if any are."""
    if not (measured := _measure(audio)):
        return None
    return slice(2 * HOP * max(0, measured.loud[0] - 2 * LEAD), 2 * HOP * (measured.loud[-1] + TAIL))


def missing_lead(audio: bytes) -> bytes:
    """The quiet to put first if a recording starts in mid-voice, where the model hears badly."""
    sizes = np.abs(to_samples(audio))
    abrupt = sizes[: RATE // 5].max() > ABRUPT * sizes.max()
    return to_pcm(_HISS[: 2 * LEAD * HOP]) if abrupt else b""


def audible(audio: bytes) -> bytes:
    """Only raised if faint, and by whole steps, so that as audio grows its beginning seldom changes."""
    samples = to_samples(audio)
    peak = np.abs(samples).max(initial=0)
    gain = FAINT_GAIN ** sum(bool(peak * FAINT_GAIN**step < FAINT) for step in range(2))
    return to_pcm(samples * gain + np.resize(_HISS, len(samples)))


def clean(audio: bytes) -> tuple[bytes, float]:
    """The audio to decode, empty if it is silent, and the second at which it starts."""
    if not (measured := _measure(audio)):
        return b"", 0.0
    frames, spectra, power, noise, loud = measured
    first, last = loud[0] - LEAD, loud[-1] + 1 + TAIL
    kept = slice(max(first, 0), last)
    sound = _resynthesize(spectra[kept] * _gain(power[kept], noise))
    sound = np.pad(sound, (max(-first, 0) * HOP, max(last - len(power), 0) * HOP))
    strong = np.quantile((frames[loud] ** 2).mean(axis=1), 0.8) ** 0.5
    sound *= min(LEVEL / (strong + 1e-9), 0.95 / (np.abs(sound).max() + 1e-9))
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
