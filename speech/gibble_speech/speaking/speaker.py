import logging
import threading
from collections import OrderedDict
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from gibble_speech.downloads import Progress
from gibble_speech.errors import SpeechError
from gibble_speech.speaking import piper
from gibble_speech.speaking.script import VOICES, Part, tidy
from gibble_speech.speaking.system import SystemVoice, system_voice
from gibble_speech.speaking.wav import SILENCE
from gibble_speech.worker import Worker

MAX_CHARACTERS = 5000
SLOWEST, FASTEST = 0.5, 2.5
KEPT_BYTES = 24 << 20
SYSTEM_SECONDS = 20
PIPER_SECONDS = 60

_Line = tuple[tuple[Part, ...], str, float]
_log = logging.getLogger(__name__)


class Speaker:
    """Says lines as WAV, from any thread. Piper keeps its voices in `cache`.

    Recent lines are kept, so saying one ahead of time prepares it. If Piper cannot be used, the system's
    voice takes over, and `notice` and a logged warning say why.
    """

    def __init__(self, engine: Literal["system", "piper"] = "system", cache: Path | None = None) -> None:
        self.notice = ""
        self._cache = cache
        self._system = Worker(system_voice, timeout=SYSTEM_SECONDS)
        self._piper = Worker(piper.PiperVoice, cache, timeout=PIPER_SECONDS)
        self._wants_piper = engine == "piper"
        self._piper_ready = False
        self._starting = threading.Lock()
        self._recent: OrderedDict[_Line, bytes] = OrderedDict()
        self._recent_bytes = 0
        self._recent_lock = threading.Lock()

    @property
    def pids(self) -> list[int]:
        """The engines' processes."""
        return [pid for pid in (self._system.pid, self._piper.pid) if pid]

    @property
    def is_slow(self) -> bool:
        """Whether a listener would notice the wait for a line that was not prepared."""
        return self._piper_ready

    def start(self, progress: Progress | None = None) -> None:
        """Starts the engines now rather than at the first line. Raises if there is no voice at all."""
        if not self._start_piper(progress):
            self._system.start()

    def say(self, parts: Sequence[Part], voice: str = "host", rate: float = 1.0) -> bytes:
        """`rate` is a multiple of the usual speed, held between a half and two and a half."""
        if voice not in VOICES:
            raise SpeechError(f'There is no voice called "{voice}": choose from {", ".join(VOICES)}.')
        spoken = tidy([parts] if isinstance(parts, str) else parts)
        if sum(len(part if isinstance(part, str) else part.spelling) for part in spoken) > MAX_CHARACTERS:
            raise SpeechError(f"That is too long to say: the limit is {MAX_CHARACTERS} characters.")
        if not spoken:
            return SILENCE
        line = (spoken, voice, min(FASTEST, max(SLOWEST, rate)))
        with self._recent_lock:
            if line in self._recent:
                self._recent.move_to_end(line)
                return self._recent[line]
        if voice in piper.MODELS and self._start_piper():
            try:
                return self._keep(line, self._piper.call(piper.PiperVoice.say, *line))
            except SpeechError as error:
                self._fall_back(error)
                return self._system.call(SystemVoice.say, *line)
        return self._keep(line, self._system.call(SystemVoice.say, *line))

    def close(self) -> None:
        self._piper.close()
        self._system.close()

    def _start_piper(self, progress: Progress | None = None) -> bool:
        with self._starting:
            if self._wants_piper:
                self._wants_piper = False
                try:
                    piper.require_piper()
                    if self._cache is None:
                        raise SpeechError("No folder was given for its voices.")
                    piper.fetch_voices(self._cache, progress)
                    self._piper.start()
                    self._piper_ready = True
                except (SpeechError, OSError) as error:
                    self._fall_back(error)
            return self._piper_ready

    def _fall_back(self, error: Exception) -> None:
        self.notice = f"The system's voice stands in for Piper. {error}"
        _log.warning(self.notice)

    def _keep(self, line: _Line, sound: bytes) -> bytes:
        with self._recent_lock:
            self._recent_bytes += len(sound) - len(self._recent.pop(line, b""))
            self._recent[line] = sound
            while self._recent_bytes > KEPT_BYTES:
                self._recent_bytes -= len(self._recent.popitem(last=False)[1])
        return sound
