"""Takes the app's own voice out of one microphone's audio, knowing what may be played but not when."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gibble_speech.audio import RATE, Samples, to_pcm, to_samples

FRAME = 320
# Lengths in frames.
OVERLAP = 4
DELAY = OVERLAP - 1
STEP = 5
TAPS_AHEAD = 1
TAPS = 12
SAMPLE = 32
REWIND = 60
MEMORY = REWIND + 2 * OVERLAP
RING = 50
# Searching, in samples. A page of a line is as much as one transform can search.
PAGE = 32768
PAGE_STEP = PAGE - SAMPLE * FRAME
LATER_PAGES = 3
SAME_PLACE = 3 * FRAME
# Correlations.
FOUND = 0.12
BETTER = 1.3
SAME_PATH = 0.25
LEFT_OVER = 0.2
# Shares of the echo's power.
MISFIT = 0.01
DISTORTION = 0.03
CLIPPED_DISTORTION = 0.3
# By the frame.
WANDER = 3e-4
FADE = 0.6
RING_FADE = 0.83
STANDS_OUT = 6.0
# Evidence that the line is sounding: the mean logarithm of how much subtracting it takes away.
PRESENT = 0.15
PROVEN = 3.0
ABSENT = -1.5

_SIZE = OVERLAP * FRAME
_WINDOW = np.hanning(_SIZE + 1)[:-1].astype(np.float32)
_OVERLAP_GAIN = float((_WINDOW**2).sum()) / FRAME
_RADIANS = 2 * np.pi * np.fft.rfftfreq(_SIZE)
_VOICE = slice(200 * _SIZE // RATE, 4000 * _SIZE // RATE)
_TINY = 1e-7

Spectra = NDArray[np.complex64]
Flags = NDArray[np.bool_]


class Line:
    """Audio that a loudspeaker may play, ready to be searched for."""

    def __init__(self, audio: bytes) -> None:
        self.audio = audio
        self.length = len(audio) // 2
        flat = np.pad(_flatten(to_samples(audio)), (SAMPLE * FRAME, PAGE))
        pages = sliding_window_view(flat, PAGE)[::PAGE_STEP]
        self.pages: Spectra = np.fft.rfft(pages)[:, : PAGE // 4 + 1].astype(np.complex64).conj()

    def between(self, first: int, last: int) -> Samples:
        """With silence before and after the line."""
        samples = np.zeros(last - first, np.float32)
        part = to_samples(self.audio[2 * max(first, 0) : 2 * max(last, 0)])
        samples[max(-first, 0) :][: len(part)] = part
        return samples


@dataclass(frozen=True)
class Cleaned:
    """Replaces the audio from the frame `first` on. `own` marks frames with nobody but the app in them."""

    first: int
    audio: bytes
    own: Flags


@dataclass
class _Play:
    """A line as it reaches the microphone. `start` and `stop` count the microphone's samples."""

    line: Line
    start: float
    stop: float
    evidence: float = 0.0
    doubt: float = 0.0
    heard: list[int] | None = None


@dataclass(frozen=True)
class _Frame:
    echo: Samples
    rest: Spectra
    own: bool
    fading: Samples
    ringing: Samples


class _Path:
    """What the loudspeaker and the room do to each frequency: a Kalman filter over the line's last frames."""

    def __init__(self, gain: Samples) -> None:
        self.taps: Spectra = np.zeros((TAPS, len(gain)), np.complex64)
        self.spread: Spectra = np.zeros((TAPS, *self.taps.shape), np.complex64)
        age = np.arange(TAPS) - TAPS_AHEAD
        self._shape = np.where(age < 0, 0.1, np.where(age, 0.25 * 0.7**age, 1)).astype(np.float32)[:, None]
        self.loosen(gain)

    def loosen(self, gain: Samples) -> None:
        self.spread[range(TAPS), range(TAPS)] += self._shape * gain

    def late(self) -> Samples:
        """The gain in power of the last taps, which shows how much the room rings on beyond them."""
        return np.asarray(_power(self.taps[-3:]).mean(axis=0) + self.spread[-1, -1].real)

    def follow(self, played: Spectra, heard: Spectra) -> tuple[Spectra, Samples]:
        """Learns from a frame. Returns the echo as foreseen, and the power by which that may be out."""
        echo = (self.taps * played).sum(axis=0)
        lean = (self.spread * played.conj()).sum(axis=1)
        unsure = np.abs((lean * played).sum(axis=0).real)
        miss = _power(heard - echo)
        # A large miss teaches little, so a player's voice does not spoil the fit.
        scale = 1 / (unsure + (miss + _blur(miss)) / 2 + MISFIT * _power(echo) + _TINY)
        step = lean * scale
        self.taps += step * (heard - echo)
        self.spread -= step[:, None] * lean.conj()
        return echo, unsure


