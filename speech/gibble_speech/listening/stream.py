"""Finds the stretches of speech in one microphone's audio."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from gibble_speech.audio import RATE, Samples, to_samples

FRAME = 320
FRAME_SECONDS = FRAME / RATE
# Lengths in frames.
PAUSE = 23
PAUSE_IN_OWN_VOICE = 6
MARGIN = 12
SHORTEST = 4
LONGEST = 750
LOOK_BACK = 75
FLOOR_MEMORY = 250
# Levels in decibels.
QUIETEST = -66.0
ABOVE_FLOOR = 7.0
BELOW_PEAK = 38.0

_WINDOW = (np.hanning(FRAME) * 2.3 / FRAME).astype(np.float32)
BANDS = 38

DeafSpan = tuple[float, float]


@dataclass(eq=False)
class Stretch:
    """Speech with a margin of quiet. `bands` is its power, a row a frame from the time `opens`."""

    audio: bytes
    bands: Samples
    opens: float
    started: float
    ended: float
    sources: list[str] = field(default_factory=list)


class Stream:
    """Keeps the frames not yet given out, and judges them afresh as it learns the noise floor.

    So speech is found even when it is the first thing that a microphone sends.
    """

    def __init__(self, source: str, now: float) -> None:
        self.source = source
        self.arrived = now
        self._clock = now
        self._audio = bytearray()
        self._bands = np.zeros((0, BANDS), np.float32)
        self._levels = self._history = np.zeros(0, np.float32)
        self._speech: tuple[int, int] | None = None
        self._credited: list[str] = []

    def feed(self, pcm: bytes, now: float) -> None:
        # Audio that arrives late was still spoken on time. The clock runs a little fast to regain lost audio.
        self._clock = min(now, self._clock + 1.25 * len(pcm) / 2 / RATE)
        self.arrived = now
        self._audio += pcm
        done, whole = len(self._levels), len(self._audio) // (2 * FRAME)
        frames = to_samples(bytes(self._audio[2 * FRAME * done : 2 * FRAME * whole])).reshape(-1, FRAME)
        power = np.abs(np.fft.rfft(frames * _WINDOW)[:, 4 : 4 + 2 * BANDS]).astype(np.float32) ** 2
        bands = power[:, ::2] + power[:, 1::2]
        levels = 10 * np.log10(bands.sum(axis=1) + 1e-12)
        self._bands = np.concatenate([self._bands, bands])
        self._levels = np.concatenate([self._levels, levels])
        self._history = np.concatenate([self._history, levels])[-FLOOR_MEMORY:]

    def finished(self, deaf: Sequence[DeafSpan], closing: bool = False) -> list[Stretch]:
        """Removes and returns the speech that has ended, but for any that began in a deaf span."""
        found: list[Stretch] = []
        self._speech = None
        while len(loud := self._loud()):
            first, started = int(loud[0]), self._time(int(loud[0]))
            own_voice = any(since <= started <= until for since, until in deaf)
            pause = PAUSE_IN_OWN_VOICE if own_voice else PAUSE
            limit = first + LONGEST
            for since, _ in deaf:
                if since > started and not own_voice:
                    limit = min(limit, first + 1 + int((since - started) / FRAME_SECONDS))
            loud = loud[loud < limit]
            gaps = np.flatnonzero(np.diff(loud) > pause)
            count = int(gaps[0]) + 1 if len(gaps) else len(loud)
            end = int(loud[count - 1]) + 1
            real = count >= SHORTEST and not own_voice
            if not closing and len(self._levels) < min(end + pause, limit):
                self._speech = (first, end) if real else None
                return found
            if real:
                found.append(self._stretch(first, end, limit))
            self._credited = []
            self._forget(end)
        self._forget(len(self._levels) - LOOK_BACK)
        return found

    @property
    def talking(self) -> bool:
        return self._speech is not None

    def unfinished(self) -> Stretch | None:
        """The speech so far. Sources added to it stay with it when it ends."""
        return self._stretch(*self._speech, len(self._levels)) if self._speech else None

    def _loud(self) -> NDArray[np.intp]:
        if not len(self._levels):
            return np.zeros(0, np.intp)
        rank = len(self._history) // 12
        floor = np.partition(self._history, rank)[rank]
        return np.flatnonzero(
            self._levels > max(QUIETEST, floor + ABOVE_FLOOR, self._levels.max() - BELOW_PEAK)
        )

    def _stretch(self, first: int, end: int, limit: int) -> Stretch:
        opens, closes = max(0, first - MARGIN), min(end + MARGIN, limit, len(self._levels))
        audio = bytes(self._audio[2 * FRAME * opens : 2 * FRAME * closes])
        if not self._credited:
            self._credited.append(self.source)
        times = self._time(opens), self._time(first), self._time(end)
        return Stretch(audio, self._bands[opens:closes], *times, self._credited)

    def _time(self, frame: int) -> float:
        return self._clock - len(self._audio) / 2 / RATE + frame * FRAME_SECONDS

    def _forget(self, frames: int) -> None:
        if frames > 0:
            del self._audio[: 2 * FRAME * frames]
            self._bands, self._levels = self._bands[frames:], self._levels[frames:]
