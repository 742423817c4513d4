"""Takes the app's own voice out of one microphone's audio, knowing what may be played but not when."""

from collections import deque
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gibble_speech.audio import RATE, Samples, to_pcm, to_samples

FRAME = 320
# Lengths in frames.
OVERLAP = 4
DELAY = OVERLAP - 1
STEP = 5
TAPS = 12
TAPS_AHEAD = 1
LEARNING = 20
TRAILING = 25
DISTRUST = 250
PROBE = 32
REWIND = 60
MEMORY = REWIND + 2 * OVERLAP
RING = 50
# A page is as many samples of a line as one transform searches.
PAGE = 32768
PAGE_STEP = PAGE - PROBE * FRAME
LATER_PAGES = 3
SAME_PLACE = 3 * FRAME
# Correlations. Unrelated sounds reach about 0.07.
FOUND = 0.12
LEFT_OVER = 0.12
SAME_PATH = 0.4
BETTER = 1.3
# Evidence that a line is sounding: the logarithm of how much subtracting it takes away, summed over frames.
CHANCE = 0.01
PRESENT = 0.2
PROVEN = 3.0
ABSENT = -1.5
# Shares of the echo's power.
MISFIT = 0.01
NEW_LINE_MISFIT = 0.02
MOST_RATTLE = 0.2
FAINTEST = 0.03
PLAINEST = 0.3
SOFT_END = 0.15
# How many times stronger a player must be than what the echo could leave, and than the whole echo.
ABOVE_LEAK = 6.0
ABOVE_ECHO = 4.0
CLIPPED = 0.98
# Changes in a frame.
WANDER = 3e-4
FADE = 0.6
DRIVE_FADE = 0.7
RING_FADE = 0.88
FORGET = 0.02
RATTLE_UP, RATTLE_DOWN = 1.3, 0.85
# Changes in a step.
MOST_VOLUME_CHANGE = 0.1
SLIP_TAKEN, DRIFT_TAKEN = 0.7, 0.15

