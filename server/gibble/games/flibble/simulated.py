"""How simulated people play Flibble."""

import random
from collections.abc import Mapping
from typing import Any, TypeVar

from gibble.games.flibble import letters
from gibble.games.flibble.board import Board
from gibble.games.flibble.clock import CLOCK
from gibble.games.flibble.state import Flibble
from gibble.games.moves import Offer, Phonics
from gibble.games.simulated import Simulated

State = TypeVar("State")

# A call is made in its turn, and none is misheard by touch.
WEIGHTS = {"call_for": 0, "challenge": 3, "swap": 4, "star": 2}
SECOND_THOUGHTS_WEIGHT = 0.1
# A wrong match often displaces an earlier one, so poor guessers would make a large table's round endless.
KNOWS_THE_WORD = 0.8


class SimulatedSpellers(Simulated[State, Board]):
    """What both kinds of game have in common."""

    def weight(self, offer: Offer) -> float:
        if offer.kind == "star" and offer.current:
            return 0
        if offer.kind == "match" and offer.aside:
            return SECOND_THOUGHTS_WEIGHT
        return WEIGHTS.get(offer.kind, super().weight(offer))

    def house_rules(self, seed: int, *, short: bool) -> Mapping[str, str]:
        return {CLOCK.name: "45"} if seed % 4 == 3 else {}

    def value(self, state: State, offer: Offer, phonics: Phonics, chance: random.Random) -> str:
        if offer.takes != "letters":
            return ""
        sayable = letters.sayable(offer.letters, chance)
        return (
            chance.choice(sayable) if sayable else "".join(chance.sample(offer.letters, chance.randint(2, 4)))
        )

    def result(self, board: Board) -> Mapping[str, Any]:
        return {"cubes": [standing.cubes for standing in board.standings]}


class SimulatedFlibble(SimulatedSpellers[Flibble]):
    def value(self, state: Flibble, offer: Offer, phonics: Phonics, chance: random.Random) -> str:
        if offer.kind == "match" and chance.random() < KNOWS_THE_WORD:
            return str(state.hand(int(offer.about)).number)
        return super().value(state, offer, phonics, chance)
