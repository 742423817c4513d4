"""A page with no microphone, such as a phone on plain HTTP, has its fields filled through another page's."""

from collections.abc import Sequence
from dataclasses import dataclass

from gibble.games.moves import Refusal
from gibble.host.rooms.connection import Connection
from gibble.host.rooms.room import Room
from gibble.voice.conversation import NEVER_DICTATED

# A page gives up sooner by itself, unless it has lost its connection.
LONGEST_SECONDS = 20


@dataclass
class Borrowing:
    """Speech that begins between these times is the offer's value."""

    page: Connection
    offer: str
    since: float
    until: float


class Borrowers:
    def __init__(self, room: Room) -> None:
        self._room = room
        # The latest last. One that has ended is kept, since its speaker may not have finished.
        self._borrowings: list[Borrowing] = []

    def ask(self, page: Connection, offer: str, now: float) -> None:
        """With no offer, the page stops borrowing."""
        others = [one for one in self._borrowings if one.page is not page and self._is_present(one)]
        if offer:
            if not self._may_fill(page, offer):
                raise Refusal("voice.too_late")
            self._borrowings = [*others, Borrowing(page, offer, now, now + LONGEST_SECONDS)]
        for one in self._borrowings if not offer else ():
            if one.page is page:
                one.until = min(one.until, now)

    def skip_own_voices(self, now: float, echo: float) -> None:
        """What a borrower's own loudspeaker says is not its player's."""
        for one in self._borrowings:
            if one.page.playing_until > now:
                one.since = now + echo

    def of(self, caught: Sequence[Connection], started: float) -> Borrowing | None:
        """Whoever asked last is the one about to speak."""
        open_then = [one for one in self._borrowings if one.since <= started < one.until]
        if not open_then or self._may_hear_a_secret(caught[0]):
            return None
        beside = self._room.homes.of(caught[0].device).pages
        wanted = (one for one in reversed(open_then) if one.page in beside)
        return next((one for one in wanted if self._may_fill(one.page, one.offer)), None)

    def _is_present(self, borrowing: Borrowing) -> bool:
        return borrowing.page in self._room.connections

    def _may_fill(self, page: Connection, offer: str) -> bool:
        offers = self._room.view(page.device).offers
        return any(one.id == offer and one.takes not in NEVER_DICTATED for one in offers)

    def _may_hear_a_secret(self, page: Connection) -> bool:
        view = self._room.view(page.device)
        # A secret aside may be on offer for a whole round, and counts only while it is being said.
        at_hand = (one for one in view.offers if not one.aside or one.id == page.dictating)
        return view.seat is not None and (view.role != "player" or any(one.secret for one in at_hand))
