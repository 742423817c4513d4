"""Choosing and drawing definition cards, for both kinds of Flibble."""

import random
from collections.abc import Collection, Sequence

from gibble.games.cards import DEFINITIONS, Card
from gibble.games.chance import shuffled
from gibble.games.flibble.state import FEWEST_PLAYERS, HAND_SIZE
from gibble.games.game import DeckNeeds, Setup
from gibble.games.materials import Materials
from gibble.games.moves import MOST_SEATS
from gibble.games.settings import deck_setting

DECK = deck_setting("flibble_deck", DEFINITIONS)
# More than the longest game draws. Every move saves the state, so it does not carry a huge deck whole.
DEFINITIONS_DEALT = 240
# In characters. So short a definition is taken in at one hearing.
SHORT = 32

Cards = tuple[str, ...]


def deck_for(setup: Setup, *, short_first: bool = False) -> list[str]:
    deck = setup.unseen_first(setup.materials.definitions(DECK.of(setup.settings)), str)
    if short_first:
        last_seen = setup.materials.last_seen()
        # In bands, so that two tables do not get the same cards in the same order.
        deck.sort(key=lambda text: (last_seen.get(text, 0), len(text) > SHORT, len(text) // SHORT))
    deck = deck[:DEFINITIONS_DEALT]
    return _with_table_cards(deck, setup) if setup.writers else deck


def _with_table_cards(deck: Sequence[str], setup: Setup) -> list[str]:
    """A game draws only the top of the deck, so the new cards go there, among as many others."""
    twins = {text.casefold() for text in setup.writers}
    others = [text for text in deck if text.casefold() not in twins]
    new = [text for text in setup.writers if text not in setup.played]
    among = max(len(new), HAND_SIZE * len(setup.players) - len(new))
    return [
        *shuffled(new + others[:among], setup.chance),
        *others[among:],
        *(text for text in setup.writers if text in setup.played),
    ]


def draw(count: int, deck: Cards, discards: Cards, chance: random.Random) -> tuple[Cards, Cards, Cards]:
    """The drawn cards, the deck and the discards. An empty deck is refilled from the shuffled discards."""
    if len(deck) < count:
        deck, discards = deck + shuffled(discards, chance), ()
    return deck[:count], deck[count:], discards


def without(
    gone: Collection[str], deck: Cards, discards: Cards, dealt: Cards, fewest: int, materials: Materials
) -> tuple[Cards, Cards]:
    """The deck and the discards. Starter cards make up for what a small deck can no longer deal."""
    deck, discards = (tuple(card for card in pile if card not in gone) for pile in (deck, discards))
    left = {*deck, *discards, *dealt} - set(gone)
    spares = [card for card in materials.definitions(DECK.values[0]) if card not in left]
    return (*deck, *spares[: max(0, fewest - len(left))]), discards


def _shortfall(definitions: Sequence[str], _: Sequence[Card]) -> str | None:
    seats = len(definitions) // HAND_SIZE
    if seats >= MOST_SEATS:
        return None
    if seats < FEWEST_PLAYERS:
        needed = FEWEST_PLAYERS * HAND_SIZE
        return f"It is too small to play: {FEWEST_PLAYERS} players need {needed} definitions."
    needed = MOST_SEATS * HAND_SIZE
    return f"It is too small for more than {seats} players: {MOST_SEATS} need {needed} definitions."


NEEDS = DeckNeeds(DEFINITIONS, _shortfall)
