import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar

from gibble_speech.audio import Samples
from gibble_speech.downloads import Progress
from gibble_speech.errors import SpeechError
from gibble_speech.speaking import piper
from gibble_speech.speaking.pieces import Piece, Take, gathered
from gibble_speech.speaking.script import VOICES, Part, tidy
from gibble_speech.speaking.system import SystemVoice, system_voice
from gibble_speech.speaking.wav import SILENCE
from gibble_speech.worker import Worker

Engine = Literal["system", "piper"]

MAX_CHARACTERS = 5000
SLOWEST, FASTEST = 0.5, 2.5
KEPT_BYTES, KEPT_LINES = 12 << 20, 1000
ENGINE_SECONDS = 20
# Any slower, and a line's first piece would end before its second was ready.
SLOWEST_BEGINNING_SECONDS = 0.45
# Piper rests after this many steps in a row at over this many seconds for each second of speech.
LATE_STEPS, SLOWEST_PACE, REST_SECONDS = 6, 1.0, 300

_Line = tuple[tuple[Part, ...], str, float]
_Sound = TypeVar("_Sound")
_log = logging.getLogger(__name__)


class Speaker:
    """Says lines as WAV, from any thread, and keeps the recent ones. Piper keeps its voices in `cache`.

    Whenever Piper cannot be used the system's voice speaks, and `notice` and a logged warning say why.
    """

    def __init__(self, engine: Engine = "system", cache: Path | None = None) -> None:
        self.notice = ""
        self._cache = cache
        self._system = Worker(system_voice, timeout=ENGINE_SECONDS)
        self._piper = Worker(piper.PiperVoice, cache, timeout=ENGINE_SECONDS)
        self._insists = self._awaits_piper = engine == "piper"
        self._piper_ready = self._closed = False
        self._late_steps, self._rests_until = 0, 0.0
        self._starting = threading.Lock()
        self._openings = _Openings()
        # By the line, and whether Piper says it.
        self._recent: OrderedDict[tuple[_Line, bool], Take] = OrderedDict()
        self._recent_lock = threading.Lock()

    @property
    def pids(self) -> list[int]:
        """The engines' processes."""
        return [pid for pid in (self._system.pid, self._piper.pid) if pid]

    @property
    def engine(self) -> Engine:
        """The one that would say the host's next line."""
        return "piper" if self._piper_ready and time.monotonic() >= self._rests_until else "system"

    def start(self, progress: Progress | None = None) -> None:
        """Starts an engine now rather than at the first line. Raises if there is no voice at all."""
        self._await_piper(progress)
        if self._piper_ready:
            try:
                self._piper.start()
            except SpeechError as error:
                self._piper_ready = False
                self._fall_back(error)
        if not self._piper_ready:
            self._system.start()

    def take_up_piper(self, progress: Progress | None = None) -> None:
        """Fetches it, and changes to it if this computer is quick enough. Lines are said in the meantime."""
        try:
            piper.require_piper()
            if self._cache is None:
                raise SpeechError("No folder was given for its voices.")
            piper.fetch_voices(self._cache, progress)
            self._piper.start()
            wait = 0 if self._insists else self._piper.call(piper.PiperVoice.seconds_to_begin)
            if wait > SLOWEST_BEGINNING_SECONDS:
                raise SpeechError(f"This computer is too slow for it: a line would begin after {wait:.1f} s.")
        except (SpeechError, OSError) as error:
            self._piper.rest()
            self._fall_back(error)
            return
        self._piper_ready = True
        self._system.rest()

    def say(self, parts: Sequence[Part], voice: str = "host", rate: float = 1.0) -> bytes:
        """`rate` is a multiple of the usual speed, held between a half and two and a half."""
        return self._said(_line(parts, voice, rate), Take.whole)

    def piece(self, number: int, parts: Sequence[Part], voice: str = "host", rate: float = 1.0) -> Piece:
        """The same sound a piece at a time, from 0. The first is quick to make, and goes ahead of others."""
        line = _line(parts, voice, rate)
        if not number:
            with self._openings.making_one():
                return self._said(line, partial(Take.piece, number=0))
        # Only Piper's lines have several, and only one that was begun is carried on.
        begun = self._recent.get((line, True))
        return begun.piece(number) if begun else Piece(SILENCE)

    def close(self) -> None:
        self._closed = True
        self._piper.close()
        self._system.close()

    def _said(self, line: _Line, sound_of: Callable[[Take], _Sound]) -> _Sound:
        if line[1] in piper.DELIVERIES:
            self._await_piper()
            if self.engine == "piper":
                try:
                    return sound_of(self._take(line, by_piper=True))
                except SpeechError as error:
                    self._fall_back(error)
        return sound_of(self._take(line, by_piper=False))

    def _take(self, line: _Line, *, by_piper: bool) -> Take:
        with self._recent_lock:
            take = self._recent.pop((line, by_piper), None)
            if not take or take.failure:
                take = Take(self._pieces(line, by_piper))
            size = sum(other.size for other in self._recent.values())
            while size > KEPT_BYTES or len(self._recent) > KEPT_LINES:
                size -= self._recent.popitem(last=False)[1].size
            self._recent[line, by_piper] = take
            return take

    def _pieces(self, line: _Line, by_piper: bool) -> Iterator[Piece]:
        if line[0] and by_piper:
            yield from gathered(self._piper_steps(line), piper.SAMPLE_RATE)
        elif line[0]:
            yield Piece(self._system.call(SystemVoice.say, *line))

    def _piper_steps(self, line: _Line) -> Iterator[tuple[Samples, bool]]:
        spent, begun = 0.0, False

        def call(method: Callable[..., Any], *arguments: object) -> Any:
            nonlocal spent
            if begun:
                self._openings.give_way()
            start = time.monotonic()
            result = self._piper.call(method, *arguments)
            spent += time.monotonic() - start
            return result

        for sound, more in piper.steps(call, *line):
            self._keep_pace(late=spent > SLOWEST_PACE * len(sound) / piper.SAMPLE_RATE)
            spent, begun = 0.0, True
            yield sound, more

    def _keep_pace(self, *, late: bool) -> None:
        self._late_steps = self._late_steps + 1 if late else 0
        if self._late_steps >= LATE_STEPS and not self._insists:
            self._late_steps, self._rests_until = 0, time.monotonic() + REST_SECONDS
            self._fall_back(SpeechError("This computer is too busy for it just now."))

    def _await_piper(self, progress: Progress | None = None) -> None:
        with self._starting:
            if self._awaits_piper:
                self._awaits_piper = False
                self.take_up_piper(progress)

    def _fall_back(self, error: Exception) -> None:
        self.notice = f"The system's voice stands in for Piper. {error}"
        if not self._closed:
            _log.warning(self.notice)


def _line(parts: Sequence[Part], voice: str, rate: float) -> _Line:
    if voice not in VOICES:
        raise SpeechError(f'There is no voice called "{voice}": choose from {", ".join(VOICES)}.')
    spoken = tidy([parts] if isinstance(parts, str) else parts)
    if sum(len(part if isinstance(part, str) else part.spelling) for part in spoken) > MAX_CHARACTERS:
        raise SpeechError(f"That is too long to say: the limit is {MAX_CHARACTERS} characters.")
    return spoken, voice, min(FASTEST, max(SLOWEST, rate))


class _Openings:
    """Somebody waits in silence for a line's first piece, while its later ones have time in hand."""

    # So that a stream of new lines cannot hold up an old one for ever.
    LONGEST_WAIT_SECONDS = 0.5

    def __init__(self) -> None:
        self._count, self._changed = 0, threading.Condition()

    @contextmanager
    def making_one(self) -> Iterator[None]:
        with self._changed:
            self._count += 1
        try:
            yield
        finally:
            with self._changed:
                self._count -= 1
                self._changed.notify_all()

    def give_way(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._count, self.LONGEST_WAIT_SECONDS)
