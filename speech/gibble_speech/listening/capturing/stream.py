"""Finds the stretches of speech in one microphone's audio."""

import math
from collections import deque
from dataclasses import dataclass, field, replace
from statistics import median
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gibble_speech.audio import RATE, Samples, to_samples
from gibble_speech.listening.capturing.arrivals import STALL_SECONDS
from gibble_speech.listening.capturing.background import Background, peak
from gibble_speech.listening.capturing.detector import ONSET, SURE, Detector
from gibble_speech.listening.capturing.echo import DELAY, FRAME, STEP, Canceller, Cleaned, Flags, Line
from gibble_speech.listening.capturing.foreground import (
    CLEAR,
    SHORTEST,
    STANDS_OUT,
    is_din,
    is_speech,
    rise,
    speech_frames,
)

FRAME_SECONDS = FRAME / RATE
# Lengths in frames.
PAUSE = 23
LULL = 8
# After this much of a pause the verdict is sought, in case it is the end.
EARLY = 6
MARGIN = 12
SHORTEST_PLAIN = 6
# Decoding takes ever longer for each second of noise, and could outlast the listener's time limit.
LONGEST, LONGEST_NOISY = 350, 200
GROWTH = 15
LOOK_BACK = 75
FLOOR_MEMORY = 250
# After so many frames of a voice, the detector is sure of at least this share of them.
SURE_BY, SURE_SHARE = 50, 0.3
# In decibels.
RISE = 5.0
# The level of a voice that has not been heard yet, and how many that were heard set it.
USUAL_VOICE, VOICES_REMEMBERED = -32.0, 5
# In seconds: how far a report of playback may be out, and how long a room holds the sound.
REPORT_ERROR = 0.25
LINGER = 0.25
RINGING = 2.0
# The share of speech that may fall where no line was found, such as between two lines.
UNEXPLAINED = 0.3
# The share that must stand above the app's whole voice, however badly that was subtracted.
PLAIN = 0.15

_WINDOW = (np.hanning(FRAME) * 2.3 / FRAME).astype(np.float32)
BANDS = 38

Over = Literal["", "removed", "unknown"]
Frames = NDArray[np.intp]


@dataclass
class Playback:
    """The lines that the app may play, and from when until when it was said to be playing."""

    lines: list[Line] = field(default_factory=list)
    spans: list[tuple[float, float]] = field(default_factory=list)

    def audible(self, times: NDArray[np.float64], slow: float) -> Flags:
        """The clock that gave the `times` may be `slow` by so many seconds."""
        audible = np.zeros(len(times), bool)
        for since, until in self.spans:
            audible |= (since - REPORT_ERROR <= times + slow) & (times <= until + REPORT_ERROR + LINGER)
        return audible


@dataclass(eq=False)
class Stretch:
    """Speech with a margin of quiet. `bands` is its power, a row a frame from the time `opens`."""

    audio: bytes
    bands: Samples
    opens: float
    started: float
    ended: float
    over: Over
    sources: list[str] = field(default_factory=list)
    # In decibels above the background's peaks.
    rise: float = math.inf
    # A crowd, which takes several times its length to decode, and yields nothing.
    din: bool = False

    @property
    def noisy(self) -> bool:
        return self.din or self.rise < CLEAR


