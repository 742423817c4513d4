"""Nudging the last player, once, when everyone else has done what all were asked to do."""

from dataclasses import replace

from gibble.games.game import AnyBoard
from gibble.games.moves import REFEREE, Move, Offer, Step, Timer, View, line
from gibble.games.party.state import Party
from gibble.games.resources import Resources

PATIENCE_SECONDS = 15


def _occasion(shown: View[AnyBoard]) -> str:
    return f"hurry.{shown.stage}.{shown.waiting[0]}"


def for_the_referee(party: Party, shown: View[AnyBoard]) -> View[AnyBoard]:
    """A player with no phone is being asked by name already."""
    people = party.in_round
    is_last = len(people) > 1 and any(shown.waiting == (seat.seat,) and seat.device for seat in people)
    if not (shown.together and is_last) or party.hurried == _occasion(shown):
        return shown
    return replace(
        shown,
        offers=(*shown.offers, Offer("hurry", line("party.hurry"), aside=True)),
        timers=(*shown.timers, Timer(_occasion(shown), "hurry", PATIENCE_SECONDS)),
    )


def hurry(party: Party, device: str, move: Move, resources: Resources) -> Step[Party]:
    assert party.match
    shown = resources.view(party.match, REFEREE)
    nudge = line("party.hurried", name=party.seat(shown.waiting[0]).name)
    return Step(replace(party, hurried=_occasion(shown)), (nudge,))
