"""An open page."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from gibble.host.rooms.playback import Playback


@dataclass(eq=False)
class Connection:
    """A device may have several. A view's payload is for `messages.encode`."""

    device: str
    send: Callable[[str, Any], None]
    microphone: bool = False
    # It has asked for its microphone, which opens as soon as the host can listen.
    wants_microphone: bool = False
    # The offer whose value its microphone is waiting for.
    dictating: str = ""
    # The last such offer, and when the waiting ended.
    dictated: tuple[str, float] = ("", 0)
    # In the past once it has finished.
    playing_until: float = float("-inf")
    playback: Playback = field(default_factory=Playback)
    # A browser makes no sound until someone allows it.
    has_played: bool = False
    # Of a home's pages that have asked to be its voice, the last to ask has the highest.
    voice_rank: int = 0
    shows_example: bool = False
    # Its player has no need of the example that is showing.
    knows_the_game: bool = False
    # Its player is read to, or sees little of the page at a time.
    unhurried: bool = False
    # Its player has typed something, and not sent it yet.
    writing: bool = False
    has_key: bool = False
    # The digest of its browser's cookie, and the home that its link named.
    browser: str = ""
    invited_to: int | None = None
    hang_up: Callable[[], None] = lambda: None
    shown: dict[str, Any] | None = None

    def dictating_at(self, time: float) -> str:
        offer, until = self.dictated
        return self.dictating or (offer if time < until else "")
