"""Drawing definition cards, for both kinds of Flibble."""

import random

from gibble.games.chance import shuffled

Cards = tuple[str, ...]


def draw(count: int, deck: Cards, discards: Cards, chance: random.Random) -> tuple[Cards, Cards, Cards]:
    """The drawn cards, the deck and the discards. An empty deck is refilled from the shuffled discards."""
    if len(deck) < count:
        deck, discards = deck + shuffled(discards, chance), ()
    return deck[:count], deck[count:], discards
