"""Moving on together: nobody, and no double press, skips what the others have not seen.

A player's `next` says that they are ready, and play moves on when all are. The table's `next`, or most
players', starts a last call instead, and the referee moves on when that runs out. Those with no phone
have only the table's, and the last call is theirs to speak up in.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from gibble.games.moves import REFEREE, TABLE, Line, Offer, Player, Timer, View

Board = TypeVar("Board")

LAST_CALL_SECONDS = 6


@dataclass(frozen=True)
class Readiness:
    """A game keeps one in its state, and begins each thing to be seen with a fresh one."""

    ready: tuple[int, ...] = ()
    last_call: bool = False

    def awaited(self, players: Sequence[Player]) -> tuple[int, ...]:
        """A bot plays for whoever is absent, so neither is waited for."""
        return tuple(one.seat for one in players if not one.bot and one.seat not in self.ready)

    def is_complete(self, players: Sequence[Player]) -> bool:
        """For after a reseating: whether the only ones who were not ready have gone."""
        return bool(self.ready) and not self.awaited(players)

    def after_next(self, seat: int, players: Sequence[Player]) -> "Readiness | None":
        """None when play moves on."""
        people = sum(not one.bot for one in players)
        if seat == REFEREE or people <= 1:
            return None
        if seat == TABLE:
            return replace(self, last_call=True)
        after = replace(self, ready=(*self.ready, seat))
        awaited = after.awaited(players)
        enough = 2 * len(awaited) < people or not _with_phones(awaited, players)
        return replace(after, last_call=self.last_call or enough) if awaited else None

    def staged(
        self,
        shown: View[Board],
        players: Sequence[Player],
        seat: int,
        label: Line,
        ready_label: Line,
        seconds: int = LAST_CALL_SECONDS,
    ) -> View[Board]:
        """The view with this seat's `next` as its first offer, who is awaited, and the last call's clock."""
        awaited, offers = self.awaited(players), list(shown.offers)
        if seat == REFEREE or (seat == TABLE and not self.last_call):
            offers.insert(0, Offer("next", label))
        elif seat in _with_phones(awaited, players):
            text = ready_label if len(awaited) > 1 else label
            offers.insert(0, Offer("next", text, personal=True))
        clock = (Timer(f"{shown.stage}.last_call", "next", seconds, shown=True),) if self.last_call else ()
        return replace(
            shown,
            offers=tuple(offers),
            waiting=awaited if self.ready else shown.waiting,
            timers=clock + shown.timers,
            together=True,
            ready=self.ready,
        )


def _with_phones(seats: Sequence[int], players: Sequence[Player]) -> list[int]:
    return [one.seat for one in players if one.phone and one.seat in seats]
