"""Turns the audio of many microphones into utterances, each heard once. Has no thread or clock."""

import math
from dataclasses import dataclass

import numpy as np

from gibble_speech.audio import Samples
from gibble_speech.listening.stream import FRAME_SECONDS, DeafSpan, Stream, Stretch

ECHO_SECONDS = 0.25
STALL_SECONDS = 1.2
# How far two microphones' clocks may disagree.
SKEW_SECONDS = 0.7
MEMORY_SECONDS = 30.0
SAME_SPEECH = 0.45


@dataclass(frozen=True)
class Utterance:
    """`audio` is from `source`, the clearest of the `sources` known to have caught this speech."""

    source: str
    audio: bytes
    started: float
    ended: float
    sources: tuple[str, ...]


class Microphones:
    """Every `now` is in seconds on one steady clock. For one thread at a time."""

    def __init__(self) -> None:
        self._streams: dict[str, Stream] = {}
        self._deaf: list[DeafSpan] = []
        self._given: list[Stretch] = []

    def feed(self, source: str, pcm: bytes, now: float) -> list[Utterance]:
        """Audio that arrived at `now`, of any length."""
        ended = self.poll(now) if source not in self._streams else self._close_if_stalled(source, now)
        if source not in self._streams:
            self._streams[source] = Stream(source, now)
        self._streams[source].feed(pcm, now)
        return ended + self._choose(self._streams[source].finished(self._deaf))

    def close(self, source: str, now: float) -> list[Utterance]:
        """The source has stopped sending: whatever it was saying is complete."""
        stream = self._streams.pop(source, None)
        return self._choose(stream.finished(self._deaf, closing=True)) if stream else []

    def poll(self, now: float) -> list[Utterance]:
        """Ends the speech of sources that stopped sending without a `close`."""
        self._deaf = [span for span in self._deaf if span[1] > now - MEMORY_SECONDS]
        self._given = [stretch for stretch in self._given if stretch.ended > now - MEMORY_SECONDS]
        return [ended for source in list(self._streams) for ended in self._close_if_stalled(source, now)]

    def deafen(self, now: float) -> None:
        """The app starts to speak. Speech under way is cut here, and any that starts is dropped."""
        if not self._deaf or self._deaf[-1][1] != math.inf:
            self._deaf.append((now, math.inf))

    def undeafen(self, now: float) -> None:
        if self._deaf and self._deaf[-1][1] == math.inf:
            self._deaf[-1] = (self._deaf[-1][0], now + ECHO_SECONDS)

    def talking(self, now: float) -> bool:
        return any(s.talking and now - s.arrived <= STALL_SECONDS for s in self._streams.values())

    def _close_if_stalled(self, source: str, now: float) -> list[Utterance]:
        return self.close(source, now) if now - self._streams[source].arrived > STALL_SECONDS else []

    def _choose(self, stretches: list[Stretch]) -> list[Utterance]:
        return [
            Utterance(s.sources[0], s.audio, s.started, s.ended, tuple(dict.fromkeys(s.sources)))
            for s in stretches
            if self._stands(s)
        ]

    def _stands(self, stretch: Stretch) -> bool:
        """False if this speech was already given out, or a clearer microphone is about to give it."""
        if any(_compare(stretch, given) is not None for given in reversed(self._given)):
            return False
        fainter = []
        for stream in self._streams.values():
            other = stream.unfinished()
            if other and (advantage := _compare(stretch, other)) is not None:
                if advantage < 0:
                    other.sources += stretch.sources
                    return False
                fainter += other.sources
        stretch.sources += fainter
        self._given.append(stretch)
        return True


def _compare(ours: Stretch, theirs: Stretch) -> float | None:
    """By how many decibels ours is the clearer, or None unless theirs holds most of the same speech."""
    shared = min(ours.ended, theirs.ended) - max(ours.started, theirs.started)
    if ours.sources[0] == theirs.sources[0] or shared < -SKEW_SECONDS:
        return None
    a, b = _texture(ours.bands), _texture(theirs.bands)
    size = len(a) + len(b)
    spectrum = np.fft.rfft(b, size, axis=0) * np.fft.rfft(a, size, axis=0).conj()
    # At a lag of n, our frame i is their frame i + n.
    expected, skew = round((ours.opens - theirs.opens) / FRAME_SECONDS), round(SKEW_SECONDS / FRAME_SECONDS)
    lags = np.arange(max(expected - skew, 1 - len(a)), min(expected + skew + 1, len(b)))
    if not len(lags):
        return None
    matches = np.fft.irfft(spectrum.sum(axis=1), size)[lags]
    lag = int(lags[matches.argmax()])
    first, last = max(0, -lag), min(len(a), len(b) - lag)
    likeness = matches.max() / (np.linalg.norm(a) * np.linalg.norm(b[first + lag : last + lag]) + 1e-9)
    if likeness < SAME_SPEECH:
        return None
    return _contrast(ours.bands[first:last]) - _contrast(theirs.bands[first + lag : last + lag])


def _texture(bands: Samples) -> Samples:
    """What is left of a spectrogram without the microphone's colour and the rise and fall of loudness."""
    decibels = np.log10(bands + bands.mean(axis=0) * 0.3 + 1e-12)
    decibels -= decibels.mean(axis=0)
    decibels -= decibels.mean(axis=1, keepdims=True)
    return np.asarray(decibels, np.float32)


def _contrast(bands: Samples) -> float:
    """Noise and echo both fill the gaps in speech, whatever a phone's gain."""
    return float(np.std(10 * np.log10(bands + bands.mean() * 1e-4 + 1e-12), axis=0).mean())
