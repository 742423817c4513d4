"""The next move of a table of simulated people."""

import random
from collections.abc import Sequence
from typing import Any

from gibble.games.moves import Offer
from gibble.games.party.rules import ROOM_MOVES, Action
from gibble.games.party.state import Party
from gibble.games.party.views import PartyView
from gibble.games.resources import Resources
from gibble.games.simulated import Simulated

# The room's own moves that are part of play. Running the room is not playing.
SHARING_WEIGHTS = {"hand_back": 3, "undo": 0.2}
ASIDE_WEIGHTS = {"step_out": 0.5, "take_phone": 0.5}
LEFT_ALONE = frozenset(ROOM_MOVES) - {*SHARING_WEIGHTS, *ASIDE_WEIGHTS}


def simulated(party: Party, resources: Resources) -> Simulated[Any, Any]:
    return resources.game_of(party.match).simulated if party.match else Simulated()


def choose(
    party: Party,
    views: dict[str, PartyView],
    resources: Resources,
    chance: random.Random,
    shunned: Sequence[str] = (),
) -> tuple[Action, Offer] | None:
    """A move by one of the devices in `views`."""
    people = simulated(party, resources)
    offered = [(device, offer) for device, view in views.items() for offer in view.offers]
    weights = [0 if offer.kind in shunned else _weight(offer, people) for _, offer in offered]
    if not any(weights):
        return None
    ((device, offer),) = chance.choices(offered, weights)
    return action(party, device, offer, resources, chance), offer


def action(party: Party, device: str, offer: Offer, resources: Resources, chance: random.Random) -> Action:
    value = value_for(party, offer, resources, chance)
    sounds = resources.phonics.invent(chance, ()).sounds if offer.takes == "sounds" else ""
    return Action(device, offer.id, value, sounds)


def _weight(offer: Offer, people: Simulated[Any, Any]) -> float:
    if offer.kind in LEFT_ALONE:
        return 0
    if offer.aside and offer.kind in ASIDE_WEIGHTS:
        return ASIDE_WEIGHTS[offer.kind]
    return SHARING_WEIGHTS.get(offer.kind, people.weight(offer))


def value_for(party: Party, offer: Offer, resources: Resources, chance: random.Random) -> str:
    if offer.takes in ("nothing", "sounds"):
        return ""
    value = simulated(party, resources).value(party.match, offer, resources.phonics, chance)
    return value or chance.choice(offer.choices).value


def names(count: int) -> Sequence[str]:
    return ("Ada", "Ben", "Cleo", "Diego", "Emily", "Felix", "Grace", "Hugo")[:count]
