"""A deck, and the limits that every deck keeps."""

from dataclasses import dataclass
from typing import Literal

from gibble.games.cards import Card, Entry

Game = Literal["flibble", "gibberers"]
GAMES: tuple[Game, ...] = ("flibble", "gibberers")

MAX_BYTES = 5 * 1024 * 1024
MAX_CARDS = 10_000
MAX_ROWS = 60_000
ENTRIES_ON_A_CARD = 5


class DeckError(Exception):
    """Carries one plain sentence, fit to show or say to a player."""


@dataclass(frozen=True)
class Deck:
    """A Flibble deck has definitions, and a Gibberers deck has cards of up to five entries."""

    name: str
    game: Game
    definitions: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    builtin: bool = False

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(entry for card in self.cards for entry in card.entries)

    @property
    def count(self) -> int:
        """Definitions, or Knowledge entries."""
        return len(self.definitions) + sum(len(card.entries) for card in self.cards)
