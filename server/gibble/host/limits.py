"""How much a host takes from its guests. docs/hosting.md states each figure."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from gibble_speech.audio import RATE

MOST_ROOMS = 200
MOST_PAGES_IN_A_ROOM = 64
MOST_PAGES_FROM_AN_ADDRESS = 100
LONGEST_VALUE = 1000
LONGEST_SPEECH = 5000
LONGEST_SPEECH_OUTSIDE_A_ROOM = 2000
AUDIO_BYTES_A_SECOND = RATE * 2
LONGEST_CHUNK_SECONDS = 2
# Far above any message that the other limits let through, since passing it costs the connection.
LARGEST_PACKET_BYTES = 4 << 20
GUESTS_REMEMBERED = 4096


@dataclass(frozen=True)
class Rate:
    at_once: float
    each_second: float


WRONG_CODES = Rate(30, 1 / 5)
NEW_ROOMS = Rate(10, 1 / 60)
ENTRIES = Rate(200, 5)
MESSAGES = Rate(100, 20)
REQUESTS = Rate(300, 30)
SPOKEN_CHARACTERS = Rate(20_000, 400)
# Polling delivers in one burst whatever queued while the network stalled.
AUDIO_SECONDS = Rate(30, 2)


class Allowance:
    """What each guest may still spend. It grows back at a steady rate."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._spent: dict[str, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def covers(self, guest: str | None, cost: float = 1) -> bool:
        """A guest of None is whoever holds the key, and is never refused."""
        return guest is None or self._owed(guest) + cost <= self._rate.at_once

    def spend(self, guest: str | None, cost: float = 1) -> bool:
        """False, at no charge, if the cost is not covered."""
        if guest is None:
            return True
        with self._lock:
            if not self.covers(guest, cost):
                return False
            owed = self._owed(guest)
            self._spent.pop(guest, None)
            self._spent[guest] = (owed + cost, self._clock())
            if len(self._spent) > GUESTS_REMEMBERED:
                del self._spent[next(iter(self._spent))]
            return True

    def _owed(self, guest: str) -> float:
        owed, when = self._spent.get(guest, (0, self._clock()))
        return max(0, owed - (self._clock() - when) * self._rate.each_second)