_SIZE = OVERLAP * FRAME
_WINDOW = np.hanning(_SIZE + 1)[:-1].astype(np.float32)
_REBUILD = _WINDOW * FRAME / (_WINDOW**2).sum()
_RADIANS = (2 * np.pi * np.fft.rfftfreq(_SIZE)).astype(np.float32)
_VOICE = slice(200 * _SIZE // RATE, 4000 * _SIZE // RATE)
_TINY = 1e-7

Spectra = NDArray[np.complex64]
Flags = NDArray[np.bool_]


class Line:
    """Audio that a loudspeaker may play, ready to be searched for."""

    def __init__(self, audio: bytes) -> None:
        self.audio = audio
        self.length = len(audio) // 2
        flat = np.pad(_flatten(to_samples(audio)), (PROBE * FRAME, PAGE))
        self.pages = _transform(sliding_window_view(flat, PAGE)[::PAGE_STEP])[:, : PAGE // 4 + 1].conj()

    def between(self, first: int, last: int) -> Samples:
        """With silence before and after the line."""
        samples = np.zeros(last - first, np.float32)
        part = to_samples(self.audio[2 * max(first, 0) : 2 * max(last, 0)])
        samples[max(-first, 0) :][: len(part)] = part
        return samples


Page = tuple[Line, int]


@dataclass(frozen=True)
class Cleaned:
    """Replaces the audio from the frame `first` on.

    `own` marks frames with nobody but the app in them, and `plain` those that no misfit could account for.
    """

    first: int
    audio: bytes
    own: Flags
    plain: Flags


@dataclass
class _Play:
    """A line as it reaches the microphone, from the sample `start` to `stop`. `heard` is in frames."""

    line: Line
    start: float
    stop: float
    heard: range = range(0)
    evidence: float = 0.0
    credit: float = 0.0
    doubt: float = 0.0

    @property
    def lost(self) -> bool:
        return self.doubt <= ABSENT

    def weigh(self, frame: int, evidence: float) -> None:
        if frame * FRAME > self.stop or self.lost:
            return
        self.doubt = min(0.0, self.doubt + evidence)
        self.credit = max(0.0, self.credit + evidence - CHANCE)
        if self.lost:
            self.stop = frame * FRAME
        elif self.credit > PRESENT and not self.doubt:
            self.evidence += self.credit
            self.credit = 0.0
            self.heard = range(self.heard.start or frame, frame - 1)


@dataclass(frozen=True)
class _Envelope:
    """The echo's power by frequency: as foreseen, and ringing on beyond the taps. `drive` is the line's."""

    fading: Samples
    ringing: Samples
    drive: float


@dataclass(frozen=True)
class _Frame:
    removed: Samples
    speech: Spectra
    own: bool
    plain: bool
    envelope: _Envelope


_SILENCE = np.zeros(len(_RADIANS), np.float32)
_UNTOUCHED = _Frame(
    np.zeros(_SIZE, np.float32), _SILENCE.astype(np.complex64), False, False, _Envelope(_SILENCE, _SILENCE, 0)
)


class _Path:
    """What the loudspeaker and the room do to each frequency: a Kalman filter over the line's last frames."""

    def __init__(self, gain: Samples) -> None:
        self.taps: Spectra = np.zeros((TAPS, len(gain)), np.complex64)
        self._spread: Spectra = np.zeros((TAPS, *self.taps.shape), np.complex64)
        self._age = self._speech_until = 0
        self._usual_echo, self._usual_drive = _SILENCE, _TINY
        # A small loudspeaker distorts, which no filter can foresee. The worst is assumed until it is learnt.
        self._rattle = np.full(len(gain), MOST_RATTLE, np.float32)
        self.loosen(gain)

    @property
    def gain(self) -> Samples:
        return np.asarray(_power(self.taps).sum(axis=0))

    def loosen(self, gain: Samples) -> None:
        """Allows for a change of this much power, mostly in the direct sound."""
        lag = np.arange(TAPS)[:, None] - TAPS_AHEAD
        shape = np.where(lag < 0, 0.1, np.where(lag, 0.25 * 0.7**lag, 1))
        self._spread[range(TAPS), range(TAPS)] += shape * gain

    def follow(self, played: Spectra, heard: Spectra) -> tuple[Spectra, Samples]:
        """Learns from a frame. Returns the echo as foreseen, and the power by which that may be out."""
        echo = (self.taps * played).sum(axis=0)
        lean = (self._spread * played.conj()).sum(axis=1)
        unsure = np.abs((lean * played).sum(axis=0).real)
        miss = _power(heard - echo)
        # A large miss teaches little, so a player's voice does not spoil the fit.
        step = lean * (1 / (unsure + (miss + _blur(miss)) / 2 + MISFIT * _power(echo) + _TINY))
        self.taps += step * (heard - echo)
        self._spread -= step[:, None] * lean.conj()
        self._age += 1
        return echo, unsure

    def envelope(self, before: _Envelope, played: Spectra, echo: Spectra) -> _Envelope:
        # The last taps show how much this room rings.
        late = _power(self.taps[-3:]).sum(axis=0) / 3 + self._spread[-1, -1].real
        return _Envelope(
            np.maximum(before.fading * FADE, _blur(_power(echo))),
            before.ringing * RING_FADE + late * _power(played[-1]),
            max(before.drive * DRIVE_FADE, float(_power(played[TAPS_AHEAD]).sum())),
        )

    def judge(
        self, heard: Spectra, echo: Spectra, unsure: Samples, envelope: _Envelope, faintest: float
    ) -> _Frame:
        """Parts a frame into the app's voice and what stands above all that the app's voice could leave."""
        loud = _power(heard)
        # Subtracting a line that has just been stopped would put it back in.
        rest = np.where(_power(heard - echo) > 4 * loud, heard, heard - echo)
        left = _power(rest)
        leak = _blur(unsure + envelope.ringing) + MISFIT * envelope.fading + _TINY
        kept = np.asarray(rest * (left / (left + leak)), np.complex64)
        broad = self._broad_echo(envelope)
        stands = np.minimum(left, loud) > ABOVE_LEAK * (leak + self._rattle * broad)
        stands[: _VOICE.start] = False
        in_all, echo_in_all = _power(kept[_VOICE.start :]).sum(), envelope.fading.sum()
        # A sentence ends softly, so less will do just after plain speech.
        trailing = self._age < self._speech_until
        own = left[stands].sum() < max(faintest * echo_in_all, in_all / 2) * (SOFT_END if trailing else 1)
        whole = _blur(envelope.fading + envelope.ringing + unsure, 15) + broad / 2
        plain = left[stands & (left > ABOVE_ECHO * whole)].sum() > PLAINEST * max(echo_in_all, in_all)
        plain = plain and self._age > LEARNING
        if plain:
            self._speech_until = self._age + TRAILING
        if envelope.drive > self._usual_drive * FORGET / 2:
            up = 1.0 if trailing or plain else RATTLE_UP
            change = np.where(_blur(left, 15) > self._rattle * broad, up, RATTLE_DOWN).astype(np.float32)
            self._rattle = np.clip(self._rattle * change, MISFIT * MOST_RATTLE, MOST_RATTLE)
        removed = np.fft.irfft(heard - kept).astype(np.float32) * _REBUILD
        return _Frame(removed, rest * stands, bool(own), bool(plain), envelope)

    def _broad_echo(self, envelope: _Envelope) -> Samples:
        """The echo's usual spectrum at the line's present loudness, which is where distortion falls."""
        self._usual_echo = self._usual_echo * (1 - FORGET) + envelope.fading
        self._usual_drive = self._usual_drive * (1 - FORGET) + envelope.drive + _TINY
        usual = _blur(self._usual_echo, 31)
        return np.asarray((usual + usual[_VOICE].mean() / 10) * (envelope.drive / self._usual_drive))


class Canceller:
    """Frames are counted from the first that it is fed."""

    def __init__(self) -> None:
        self._raw = deque([bytes(2 * FRAME)] * MEMORY, MEMORY)
        self._count = self._next_search = self._turn = self._trusted_from = 0
        # The line now sounding comes last, after the one whose echo may linger.
        self._plays: list[_Play] = []
        self._path: _Path | None = None
        self._drift = 0.0
        self._frames: dict[int, _Frame] = {}
        self._heard: deque[range] = deque(maxlen=32)

    @property
    def busy(self) -> bool:
        """If so, the last `DELAY` frames are yet to be cleaned."""
        return bool(self._plays)

    def found(self, frames: NDArray[np.intp]) -> Flags:
        """Whether a line was surely being subtracted in each of these frames."""
        found = np.zeros(len(frames), bool)
        for heard in [*self._heard, *(play.heard for play in self._plays[-1:])]:
            found |= (heard.start <= frames) & (frames < heard.stop)
        return found

    def feed(self, pcm: bytes, lines: Sequence[Line]) -> Cleaned | None:
        """Up to `STEP` whole frames, and the lines that may be sounding. Finding one mends the past too."""
        first = self._count
        self._raw.extend(pcm[at : at + 2 * FRAME] for at in range(0, len(pcm), 2 * FRAME))
        self._count += len(pcm) // (2 * FRAME)
        if self._plays:
            self._subtract(first)
        if lines and self._count >= self._next_search and not self._own(self._count - 2 * STEP).all():
            self._next_search = self._count + STEP
            first = min(first, self._search(lines))
        if not self._plays:
            return None
        if self._count > self._plays[-1].stop / FRAME + RING:
            self._heard.append(self._plays[-1].heard)
            self._plays = []
        self._frames = {at: frame for at, frame in self._frames.items() if at >= self._count - MEMORY}
        return self._cleaned(first - DELAY)

    def _samples(self, first: int) -> Samples:
        return to_samples(b"".join(list(self._raw)[first - self._count :]))

    def _since(self, first: int) -> list[_Frame]:
        return [self._frames.get(at, _UNTOUCHED) for at in range(first, self._count)]

    def _own(self, first: int) -> Flags:
        return np.array([frame.own for frame in self._since(first)])

    def _cleaned(self, first: int) -> Cleaned:
        frames = self._since(first)
        audio = self._samples(first) - _overlap(np.array([f.removed for f in frames]))[DELAY * FRAME :]
        own, plain = self._own(first), np.array([frame.plain for frame in frames])
        plain &= self._count >= self._trusted_from
        # The next window is centred on a frame's start, and the one after on its end.
        return Cleaned(
            first, to_pcm(audio[: -DELAY * FRAME]), own[1:-2] | own[2:-1], plain[1:-2] & plain[2:-1]
        )

    def _search(self, lines: Sequence[Line]) -> int:
        """Looks for a line in what is unexplained. Returns the first frame that it cleaned anew."""
        opens = self._count - PROBE
        probe = _probe(_flatten(self._samples(opens)) * np.repeat(~self._own(opens), FRAME))
        play = self._plays[-1] if self._plays else None
        here = []
        if play and (page := int(self._count * FRAME - play.start) // PAGE_STEP) < len(play.line.pages):
            here = [(play.line, max(0, page))]
        score, line, lag = _best(probe, here + self._pages(lines))
        start = opens * FRAME + lag
        sounding = play and here and play.stop > self._count * FRAME
        if play and sounding and score < max(FOUND, BETTER * _best(probe, here)[0]):
            self._next_search += STEP
            return self._check(play, here)
        again = play is not None and line is play.line and abs(start - play.start) < SAME_PLACE
        if score < FOUND or (play and again and not play.lost):
            return self._count
        return self._try(_Play(line, start, start + line.length), moved=again)

    def _pages(self, lines: Sequence[Line]) -> list[Page]:
        """Every line's start, and by turns the rest, in case a start was missed."""
        later = [(line, page) for line in lines for page in range(1, len(line.pages))]
        self._turn += LATER_PAGES
        turns = range(self._turn, self._turn + min(LATER_PAGES, len(later)))
        return [(line, 0) for line in reversed(lines)] + [later[turn % len(later)] for turn in turns]

    def _check(self, play: _Play, here: list[Page]) -> int:
        """What seems a player is the line after all if the phone was moved, or a second loudspeaker plays."""
        assert self._path
        opens = self._count - PROBE
        speech = np.array([frame.speech * (not frame.own) for frame in self._since(opens)])
        flat = _overlap(np.fft.irfft(speech / (np.abs(speech) + _TINY)) * _WINDOW)[DELAY * FRAME :]
        if _best(_probe(flat), here)[0] < LEFT_OVER:
            return self._count
        self._heard.append(range(play.heard.start, min(play.heard.stop, opens)))
        play.heard = range(self._count + 2 * STEP, opens)
        self._trusted_from = self._count + DISTRUST
        self._path.loosen(self._most_gain(opens))
        self._subtract(opens)
        return opens

    def _try(self, play: _Play, moved: bool) -> int:
        """Takes the line on only if subtracting it works: lines in one voice have many sounds in common."""
        last = self._plays[-1:]
        settled = last[0].heard.stop + (OVERLAP if moved else -2 * STEP) if last else 0
        first = max(int(play.start) // FRAME, self._count - REWIND, settled)
        if first >= self._count:
            return self._count
        before = self._plays, deepcopy(self._path), dict(self._frames), self._drift
        self._plays = [play]
        if moved or not self._realign(play, first):
            self._path = _Path(self._most_gain(first))
        if not moved:
            self._plays = [*(replace(old, stop=min(old.stop, play.start)) for old in last), play]
        self._subtract(first)
        if play.evidence < PROVEN or play.lost:
            self._plays, self._path, self._frames, self._drift = before
            return self._count
        self._heard.extend(old.heard for old in last)
        return first

    def _realign(self, play: _Play, first: int) -> bool:
        """Moves the line by the fraction of a sample that fits it to the known path. False if none does."""
        if not self._path:
            return False
        echo = (self._played(first, self._count) * self._path.taps).sum(axis=1)
        heard = _spectra(self._samples(first - DELAY))
        cross = (heard * echo.conj() / (_power(heard) + _power(echo) + _TINY))[:, _VOICE]
        fine = 8
        match = np.fft.ifft(np.pad(cross.sum(axis=0), (_VOICE.start, 0)), fine * _SIZE, norm="forward").real
        if match.max() <= SAME_PATH * np.abs(cross).sum():
            return False
        play.start += (int(match.argmax()) / fine + _SIZE / 2) % _SIZE - _SIZE / 2
        self._path.loosen(NEW_LINE_MISFIT * self._path.gain)
        return True

    def _most_gain(self, first: int) -> Samples:
        """At most how much louder each frequency is heard than played."""
        heard = _blur(_power(_spectra(self._samples(first - DELAY))).sum(axis=0), 41)
        played = _blur(_power(self._played(first, self._count)[:, TAPS_AHEAD]).sum(axis=0), 41) + _TINY
        by_frequency = (heard + heard.mean() / 100) / (played + played.mean() / 100)
        return np.asarray(by_frequency + heard.sum() / played.sum() / 10)

    def _played(self, first: int, last: int) -> Spectra:
        """For each of these frames, what was played at each tap."""
        opens, closes = (first - DELAY - TAPS + 1 + TAPS_AHEAD) * FRAME, (last + TAPS_AHEAD) * FRAME
        total = np.zeros((last - first + TAPS - 1, len(_RADIANS)), np.complex64)
        for play in self._plays:
            if play.stop > opens:
                whole = round(play.start)
                samples = play.line.between(opens - whole, closes - whole)
                samples[int(play.stop) - opens :] = 0
                total += _spectra(samples) * np.exp(-1j * (play.start - whole) * _RADIANS)
        return sliding_window_view(total, TAPS, axis=0).transpose(0, 2, 1)[:, ::-1]

    def _subtract(self, first: int) -> None:
        for opens in range(first, self._count, STEP):
            self._subtract_step(opens, min(STEP, self._count - opens))

    def _subtract_step(self, first: int, count: int) -> None:
        path, play = self._path, self._plays[-1]
        assert path
        play.start += self._drift * count
        samples = self._samples(first - DELAY)[: (count + DELAY) * FRAME]
        faintest = PLAINEST if np.abs(samples).max() > CLIPPED else FAINTEST
        heard, played = _spectra(samples), self._played(first, first + count)
        echo, unsure = np.zeros_like(heard), np.zeros(heard.shape, np.float32)
        envelope = self._frames.get(first - 1, _UNTOUCHED).envelope
        for i in range(count):
            echo[i], unsure[i] = path.follow(played[i], heard[i])
            envelope = path.envelope(envelope, played[i], echo[i])
            self._frames[first + i] = path.judge(heard[i], echo[i], unsure[i], envelope, faintest)
            play.weigh(first + i, _evidence(heard[i, _VOICE], echo[i, _VOICE], envelope.fading[_VOICE]))
        # Two devices' clocks run apart, and a phone turns its microphone up and down.
        slip, louder = _misfit(heard[:, _VOICE], echo[:, _VOICE], unsure[:, _VOICE])
        play.start += SLIP_TAKEN * slip
        self._drift += DRIFT_TAKEN * slip / STEP
        path.taps *= 1 + min(max(louder, -MOST_VOLUME_CHANGE), MOST_VOLUME_CHANGE)
        path.loosen(WANDER * count * path.gain)


def _evidence(heard: Spectra, echo: Spectra, fading: Samples) -> float:
    """Above zero if the echo is there, below if it is not, and near zero where a player drowns it."""
    slack = _power(echo) / 10 + MISFIT * fading + _TINY
    return float(np.log((_power(heard) + slack) / (_power(heard - echo) + slack)).mean())


def _misfit(heard: Spectra, echo: Spectra, unsure: Samples) -> tuple[float, float]:
    """By how many samples the echo is later than foreseen, and by what share it is louder."""
    foreseen, cross, radians = _power(echo) + _TINY, heard * echo.conj(), _RADIANS[_VOICE]
    # Silence must count for nothing, even from a microphone with no noise of its own.
    trust = _power(echo) / (_power(heard - echo) + unsure + foreseen / 10 + _TINY)
    # The added weights hold both at zero when there is little to go on.
    slip = -(np.angle(cross) * trust * radians).sum() / ((trust * radians**2).sum() + 50)
    louder = ((cross.real / foreseen - 1) * trust).sum() / (trust.sum() + 200)
    return float(slip), float(louder)


def _flatten(samples: Samples) -> Samples:
    """Keeps only the phase, so that a loud player or a booming room counts for no more than the rest."""
    window = _WINDOW[::2]
    spectra = _spectra(np.pad(samples, len(window)), window)
    size = np.abs(spectra)
    spectra *= 1 / (size + size.max() / 1000 + _TINY)
    spectra[:, : _VOICE.start // 2] = spectra[:, _VOICE.stop // 2 :] = 0
    flat = _overlap(np.fft.irfft(spectra) * window)[len(window) :][: len(samples)]
    return flat * np.float32(len(window) ** 0.5)


def _probe(flat: Samples) -> Spectra:
    """Half the rate is enough for the band that is compared."""
    scale = (np.linalg.norm(flat) + _TINY) * len(flat) ** 0.5 * 2
    return _transform(np.pad(flat / scale, (0, PAGE - len(flat))))[: PAGE // 4 + 1]


def _best(probe: Spectra, pages: Sequence[Page]) -> tuple[float, Line, int]:
    """The best correlation, its line, and how many samples after the probe's start that line starts."""
    matches = np.fft.irfft(np.array([line.pages[page] for line, page in pages]) * probe)
    matches = np.abs(matches[:, : -PAGE_STEP // 2 - 1 : -1])
    row, lag = divmod(int(matches.argmax()), matches.shape[1])
    line, page = pages[row]
    return float(matches[row, lag]), line, PROBE * FRAME - page * PAGE_STEP - 2 * (lag + 1)


def _spectra(samples: Samples, window: Samples = _WINDOW) -> Spectra:
    return _transform(sliding_window_view(samples, len(window))[:: len(window) // OVERLAP] * window)


def _transform(samples: Samples) -> Spectra:
    # With the default scaling numpy works in double precision, at a quarter of the speed.
    return np.asarray(np.fft.rfft(samples, norm="forward") * samples.shape[-1], np.complex64)


def _overlap(frames: NDArray[np.floating]) -> Samples:
    parts = frames.reshape(len(frames), OVERLAP, -1)
    total = np.zeros((len(frames) + DELAY, parts.shape[2]), np.float32)
    for i in range(OVERLAP):
        total[i : i + len(frames)] += parts[:, i]
    return total.ravel()


def _power(spectra: Spectra) -> Samples:
    return np.asarray(np.abs(spectra) ** 2)


def _blur(power: Samples, bins: int = 5) -> Samples:
    return np.asarray(np.convolve(power, np.full(bins, 1 / bins, np.float32), "same"), np.float32)
