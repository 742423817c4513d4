"""What a page was saying aloud, and when."""

import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from gibble.lines.catalogue import plain
from gibble.voice.announcer import Spoken

# Sound lingers in a room, and a page's reports lag behind it.
LINGER_SECONDS = 0.5
REMEMBERED = 100
# What a page that does not name its lines, and has been sent no new ones, may be playing again.
RECENT_LINES = 6


@dataclass(frozen=True)
class _Sounding:
    since: float
    # None, or each line that it may be.
    texts: tuple[str, ...]
    signal: bool


class Playback:
    """Safe to share between threads."""

    def __init__(self) -> None:
        self._unplayed: deque[Spoken] = deque(maxlen=REMEMBERED)
        self._recent: deque[str] = deque(maxlen=RECENT_LINES)
        self._history: deque[_Sounding] = deque(maxlen=REMEMBERED)
        self._names_its_lines = self._on = False
        self._lock = threading.RLock()

    def sent(self, lines: Sequence[Spoken], now: float) -> None:
        with self._lock:
            self._unplayed += lines
            self._recent += filter(None, (plain(spoken.text) for spoken in lines))
            if self._on and not self._names_its_lines:
                self.reported(True, None, now)

    def reported(self, on: bool, text: str | None, now: float) -> None:
        with self._lock:
            texts = [plain(spoken.text) for spoken in self._unplayed]
            done = len(texts) if not on else texts.index(text) if text in texts else 0
            for _ in range(done):
                self._unplayed.popleft()
            self._on, self._names_its_lines = on, text is not None
            sounding = () if not on else (text,) if text is not None else (*texts, *self._recent)
            self._history.append(_Sounding(now, sounding, any(spoken.firm for spoken in self._unplayed)))

    @property
    def is_only_talk(self) -> bool:
        """Whether the line that is sounding gives voice to a player's turn."""
        with self._lock:
            sounding = list(self._unplayed)[: 1 if self._names_its_lines else None]
            return bool(sounding) and all(spoken.talk for spoken in sounding)

    def during(self, started: float, ended: float) -> tuple[tuple[str, ...], bool]:
        """The lines that may have been heard, and whether a signal was still to come at the start."""
        with self._lock:
            before = [one for one in self._history if one.since <= started - LINGER_SECONDS]
            spanned = [
                *before[-1:],
                *(one for one in self._history if started - LINGER_SECONDS < one.since <= ended),
            ]
            at_start = [one for one in spanned if one.since <= started][-1:]
            return tuple(text for one in spanned for text in one.texts), any(one.signal for one in at_start)
