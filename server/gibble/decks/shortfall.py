"""What a deck is too small for. It is still accepted, since it may do for a smaller or shorter game."""

from collections import Counter

from gibble.decks.deck import Deck

CARDS_IN_HAND = 2
FEWEST_SEATS, MOST_SEATS = 3, 8
FULL_ROUNDS = (4, 5, 3, 2, 1)
SHORT_ROUNDS = (2, 2, 1, 1, 1)


def shortfall(deck: Deck) -> str | None:
    """One sentence, or None for a deck that is big enough for any game."""
    return _flibble(len(deck.definitions)) if deck.game == "flibble" else _gibberers(deck)


def _flibble(definitions: int) -> str | None:
    seats = definitions // CARDS_IN_HAND
    if seats >= MOST_SEATS:
        return None
    if seats < FEWEST_SEATS:
        needed = FEWEST_SEATS * CARDS_IN_HAND
        return f"It is too small to play: {FEWEST_SEATS} players need {needed} definitions."
    needed = MOST_SEATS * CARDS_IN_HAND
    return f"It is too small for more than {seats} players: {MOST_SEATS} need {needed} definitions."


def _gibberers(deck: Deck) -> str | None:
    if missing := _missing_cards(deck, SHORT_ROUNDS):
        return f"It is too small to play: the short game needs more cards ({missing})."
    if missing := _missing_cards(deck, FULL_ROUNDS):
        return f"It is too small for all but the short game: the full one needs more cards ({missing})."
    return None


def _missing_cards(deck: Deck, rounds: tuple[int, ...]) -> str:
    held = Counter(card.generation for card in deck.cards)
    return ", ".join(
        f"{needed - held[generation]} in Generation {generation}"
        for generation, needed in enumerate(rounds, 1)
        if held[generation] < needed
    )
