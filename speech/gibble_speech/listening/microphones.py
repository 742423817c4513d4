"""Turns the audio of many microphones into utterances, each heard once. Has no thread or clock."""

import math
from dataclasses import dataclass

import numpy as np

from gibble_speech.audio import Samples
from gibble_speech.listening.echo import Line
from gibble_speech.listening.stream import FRAME_SECONDS, Over, Playback, Stream, Stretch

LINES_KEPT = 10
STALL_SECONDS = 1.2
# How far two microphones' clocks may disagree.
SKEW_SECONDS = 0.7
MEMORY_SECONDS = 30.0
SAME_SPEECH = 0.45


@dataclass(frozen=True)
class Utterance:
    """`audio` is from `source`, the clearest of the `sources` known to have caught this speech.

    `over` is empty unless the app was playing meanwhile. Then it is "removed" if the app's voice was found
    and taken out, so that this is somebody else, and "unknown" if this may be the app's own voice.
    """

    source: str
    audio: bytes
    started: float
    ended: float
    sources: tuple[str, ...]
    over: Over = ""


class Microphones:
    """Every `now` is in seconds on one steady clock. For one thread at a time."""

    def __init__(self) -> None:
        self._streams: dict[str, Stream] = {}
        self._playback = Playback()
        self._given: list[Stretch] = []
        self._lulls: list[Stretch] = []
        self._expected_at = -math.inf

    def feed(self, source: str, pcm: bytes, now: float) -> list[Utterance]:
        """Audio that arrived at `now`, of any length."""
        ended = self.poll(now) if source not in self._streams else self._close_if_stalled(source, now)
        if source not in self._streams:
            self._streams[source] = Stream(source, now, self._playback)
        self._streams[source].feed(pcm, now)
        return ended + self._choose(self._streams[source].finished())

    def close(self, source: str, now: float) -> list[Utterance]:
        """The source has stopped sending: whatever it was saying is complete."""
        stream = self._streams.pop(source, None)
        return self._choose(stream.finished(closing=True)) if stream else []

    def poll(self, now: float) -> list[Utterance]:
        """Ends the speech of sources that stopped sending without a `close`."""
        self._playback.spans = [span for span in self._playback.spans if span[1] > now - MEMORY_SECONDS]
        self._given = [stretch for stretch in self._given if stretch.ended > now - MEMORY_SECONDS]
        if not self._playback.spans and now - self._expected_at > MEMORY_SECONDS:
            self._playback.lines, self._lulls = [], []
        return [ended for source in list(self._streams) for ended in self._close_if_stalled(source, now)]

    def expect(self, audio: bytes, now: float) -> None:
        """A loudspeaker has fetched this line, and may play it soon."""
        lines, self._expected_at = self._playback.lines, now
        line = next((line for line in lines if line.audio == audio), None) or Line(audio)
        self._playback.lines = [*(other for other in lines if other is not line), line][-LINES_KEPT:]

    def playing(self, on: bool, now: float) -> None:
        """Whether the app is making sound. May be told the same again and again."""
        spans = self._playback.spans
        was_on = bool(spans) and spans[-1][1] == math.inf
        if on and not was_on:
            spans.append((now, math.inf))
        elif was_on and not on:
            spans[-1] = (spans[-1][0], now)

    def lulls(self) -> list[Utterance]:
        """Speech that has just paused, once each. If no more follows, its utterance has the same `audio`."""
        found = []
        for stream in self._streams.values():
            if (lull := stream.lull()) and self._leads(lull):
                self._lulls = [*self._lulls[-len(self._streams) :], lull]
                found.append(_utterance(lull))
        return found

    def talking(self, now: float) -> bool:
        return any(s.talking and now - s.arrived <= STALL_SECONDS for s in self._streams.values())

    def _close_if_stalled(self, source: str, now: float) -> list[Utterance]:
        return self.close(source, now) if now - self._streams[source].arrived > STALL_SECONDS else []

    def _choose(self, stretches: list[Stretch]) -> list[Utterance]:
        return [_utterance(stretch) for stretch in stretches if self._stands(stretch)]

    def _leads(self, lull: Stretch) -> bool:
        """Whether no other microphone has given this speech or is likely to. If so, credits the fainter."""
        recent = [other for other in self._lulls if other.ended > lull.ended - SKEW_SECONDS]
        if any(_compare(lull, given) is not None for given in [*recent, *self._given]):
            return False
        fainter = []
        for stream in self._streams.values():
            other = stream.unfinished()
            if other and (advantage := _compare(lull, other)) is not None:
                if advantage < 0:
                    return False
                fainter += other.sources
        lull.sources = lull.sources + fainter
        return True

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


def _utterance(s: Stretch) -> Utterance:
    return Utterance(s.sources[0], s.audio, s.started, s.ended, tuple(dict.fromkeys(s.sources)), s.over)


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
    if (ours.over == "unknown") != (theirs.over == "unknown"):
        return -math.inf if ours.over == "unknown" else math.inf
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