class Canceller:
    """Frames are counted from the first that it is fed."""

    def __init__(self) -> None:
        self._raw = deque([bytes(2 * FRAME)] * MEMORY, MEMORY)
        self._count = self._searched = self._turn = 0
        self._plays: list[_Play] = []
        self._path: _Path | None = None
        self._drift = 0.0
        self._frames: dict[int, _Frame] = {}
        self._heard: deque[list[int]] = deque(maxlen=32)

    @property
    def busy(self) -> bool:
        """If so, the last `DELAY` frames are yet to be cleaned."""
        return bool(self._plays)

    def found(self, frames: NDArray[np.intp]) -> Flags:
        """Whether a line was surely being subtracted in each of these frames."""
        found = np.zeros(len(frames), bool)
        for first, last in self._heard:
            found |= (first <= frames) & (frames <= last)
        return found

    def feed(self, pcm: bytes, lines: Sequence[Line]) -> Cleaned | None:
        """Up to `STEP` whole frames, and the lines that may be sounding. Finding one mends earlier frames too."""
        first = self._count
        self._raw.extend(pcm[at : at + 2 * FRAME] for at in range(0, len(pcm), 2 * FRAME))
        self._count += len(pcm) // (2 * FRAME)
        if not lines and not self._plays:
            return None
        if self._plays:
            self._subtract(first)
        if lines and self._count >= self._searched + STEP and self._puzzled():
            self._searched = self._count
            first = min(first, self._search(lines))
        if not self._plays:
            return None
        if self._count > self._plays[-1].stop / FRAME + RING:
            self._plays = []
        self._frames = {at: frame for at, frame in self._frames.items() if at >= self._count - MEMORY}
        return self._cleaned(first - DELAY, self._count - DELAY)

    def _samples(self, first: int) -> Samples:
        return to_samples(b"".join(list(self._raw)[first - self._count :]))

    def _puzzled(self) -> bool:
        recent = [self._frames.get(at) for at in range(self._count - 2 * STEP, self._count)]
        if not self._plays or self._plays[-1].evidence < PROVEN:
            return True
        return self._plays[-1].stop < self._count * FRAME or not all(frame and frame.own for frame in recent)

    def _search(self, lines: Sequence[Line]) -> int:
        """Returns the first frame that it cleaned anew."""
        opens = self._count - SAMPLE
        sample = _probe(_flatten(self._samples(opens)))
        # Lines are played from their start. The rest is searched by turns, in case the start was missed.
        later = [(line, page) for line in lines for page in range(1, len(line.pages))]
        self._turn += LATER_PAGES
        pages = [(line, 0) for line in reversed(lines)]
        pages += [later[(self._turn + i) % len(later)] for i in range(min(LATER_PAGES, len(later)))]
        score, line, start = _best(sample, pages)
        start += opens * FRAME
        play = self._plays[-1] if self._plays else None
        held = 0.0
        if play:
            page = int(self._count * FRAME - play.start) // PAGE_STEP
            here = [(play.line, page)] if 0 <= page < len(play.line.pages) else []
            same = line is play.line and abs(start - play.start) < SAME_PLACE
            if play.stop > self._count * FRAME:
                held = score if same else _best(sample, here)[0] if here else 0.0
            elif same and not self._still_plays(play):
                return self._count
            if held * BETTER >= score and here and play.evidence >= PROVEN:
                return self._check(play, here)
        if score < max(FOUND, held * BETTER):
            return self._count
        return self._lock(_Play(line, start, start + line.length))

    def _still_plays(self, play: _Play) -> bool:
        """Whether a match with a line that was given up lies after that, and so shows it a mistake."""
        return play.stop < min(play.start + play.line.length - FRAME, (self._count - SAMPLE) * FRAME)

    def _check(self, play: _Play, here: list[tuple[Line, int]]) -> int:
        """What seems a player is the line after all if the phone was moved, or a second loudspeaker plays."""
        opens = self._count - SAMPLE
        rest = np.zeros((SAMPLE, len(_RADIANS)), np.complex64)
        for at in range(opens, self._count):
            if (frame := self._frames.get(at)) and not frame.own:
                rest[at - opens] = frame.rest
        if not rest.any() or not self._path:
            return self._count
        flat = _overlap(np.fft.irfft(rest / (np.abs(rest) + _TINY)) * _WINDOW)[DELAY * FRAME :]
        if _best(_probe(flat), here)[0] < LEFT_OVER:
            return self._count
        if play.heard:
            play.heard[1] = min(play.heard[1], opens)
        play.heard, play.evidence = None, 0.0
        self._path.loosen(self._gain(opens))
        self._subtract(opens)
        return opens

    def _lock(self, play: _Play) -> int:
        first = max(int(play.start) // FRAME, self._count - REWIND)
        earlier = [old for old in self._plays[-2:] if old.evidence >= PROVEN and old.start < play.start]
        for old in earlier:
            old.stop = min(old.stop, play.start)
        self._plays = [play]
        if not self._realign(play, first):
            self._path = _Path(self._gain(first))
        self._plays = [*earlier[-1:], play]
        self._subtract(first)
        return first

    def _realign(self, play: _Play, first: int) -> bool:
        """Moves the line by the fraction of a sample that fits it to the known path. False if none does."""
        if not self._path:
            return False
        echo = (self._played(first) * self._path.taps).sum(axis=1)
        heard = _spectra(self._samples(first - DELAY))
        cross = (heard * echo.conj())[:, _VOICE]
        weight = 1 / (_power(heard) + _power(echo) + _TINY)[:, _VOICE]
        fine = 8
        match = np.fft.ifft(np.pad((cross * weight).sum(axis=0), (_VOICE.start, 0)), fine * _SIZE).real
        lag = int(match.argmax())
        if match[lag] * fine * _SIZE < SAME_PATH * (np.abs(cross) * weight).sum() + 1:
            return False
        play.start += ((lag / fine + _SIZE / 2) % _SIZE) - _SIZE / 2
        self._path.loosen(0.02 * _power(self._path.taps).sum(axis=0))
        return True

    def _gain(self, first: int) -> Samples:
        """At most how much louder each frequency is heard than played."""
        heard = _blur(_power(_spectra(self._samples(first - DELAY))).sum(axis=0), 41)
        played = _blur(_power(self._played(first)[:, TAPS_AHEAD]).sum(axis=0), 41)
        overall = heard.sum() / (played.sum() + _TINY)
        return np.asarray(
            (heard + 0.01 * heard.mean()) / (played + 0.01 * played.mean() + _TINY) + 0.1 * overall
        )

    def _played(self, first: int, count: int = 0) -> Spectra:
        """For each frame from `first` on, what was played at each tap."""
        count = count or self._count - first
        opens, closes = (first - DELAY - TAPS + 1 + TAPS_AHEAD) * FRAME, (first + count + TAPS_AHEAD) * FRAME
        total = np.zeros((count + TAPS - 1, len(_RADIANS)), np.complex64)
        for play in self._plays:
            if play.stop > opens:
                whole = round(play.start)
                samples = play.line.between(opens - whole, closes - whole)
                samples[int(play.stop) - opens :] = 0
                total += _spectra(samples) * np.exp(-1j * _RADIANS * (play.start - whole)).astype(
                    np.complex64
                )
        return sliding_window_view(total, TAPS, axis=0).transpose(0, 2, 1)[:, ::-1]

    def _subtract(self, first: int) -> None:
        for opens in range(first, self._count, STEP):
            self._subtract_step(opens, min(STEP, self._count - opens))

    def _subtract_step(self, first: int, count: int) -> None:
        path, play = self._path, self._plays[-1]
        assert path
        play.start += self._drift * count
        samples = self._samples(first - DELAY)[: (count + DELAY) * FRAME]
        clipped = np.abs(samples).max() > 0.98
        heard, played = _spectra(samples), self._played(first, count)
        before = self._frames.get(first - 1)
        fading, ringing = (before.fading, before.ringing) if before else (np.float32(0), np.float32(0))
        late = path.late()
        turn = weight = 0.0
        for i in range(count):
            echo, unsure = path.follow(played[i], heard[i])
            rest = heard[i] - echo
            loud, foreseen, left = _power(heard[i]), _power(echo), _power(rest)
            fading = np.maximum(fading * FADE, _blur(foreseen))
            ringing = ringing * RING_FADE + late * _power(played[i, -1])
            leak = _blur(unsure + ringing) + MISFIT * fading + _TINY
            self._weigh(play, first + i, loud, foreseen, left)
            share = (foreseen / (left + leak) / (1 + foreseen / (left + leak) / 10))[_VOICE]
            turn += float((np.angle(heard[i] * echo.conj())[_VOICE] * share) @ _RADIANS[_VOICE])
            weight += float(share @ _RADIANS[_VOICE] ** 2)
            # Subtracting a line that has just been stopped would put it back in.
            rest, left = np.where(left > 4 * loud, heard[i], rest), np.where(left > 4 * loud, loud, left)
            stands = np.minimum(left, loud) > STANDS_OUT * leak
            stands[: _VOICE.start] = stands[_VOICE.stop :] = False
            kept = rest * (left / (left + leak))
            bar = (CLIPPED_DISTORTION if clipped else DISTORTION) * fading.sum()
            own = left[stands].sum() < max(bar, _power(kept[_VOICE]).sum() / 2)
            removed = np.fft.irfft(heard[i] - kept) * _WINDOW / _OVERLAP_GAIN
            self._frames[first + i] = _Frame(removed, rest * stands, bool(own), fading, ringing)
        path.loosen(WANDER * count * _power(path.taps).sum(axis=0))
        # The loudspeaker's clock and the microphone's run apart, which shows as a turn of phase.
        slip = -turn / (weight + 50)
        play.start += 0.7 * slip
        self._drift += 0.15 * slip / STEP

    def _weigh(self, play: _Play, at: int, loud: Samples, foreseen: Samples, left: Samples) -> None:
        if at * FRAME > play.stop:
            return
        slack = 0.1 * foreseen[_VOICE] + _TINY
        evidence = float(np.log((loud[_VOICE] + slack) / (left[_VOICE] + slack)).mean())
        play.doubt = min(0.0, play.doubt + evidence)
        if play.doubt < ABSENT:
            play.stop = at * FRAME
        elif evidence > PRESENT and not play.doubt:
            play.evidence += evidence
            play.heard = play.heard or [at, at]
            play.heard[1] = at - DELAY
            if play.evidence >= PROVEN and not (self._heard and self._heard[-1] is play.heard):
                self._heard.append(play.heard)

    def _cleaned(self, first: int, last: int) -> Cleaned:
        frames = [self._frames.get(at) for at in range(first, last + DELAY)]
        echo = _overlap(np.array([frame.echo if frame else np.zeros(_SIZE, np.float32) for frame in frames]))
        audio = self._samples(first)[: (last - first) * FRAME] - echo[DELAY * FRAME : -DELAY * FRAME]
        own = np.array([bool(frame and frame.own) for frame in frames])
        # These two windows are centred on a frame's start and its end.
        return Cleaned(first, to_pcm(audio), own[1:-2] | own[2:-1])


def _spectra(samples: Samples, window: Samples = _WINDOW) -> Spectra:
    frames = sliding_window_view(samples, len(window))[:: len(window) // OVERLAP]
    return np.asarray(np.fft.rfft(frames * window), np.complex64)


def _overlap(frames: NDArray[Any]) -> Samples:
    parts = frames.reshape(len(frames), OVERLAP, -1)
    total = np.zeros((len(frames) + DELAY, parts.shape[2]), np.float32)
    for i in range(OVERLAP):
        total[i : i + len(frames)] += parts[:, i]
    return total.ravel()


def _flatten(samples: Samples) -> Samples:
    """Keeps only the phase, so that a loud player or a booming room counts for no more than the rest."""
    window = _WINDOW[::2]
    spectra = _spectra(np.pad(samples, len(window)), window)
    size = np.abs(spectra)
    spectra /= size + 1e-3 * size.max() + _TINY
    spectra[:, : _VOICE.start // 2] = spectra[:, _VOICE.stop // 2 :] = 0
    flat = _overlap(np.fft.irfft(spectra) * window)[len(window) :][: len(samples)]
    return flat * np.float32(len(window) ** 0.5)


def _probe(flat: Samples) -> Spectra:
    scale = (np.linalg.norm(flat) + _TINY) * len(flat) ** 0.5 * 2
    return np.asarray(np.fft.rfft(flat / scale, PAGE)[: PAGE // 4 + 1], np.complex64)


def _best(probe: Spectra, pages: Sequence[tuple[Line, int]]) -> tuple[float, Line, int]:
    """The best correlation, its line, and how many samples after the probe's start that line starts."""
    # Half the rate is enough for the band that is compared.
    matches = np.abs(np.fft.irfft(np.array([line.pages[page] for line, page in pages]) * probe))
    matches = matches[:, : -PAGE_STEP // 2 - 1 : -1]
    row, lag = divmod(int(matches.argmax()), matches.shape[1])
    line, page = pages[row]
    return float(matches[row, lag]), line, SAMPLE * FRAME - page * PAGE_STEP - 2 * (lag + 1)


def _power(spectra: Spectra) -> Samples:
    return np.asarray(np.abs(spectra) ** 2)


def _blur(power: Samples, bins: int = 5) -> Samples:
    return np.asarray(np.convolve(power, np.full(bins, 1 / bins, np.float32), "same"), np.float32)
