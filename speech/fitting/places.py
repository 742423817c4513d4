"""Puts a dry recording into a made-up room, with another voice's build, a microphone and a background."""

import numpy as np
import soxr
from scipy.signal import fftconvolve

from fitting.corpora import noises
from gibble_speech.audio import RATE, Samples

Chance = np.random.Generator


def unit(sound: Samples) -> Samples:
    return np.asarray(sound / (sound.std() + 1e-9), np.float32)


def at_speed(sound: Samples, chance: Chance, most: float = 0.2) -> Samples:
    """Faster is also higher, as a child is."""
    return np.asarray(soxr.resample(sound, RATE * np.exp(chance.uniform(-most, most)), RATE, "LQ"))


def coloured(sound: Samples, chance: Chance, decibels: float = 4, tilt: float = 0) -> Samples:
    size = 1 << len(sound).bit_length()
    knots = np.geomspace(60, RATE / 2, 9)
    gains = chance.normal(0, decibels, 9) + np.linspace(-1, 1, 9) * (tilt + chance.normal(0, decibels))
    curve = np.interp(np.fft.rfftfreq(size, 1 / RATE), knots, 10 ** (gains / 20))
    return unit(np.fft.irfft(np.fft.rfft(sound, size) * curve, size)[: len(sound)].astype(np.float32))


def on_a_telephone(sound: Samples, chance: Chance) -> Samples:
    rate = chance.choice([8000, 11025])
    return np.resize(soxr.resample(soxr.resample(sound, RATE, rate), rate, RATE), len(sound))


def echoed(sound: Samples, chance: Chance) -> Samples:
    seconds = np.exp(chance.uniform(np.log(0.2), np.log(0.9)))
    time = np.arange(int(seconds * RATE)) / RATE
    # Walls swallow the high notes first, and the first reflections come singly.
    tail = sum(
        coloured(chance.standard_normal(len(time), np.float32), chance, 2, tilt) * 10 ** (-3 * time / lasts)
        for tilt, lasts in ((-8, seconds), (6, seconds * chance.uniform(0.5, 1)))
    )
    reflected = (
        tail * (chance.random(len(time)) < 0.03 + (time / chance.uniform(0.01, 0.06)) ** 2) * (time > 0.002)
    )
    response = reflected / np.linalg.norm(reflected) * 10 ** (-chance.uniform(-8, 11) / 20)
    response[0] = 1
    return unit(fftconvolve(sound, response.astype(np.float32))[: len(sound)])


def event(chance: Chance) -> Samples:
    events = noises()["events"]
    return unit(at_speed(events[chance.integers(len(events))][: 4 * RATE], chance, 0.3))


def background(length: int, chance: Chance) -> Samples:
    """Music, clatter or a steady noise."""
    kind = chance.choice(["music", "clatter", "steady"], p=[0.45, 0.3, 0.25])
    sound = coloured(chance.standard_normal(length, np.float32), chance, 4, chance.uniform(-20, 3))
    if kind == "music":
        tune = noises()["music"][chance.integers(len(noises()["music"]))]
        bars = np.take(tune, np.arange(length * 3 // 2) + chance.integers(len(tune)), mode="wrap")
        return coloured(np.resize(at_speed(bars, chance, 0.35), length), chance) + 0.02 * sound
    if kind == "clatter":
        sound *= chance.uniform(0.02, 0.5)
        for start in chance.integers(length, size=1 + chance.poisson(1.5 * length / RATE)):
            one = event(chance)[: length - start]
            sound[start : start + len(one)] += one * chance.uniform(0.2, 1)
    return unit(sound)


def placed(dry: Samples, chance: Chance, level: float = 1.0, far_share: float = 0.62) -> Samples:
    """`level` is that of the speech in `dry`, whatever silence surrounds it."""
    far, loudness = chance.random() < far_share, dry.std()
    sound = coloured(echoed(dry, chance) if far else dry, chance, 3) * loudness
    below = chance.uniform(5, 26) if chance.random() < (0.85 if far else 0.3) else chance.uniform(28, 55)
    sound = sound + background(len(sound), chance) * level * 10 ** (-below / 20)
    return np.asarray(on_a_telephone(sound, chance) if chance.random() < 0.08 else sound, np.float32)
