"""The decks and languages on this host's disk, in the shape that the rules ask for."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from gibble.decks.deck import Deck, DeckError
from gibble.decks.library import Library
from gibble.games.cards import DEFINITIONS, KNOWLEDGE, Card, DeckKind, Drawing
from gibble.games.languages import Language
from gibble.games.moves import Refusal
from gibble.host.storage.saves import Phrasebook
from gibble.host.storage.store import Store


@dataclass(frozen=True)
class DiskMaterials:
    """What a room may not use is to it as if it were not there."""

    library: Library
    store: Store
    may_deal: Callable[[Deck], bool] = lambda _: True
    may_play_on: Callable[[Phrasebook], bool] = lambda _: True

    def deck_names(self, kind: DeckKind) -> Sequence[str]:
        return [deck.name for deck in self.library.decks(kind) if self.may_deal(deck)]

    def definitions(self, deck: str) -> Sequence[str]:
        return self._deck(DEFINITIONS, deck).definitions

    def cards(self, deck: str) -> Sequence[Card]:
        return self._deck(KNOWLEDGE, deck).cards

    def drawings(self) -> Sequence[Drawing]:
        return self.library.drawings()

    def last_seen(self) -> Mapping[str, int]:
        return self.store.last_seen()

    def languages(self) -> Mapping[str, str]:
        latest_first = reversed(self.store.phrasebooks.values())
        return {book.id: book.language.name for book in latest_first if self.may_play_on(book)}

    def language(self, identifier: str) -> Language | None:
        book = self.store.phrasebooks.get(identifier)
        return book.language if book and self.may_play_on(book) else None

    def _deck(self, kind: DeckKind, name: str) -> Deck:
        with suppress(DeckError):
            if self.may_deal(deck := self.library.deck(kind, name)):
                return deck
        raise Refusal("party.deck_gone", name=name)
