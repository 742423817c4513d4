"""Notices a sound card being unplugged behind a sound server, on Linux.

PipeWire and PulseAudio move a stream to another device when its own goes, so the stream itself never fails.
"""

from contextlib import suppress
from pathlib import Path

CARDS = Path("/proc/asound")


class Plugs:
    def __init__(self, cards: Path = CARDS) -> None:
        self._cards = cards
        self._used: set[str] = set()
        # The cards that were still there when one went.
        self._left: set[str] | None = None

    def one_has_gone(self) -> bool:
        """Of the cards that were playing or recording when this was last asked."""
        present = self._read()
        if self._used - present.keys():
            self._used, self._left = set(), set(present)
            return True
        self._used = {name for name, running in present.items() if running}
        return False

    def awaits_one(self) -> bool:
        """Until that card, or another in its place, is plugged in."""
        if self._left is not None:
            present = set(self._read())
            self._left = None if present - self._left else present
        return self._left is not None

    def _read(self) -> dict[str, bool]:
        """Whether each card is running, by its name."""
        found = {}
        for card in self._cards.glob("card[0-9]*"):
            with suppress(OSError):  # It has just gone.
                states = [status.read_text() for status in card.glob("pcm*/sub*/status")]
                found[(card / "id").read_text().strip()] = any("RUNNING" in state for state in states)
        return found
