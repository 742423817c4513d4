"""Habits that every bot shares."""

import random
from collections.abc import Sequence
from typing import TypeVar

from gibble.games.moves import Offer, View

Item = TypeVar("Item")
SECOND_THOUGHTS = 0.1


def offered(view: View[object], kind: str) -> Offer | None:
    return next((offer for offer in view.offers if offer.kind == kind), None)


def favourite(ranked: Sequence[Item], chance: random.Random) -> Item:
    """Usually the first. Never always, since a bot cannot remember that a move was refused."""
    return next((item for item in ranked if chance.random() >= SECOND_THOUGHTS), ranked[-1])
