"""What a home's microphones catch that nobody there said: a phone reading aloud, or a video call."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from gibble.games.party.state import NEW_HOME
from gibble.host.listening.likeness import Candidate, is_made_of, pattern
from gibble.host.rooms.connection import Connection
from gibble.host.rooms.homes import Homes
from gibble.host.rooms.playback import LINGER_SECONDS
from gibble_speech.audio import Samples
from gibble_speech.listening.capturing.microphones import SKEW_SECONDS, Utterance

# How late a call may deliver sound.
CALL_SECONDS = 2.0
LINES_KEPT, UTTERANCES_KEPT = 8, 32


@dataclass(frozen=True)
class _Heard:
    home: int
    started: float
    ended: float
    pattern: Samples


class Overhearing:
    """Such sound has been through a codec or is faint, so it is recognised whole, and not subtracted."""

    def __init__(self) -> None:
        self._lines: WeakKeyDictionary[Connection, deque[Samples]] = WeakKeyDictionary()
        self._finished: deque[_Heard] = deque(maxlen=UTTERANCES_KEPT)
        self._unfinished: dict[int, _Heard] = {}

    def expect(self, page: Connection, line: Samples) -> None:
        """The pattern of a line that this page has fetched."""
        self._lines.setdefault(page, deque(maxlen=LINES_KEPT)).append(line)

    def is_second_hand(self, utterance: Utterance, home: int, homes: Homes, *, finished: bool) -> bool:
        """Whether it is the app's voice from elsewhere, or speech that another home has already given."""
        lines = [
            (line, -math.inf, math.inf)
            for page, _ in sounding(utterance, home, homes)
            for line in self._lines.get(page, ())
        ]
        if not lines and len(homes.playing) < 2:
            return False
        heard = _Heard(home, utterance.started, utterance.ended, pattern(utterance.audio))
        self._unfinished.pop(home, None)
        if is_made_of(heard.pattern, [*lines, *self._originals(heard)]):
            return True
        if finished and home != NEW_HOME:
            self._finished.append(heard)
        elif home != NEW_HOME:
            self._unfinished[home] = heard
        return False

    def _originals(self, heard: _Heard) -> Iterator[Candidate]:
        # Speech that is still under way outranks only what began after it, or each could silence the other.
        earlier = (one for one in self._unfinished.values() if one.started < heard.started)
        for one in (*self._finished, *earlier):
            if one.home != heard.home and heard.started - CALL_SECONDS < one.ended:
                lag = one.started - heard.started
                yield one.pattern, lag - SKEW_SECONDS, lag + CALL_SECONDS


def sounding(utterance: Utterance, home: int, homes: Homes) -> Iterator[tuple[Connection, tuple[str, ...]]]:
    """The pages that it may have caught, with their lines. Its own home's loudspeakers are subtracted."""
    elsewhere = (page for other in homes.playing if other.number != home for page in other.pages)
    for pages, delay in ((homes[home].others, 0.0), (elsewhere, CALL_SECONDS)):
        for page in pages:
            if page.playing_until + LINGER_SECONDS > utterance.started - delay:
                yield page, page.playback.during(utterance.started - delay, utterance.ended)[0]
