"""What a deck is too small for. It is still accepted, since it may do for a smaller or shorter game."""

from gibble.decks.deck import Deck
from gibble.games.cards import SCHEDULE, SHORT_SCHEDULE
from gibble.games.game import Games


def shortfall(deck: Deck, games: Games, *, of_words: bool = False) -> str | None:
    """One sentence, or None for a deck that is big enough. The author of a list of words made no cards."""
    needs = (game.deck for game in games.values() if game.deck and game.deck.kind == deck.game)
    lack = next(filter(None, (one.shortfall(deck.definitions, deck.cards) for one in needs)), None)
    if not (lack and of_words):
        return lack
    for game, rounds in (("short", SHORT_SCHEDULE), ("full", SCHEDULE)):
        if deck.count < sum(rounds):
            verdict = lack.partition(":")[0]
            return f"{verdict}: the {game} game needs {sum(rounds)} words, and this has {deck.count}."
        if "to play" in lack:
            break
    return lack.replace("more cards", "more words")
