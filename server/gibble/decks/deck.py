"""A deck, and the limits that every deck keeps."""

from dataclasses import dataclass

from gibble.games.cards import Card, DeckKind, Entry

MAX_BYTES = 5 * 1024 * 1024
MAX_CARDS = 10_000
MAX_ROWS = 60_000
MAX_COLUMNS = 200
MAX_CELLS = 600_000
ENTRIES_ON_A_CARD = 5


class DeckError(Exception):
    """Carries one plain sentence, fit to show or say to a player."""


@dataclass(frozen=True)
class Deck:
    """Definitions, or Knowledge cards of up to five entries. `game` is the released name for its kind."""

    name: str
    game: DeckKind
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