class Stream:
    """Keeps the frames not yet given out, and judges them afresh as it learns the noise floor.

    So speech is found even when it is the first thing that a microphone sends.
    """

    def __init__(self, source: str, now: float, playback: Playback) -> None:
        self.source = source
        self.arrived = now
        self.clock = now
        self._behind = False
        self._background = Background()
        self._voices: deque[float] = deque(maxlen=VOICES_REMEMBERED)
        # For how long the background has been as loud as the players.
        self.drowned_seconds = 0.0
        self._playback = playback
        self._canceller, self._detector = Canceller(), Detector()
        self._audio = bytearray()
        self._forgotten = 0
        self._bands = np.zeros((0, BANDS), np.float32)
        self._levels = self._history = self._chances = np.zeros(0, np.float32)
        self._own = self._plain = np.zeros(0, bool)
        self._speech: Frames | None = None
        self._lull: tuple[range, bytes] | None = None
        # The frames of the speech under way that have been given out already.
        self._shown: range | None = None
        self._credited: list[str] = []

    def feed(self, pcm: bytes, now: float) -> None:
        # Audio that arrives late was still spoken on time. The clock runs a little fast to regain lost audio.
        regained = 0.25 * min(now - self.arrived, STALL_SECONDS)
        self.clock = min(now, self.clock + len(pcm) / 2 / RATE + max(0.0, regained))
        self.arrived = now
        self._audio += pcm
        done, whole = len(self._levels), len(self._audio) // (2 * FRAME)
        fresh = bytes(self._audio[2 * FRAME * done : 2 * FRAME * whole])
        bands, levels = _measure(fresh)
        self._bands = np.concatenate([self._bands, bands])
        self._levels = np.concatenate([self._levels, levels])
        self._own = np.concatenate([self._own, np.zeros(len(levels), bool)])
        self._plain = np.concatenate([self._plain, np.ones(len(levels), bool)])
        chances = self._detector.chances(fresh)
        self._chances = np.concatenate([self._chances, chances])
        self._history = np.concatenate([self._history, levels])[-FLOOR_MEMORY:]
        audible = self._audible(done + np.arange(len(levels)))
        self._background.add(levels, chances, audible)
        drowned = self._background.top > median(self._voices or [USUAL_VOICE]) - STANDS_OUT
        self.drowned_seconds = (self.drowned_seconds + len(levels) * FRAME_SECONDS) * drowned
        for step in range(0, len(levels), STEP):
            part = fresh[2 * FRAME * step : 2 * FRAME * (step + STEP)]
            if cleaned := self._canceller.feed(part, self._playback.lines if audible[step] else ()):
                self._mend(cleaned)

    def skip(self) -> None:
        """Audio was lost. The clock jumps once the speech under way, which began before that, is out."""
        self._behind = True

    def finished(self, closing: bool = False) -> list[Stretch]:
        """Removes and returns the speech that has ended."""
        found: list[Stretch] = []
        self._speech = None
        while len(loud := self._loud()):
            limit = int(loud[0]) + (LONGEST_NOISY if self._is_noisy(loud) else LONGEST)
            loud = loud[loud < limit]
            breaks = np.flatnonzero(self._breaks(loud))
            loud = loud[: breaks[0] + 1] if len(breaks) else loud
            end, real = int(loud[-1]) + 1, self._is_speech(loud)
            if not closing and not len(breaks) and self._ready < min(end + PAUSE, limit):
                self._speech = loud if real else None
                return found
            too_long = not len(breaks) and limit < end + PAUSE and limit <= self._ready
            if real and too_long:
                loud, self._lull = _to_the_widest_gap(loud), None
                end = int(loud[-1]) + 1
            if real:
                stretch = self._stretch(loud, limit)
                found.append(replace(stretch, audio=self._lull_holding(loud) or stretch.audio))
                if not (stretch.noisy or stretch.over) and np.median(self._chances[loud]) > SURE:
                    self._voices.append(peak(self._levels[loud]))
                    self.drowned_seconds = 0.0
            self._credited, self._lull, self._shown = [], None, None
            self._forget(end)
            if real and not len(breaks) and not too_long:
                # The detector's certainty outlasts a voice, and would make speech of the music after it.
                self._chances[:PAUSE] = 0
        if self._behind:
            self.clock, self._behind = self.arrived, False
        self._credited, self._lull, self._shown = [], None, None
        self._forget(len(self._levels) - LOOK_BACK)
        return found

    @property
    def mid_speech(self) -> bool:
        return self._speech is not None

    @property
    def talking(self) -> bool:
        """False for what may be the app's own voice, or music that has only just begun."""
        if self._speech is None:
            return False
        chances = self._chances[self._speech]
        if len(chances) > SURE_BY and (chances > SURE).mean() < SURE_SHARE:
            return False
        return self._over(self._speech) != "unknown" or (~self._unexplained(self._speech)).sum() >= PAUSE

    def unfinished(self) -> Stretch | None:
        """The speech so far. Sources added to it stay with it when it ends."""
        return None if self._speech is None else self._stretch(self._speech, self._ready)

    def lull(self) -> Stretch | None:
        """The speech so far, once for each short pause in it."""
        loud = self._speech
        if loud is None or self._ready <= loud[-1] + EARLY or self._lull_holding(loud):
            return None
        if self._is_noisy(loud):
            return None
        self._shown = self._extent(loud, self._ready)
        stretch = self._stretch(loud, self._ready)
        self._lull = self._shown, stretch.audio
        return stretch

    def grown(self) -> Stretch | None:
        """The speech so far, each time that it has grown by a syllable or two."""
        loud = self._speech
        if loud is None or self._lull_holding(loud) or self._is_noisy(loud):
            return None
        extent = self._extent(loud, self._ready)
        if extent.stop < (self._shown.stop if self._shown else self._forgotten + int(loud[0])) + GROWTH:
            return None
        self._shown = extent
        return self._stretch(loud, self._ready)

    def _lull_holding(self, loud: Frames) -> bytes | None:
        """The edges of speech shift as the noise floor moves, which is no reason to decode it again."""
        if self._lull and all(self._forgotten + int(edge) in self._lull[0] for edge in loud[[0, -1]]):
            return self._lull[1]
        return None

    @property
    def _ready(self) -> int:
        return max(0, len(self._levels) - (DELAY if self._canceller.busy else 0))

    def _mend(self, cleaned: Cleaned) -> None:
        gone = max(0, self._forgotten - cleaned.first)
        audio, first = cleaned.audio[2 * FRAME * gone :], cleaned.first + gone - self._forgotten
        frames = slice(first, first + len(audio) // (2 * FRAME))
        self._audio[2 * FRAME * first : 2 * FRAME * frames.stop] = audio
        self._bands[frames], self._levels[frames] = _measure(audio)
        self._own[frames], self._plain[frames] = cleaned.own[gone:], cleaned.plain[gone:]
        if self._lull and cleaned.first < self._lull[0].stop - LULL:
            self._lull = None

    def _loud(self) -> Frames:
        levels = np.where(self._own, -np.inf, self._levels)[: self._ready]
        if not len(levels):
            return np.zeros(0, np.intp)
        rank = len(self._history) // 12
        floor = np.partition(self._history, rank)[rank]
        return np.flatnonzero(speech_frames(levels, self._chances, float(floor), self._background.top))

    def _is_speech(self, loud: Frames) -> bool:
        chances = self._chances[loud[0] : loud[-1] + ONSET]
        return is_speech(self._levels[loud], chances, self._background.top) and not self._dying_away(loud)

    def _is_noisy(self, loud: Frames) -> bool:
        return self._rise(loud) < CLEAR or self._is_din(loud)

    def _is_din(self, loud: Frames) -> bool:
        return is_din(self._levels[loud[0] : loud[-1]])

    def _rise(self, loud: Frames) -> float:
        return rise(self._levels[loud], self._background.top)

    def _breaks(self, loud: Frames) -> Flags:
        """After which of these frames speech ends. A lull parts it from what may be the app's voice."""
        gaps, times = np.diff(loud), self._time(0) + loud * FRAME_SECONDS
        breaks = gaps > PAUSE
        unexplained = self._unexplained(loud)
        if unexplained.any():
            # A line that has only just begun may yet be found.
            settled = (gaps > LULL) & (loud[1:] + PAUSE <= self._ready)
            for since, until in self._playback.spans:
                if times[0] < since - REPORT_ERROR:
                    starts = (times[:-1] < since) & (np.abs(times[1:] - since) < 2 * REPORT_ERROR)
                    breaks |= settled & starts & unexplained[1:]
                elif times[0] < since + 2 * REPORT_ERROR:
                    breaks |= (gaps > LULL) & unexplained[:-1] & (times[1:] > until + LINGER)
        return breaks

    def _dying_away(self, loud: Frames) -> bool:
        """Whether this is only the room ringing on after playback. Speech starts with a rise."""
        first = int(loud[0]) + len(self._history) - len(self._levels)
        started = self._time(int(loud[0]))
        if first < SHORTEST or not any(0 < started - until < RINGING for _, until in self._playback.spans):
            return False
        highest = self._history[first + loud - loud[0]].max()
        return bool(highest < self._history[first - SHORTEST : first].mean() + RISE)

    def _audible(self, frames: Frames) -> Flags:
        return self._playback.audible(self._time(0) + frames * FRAME_SECONDS, self.arrived - self.clock)

    def _unexplained(self, frames: Frames) -> Flags:
        return self._audible(frames) & ~self._canceller.found(self._forgotten + frames)

    def _over(self, loud: Frames) -> Over:
        audible, unexplained = self._audible(loud), self._unexplained(loud)
        levels = self._levels[loud]
        if (levels[~audible] > levels.max() - RISE).any() and self._follows_playback(int(loud[0])):
            return ""
        if unexplained.mean() > UNEXPLAINED:
            return "unknown"
        if (audible & ~unexplained).any():
            plain = self._plain[loud] & ~unexplained
            return "removed" if plain.sum() >= max(SHORTEST_PLAIN, PLAIN * len(loud)) else "unknown"
        return "unknown" if audible[0] else ""

    def _follows_playback(self, frame: int) -> bool:
        """Whether speech that starts here is a reply. It may come at once after a line that was found."""
        wait = 0.0 if self._canceller.found(self._forgotten + frame - np.arange(PAUSE)).any() else LINGER
        started = self._time(frame)
        return all(started > until + wait for _, until in self._playback.spans)

    def _extent(self, loud: Frames, limit: int) -> range:
        """Counted from the stream's start. If it can, it extends what was shown, so decoding is reused."""
        first, shown = self._forgotten + int(loud[0]), self._shown
        opens = max(self._forgotten, first - MARGIN)
        closes = self._forgotten + min(int(loud[-1]) + 1 + LULL, limit, self._ready)
        if shown and MARGIN // 2 >= shown.start - opens >= -MARGIN:
            return range(shown.start, max(closes, shown.stop) if shown.stop - closes <= LULL else closes)
        return range(opens, closes)

    def _stretch(self, loud: Frames, limit: int) -> Stretch:
        first, end, extent = int(loud[0]), int(loud[-1]) + 1, self._extent(loud, limit)
        opens, closes = extent.start - self._forgotten, extent.stop - self._forgotten
        audio = bytes(self._audio[2 * FRAME * opens : 2 * FRAME * closes])
        if not self._credited:
            self._credited.append(self.source)
        times = self._time(opens), self._time(first), self._time(end)
        bands, over = self._bands[opens:closes], self._over(loud)
        return Stretch(audio, bands, *times, over, self._credited, self._rise(loud), self._is_din(loud))

    def _time(self, frame: int) -> float:
        return self.clock - len(self._audio) / 2 / RATE + frame * FRAME_SECONDS

    def _forget(self, frames: int) -> None:
        if frames > 0:
            del self._audio[: 2 * FRAME * frames]
            self._bands, self._levels = self._bands[frames:], self._levels[frames:]
            self._own, self._plain = self._own[frames:], self._plain[frames:]
            self._chances = self._chances[frames:]
            self._forgotten += frames


def _to_the_widest_gap(loud: Frames) -> Frames:
    """The last such gap in the second half, so that a cut falls between words if it can."""
    gaps = np.diff(loud[len(loud) // 2 :])[::-1]
    return loud[: len(loud) - 1 - int(gaps.argmax())]


def _measure(pcm: bytes) -> tuple[Samples, Samples]:
    """Each frame's power by band, and its level."""
    frames = to_samples(pcm).reshape(-1, FRAME)
    power = np.abs(np.fft.rfft(frames * _WINDOW)[:, 4 : 4 + 2 * BANDS]).astype(np.float32) ** 2
    bands = power[:, ::2] + power[:, 1::2]
    return bands, 10 * np.log10(bands.sum(axis=1) + 1e-12)
