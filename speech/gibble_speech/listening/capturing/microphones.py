"""Turns the audio of many microphones into utterances, each heard once. Has no thread or clock."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gibble_speech.audio import Samples
from gibble_speech.listening.capturing.arrivals import STALL_SECONDS, Arrivals, Chunks
from gibble_speech.listening.capturing.echo import Line
from gibble_speech.listening.capturing.stream import FRAME_SECONDS, Over, Playback, Stream, Stretch

LINES_KEPT = 10
# A source that is silent for the first is not waited for by another, and after the second it has vanished.
LATE_SECONDS, GONE_SECONDS = 0.5, 5.0
# How far two microphones' clocks may disagree.
SKEW_SECONDS = 0.7
MEMORY_SECONDS = 30.0
SAME_SPEECH, MOSTLY = 0.45, 0.6
# In decibels above the background.
BURIED, FAR_CLEARER = 20.0, 10.0
# A room is too loud after this much noisy speech in memory, if that is this share of all its speech.
TOO_LOUD_SECONDS, TOO_LOUD_SHARE = 6.0, 0.6
DROWNED_SECONDS = 10.0


@dataclass(frozen=True)
class Utterance:
    """`audio` is from `source`, the clearest of the `sources` known to have caught this speech.

    `over` is empty unless the app was playing meanwhile. Then it is "removed" if the app's voice was found
    and taken out, so that this is somebody else, and "unknown" if this may be the app's own voice.
    It is `noisy` if it barely rises above the background, or is part of talk that never stops.
    """

    source: str
    audio: bytes
    started: float
    ended: float
    sources: tuple[str, ...]
    over: Over = ""
    noisy: bool = False


class Microphones:
    """Every `now` is in seconds on one steady clock. For one thread at a time."""

    def __init__(self) -> None:
        self._streams: dict[str, Stream] = {}
        self._arrivals: dict[str, Arrivals] = {}
        self._now = -math.inf
        self._playback = Playback()
        self._given: list[Stretch] = []
        self._lulls: list[Stretch] = []
        self._expected_at = -math.inf

    def feed(self, source: str, pcm: bytes, now: float) -> list[Utterance]:
        """Audio that arrived at `now`, of any length."""
        self._now = now
        ended = self.poll(now) if source not in self._arrivals else self._check_on(source, now)
        chunks, after_loss = self._arrivals.setdefault(source, Arrivals(now)).add(pcm, now)
        return ended + self._take(source, chunks, after_loss)

    def close(self, source: str, now: float) -> list[Utterance]:
        """The source has stopped sending: whatever it was saying is complete."""
        self._now = now
        arrivals = self._arrivals.pop(source, None)
        return self._take(source, arrivals.give_up() if arrivals else [], True) + self._end(source)

    def poll(self, now: float) -> list[Utterance]:
        """Ends the speech of sources that stopped sending without a `close`."""
        self._now = now
        self._playback.spans = [span for span in self._playback.spans if span[1] > now - MEMORY_SECONDS]
        self._given = [stretch for stretch in self._given if stretch.ended > now - MEMORY_SECONDS]
        if not self._playback.spans and now - self._expected_at > MEMORY_SECONDS:
            self._playback.lines, self._lulls = [], []
        return [ended for source in list(self._arrivals) for ended in self._check_on(source, now)]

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
            if (lull := stream.lull()) and self._leads(lull, self._lulls):
                self._lulls = [*self._lulls[-len(self._streams) :], lull]
                found.append(_utterance(lull))
        return found

    def growing(self) -> list[Utterance]:
        """Speech under way, about every 0.3 s. As a rule its later `audio`, to the last, begins with this."""
        grown = filter(None, [stream.grown() for stream in self._streams.values()])
        return [_utterance(stretch) for stretch in grown if self._leads(stretch, [])]

    def heard_until(self, source: str, now: float) -> float:
        """The time that this source's audio has reached. One that is closed or has vanished is up to date."""
        stream = self._streams.get(source)
        return stream.clock if stream else now

    @property
    def too_loud(self) -> bool:
        """Whether every microphone is drowned, or most of the recent speech was noisy."""
        if min((stream.drowned_seconds for stream in self._streams.values()), default=0) >= DROWNED_SECONDS:
            return True
        # What overlapped the app's voice is no evidence.
        spoken = [stretch for stretch in self._given if not stretch.over]
        noisy = sum(stretch.ended - stretch.started for stretch in spoken if stretch.noisy)
        return noisy >= max(TOO_LOUD_SECONDS, TOO_LOUD_SHARE * sum(s.ended - s.started for s in spoken))

    def talking(self, now: float) -> bool:
        return any(s.talking and now - s.arrived <= STALL_SECONDS for s in self._streams.values())

    def _check_on(self, source: str, now: float) -> list[Utterance]:
        arrivals = self._arrivals[source]
        if now - arrivals.last > GONE_SECONDS:
            return self.close(source, now)
        return self._take(source, arrivals.overdue(now), True) if now - arrivals.last > LATE_SECONDS else []

    def _take(self, source: str, chunks: Chunks, after_loss: bool) -> list[Utterance]:
        ended = []
        if chunks and after_loss and (before := self._streams.get(source)):
            if before.mid_speech:
                before.skip()
            else:
                ended += self._end(source)
        for pcm, time in chunks:
            if source not in self._streams:
                self._streams[source] = Stream(source, time, self._playback)
            self._streams[source].feed(pcm, time)
            ended += self._choose(self._streams[source].finished())
        return ended

    def _end(self, source: str) -> list[Utterance]:
        stream = self._streams.pop(source, None)
        return self._choose(stream.finished(closing=True)) if stream else []

    def _rivals(self, stretch: Stretch) -> Iterator[tuple[Stretch, bool]]:
        """The same speech, unfinished in other microphones, and whether each is worth waiting for."""
        for stream in self._streams.values():
            other = stream.unfinished() if stream.source != stretch.sources[0] else None
            if other and (advantage := _compare(stretch, other)) is not None:
                yield other, advantage < 0 and self._now - stream.arrived <= LATE_SECONDS

    def _choose(self, stretches: list[Stretch]) -> list[Utterance]:
        return [_utterance(stretch) for stretch in stretches if self._stands(stretch) and not stretch.din]

    def _leads(self, lull: Stretch, lulls: list[Stretch]) -> bool:
        """Whether no other microphone has given this speech or is likely to. If so, credits the fainter."""
        recent = [other for other in lulls if other.ended > lull.ended - SKEW_SECONDS]
        if any(_compare(lull, given) is not None for given in [*recent, *self._given]):
            return False
        fainter = []
        for other, clearer in self._rivals(lull):
            if clearer:
                return False
            fainter += other.sources
        lull.sources = lull.sources + fainter
        return True

    def _stands(self, stretch: Stretch) -> bool:
        """False if this speech was already given out, or a clearer microphone is about to give it."""
        if any(_compare(stretch, given) is not None for given in reversed(self._given)):
            return False
        fainter = []
        for other, clearer in self._rivals(stretch):
            if clearer:
                other.sources += stretch.sources
                return False
            fainter += other.sources
        stretch.sources += fainter
        self._given.append(stretch)
        return True


def _utterance(s: Stretch) -> Utterance:
    sources = tuple(dict.fromkeys(s.sources))
    return Utterance(sources[0], s.audio, s.started, s.ended, sources, s.over, s.noisy)


def _compare(ours: Stretch, theirs: Stretch) -> float | None:
    """By how many decibels ours is the clearer, or None unless theirs holds most of the same speech."""
    shared = min(ours.ended, theirs.ended) - max(ours.started, theirs.started)
    if ours.sources[0] == theirs.sources[0] or shared < -SKEW_SECONDS:
        return None
    # A voice in noise matches nothing, and a far clearer copy of it is likelier than a second speaker.
    buried = ours.rise < min(BURIED, theirs.rise - FAR_CLEARER) and theirs.over != "unknown"
    if buried and shared > MOSTLY * (ours.ended - ours.started):
        return -math.inf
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
