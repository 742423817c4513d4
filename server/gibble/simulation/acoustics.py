"""What a microphone makes of a voice: close by, or across a living room."""

import numpy as np

from gibble_speech.audio import RATE, to_pcm, to_samples

LEAD_SECONDS = 0.6
TAIL_SECONDS = 1.0
PEAK = 0.5
SILENT_BELOW = 0.005
NEAR_NOISE_DB = 35
ROOM_NOISE_DB = 15
REVERBERATION_SECONDS = 0.4
REVERBERATION_DB = 3


def picked_up(speech: bytes, chance: np.random.Generator, *, room: bool) -> bytes:
    """The speech, with the quiet before and after it."""
    voice = to_samples(speech).astype(np.float64)
    loud = np.flatnonzero(np.abs(voice) > np.abs(voice).max() * SILENT_BELOW)
    voice = voice[loud[0] : loud[-1] + 1] if len(loud) else voice
    sound = np.pad(
        voice * PEAK / max(np.abs(voice).max(), 1e-6), (int(LEAD_SECONDS * RATE), int(TAIL_SECONDS * RATE))
    )
    if room:
        sound += _reverberation(sound, chance)
    # Loudness as the recorded test set measures it: over the speech and 0.6 s of quiet.
    loudness = np.sqrt(np.sum(sound**2) / (len(voice) + 0.6 * RATE))
    sound += (
        _pink_noise(len(sound), chance) * loudness * 10 ** (-(ROOM_NOISE_DB if room else NEAR_NOISE_DB) / 20)
    )
    return to_pcm((sound / max(1, np.abs(sound).max())).astype(np.float32))


def _reverberation(sound: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    length = int(REVERBERATION_SECONDS * RATE)
    echoes = chance.standard_normal(length) * np.logspace(0, -3, length)
    echoes *= 10 ** (-REVERBERATION_DB / 20) / np.linalg.norm(echoes)
    size = len(sound) + length
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(echoes, size), size)[: len(sound)]


def _pink_noise(length: int, chance: np.random.Generator) -> np.ndarray:
    slope = np.fft.rfftfreq(length, 1 / RATE).clip(50) ** -0.5
    noise = np.fft.irfft(np.fft.rfft(chance.standard_normal(length)) * slope, length)
    return np.asarray(noise / noise.std())
