"""What a deck is too small for. It is still accepted, since it may do for a smaller or shorter game."""

from collections import Counter

from gibble.decks.deck import Deck
from gibble.games.flibble.state import FEWEST_PLAYERS, HAND_SIZE
from gibble.games.gibberers.state import SCHEDULE, SHORT_SCHEDULE
from gibble.games.party.state import MOST_SEATS


def shortfall(deck: Deck) -> str | None:
    """One sentence, or None for a deck that is big enough for any game."""
    return _flibble(len(deck.definitions)) if deck.game == "flibble" else _gibberers(deck)


def _flibble(definitions: int) -> str | None:
    seats = definitions // HAND_SIZE
    if seats >= MOST_SEATS:
        return None
    if seats < FEWEST_PLAYERS:
        needed = FEWEST_PLAYERS * HAND_SIZE
        return f"It is too small to play: {FEWEST_PLAYERS} players need {needed} definitions."
    needed = MOST_SEATS * HAND_SIZE
    return f"It is too small for more than {seats} players: {MOST_SEATS} need {needed} definitions."


def _gibberers(deck: Deck) -> str | None:
    if missing := _missing_cards(deck, SHORT_SCHEDULE):
        return f"It is too small to play: the short game needs more cards ({missing})."
    if missing := _missing_cards(deck, SCHEDULE):
        return f"It is too small for all but the short game: the full one needs more cards ({missing})."
    return None


def _missing_cards(deck: Deck, rounds: tuple[int, ...]) -> str:
    held = Counter(card.generation for card in deck.cards)
    return ", ".join(
        f"{needed - held[generation]} in Generation {generation}"
        for generation, needed in enumerate(rounds, 1)
        if held[generation] < needed
    )
