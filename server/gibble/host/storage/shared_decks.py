"""Which of the host's own decks its guests may use."""

import hashlib
import json

from gibble.decks.deck import Deck
from gibble.host.storage.store import Store


class SharedDecks:
    """Cards are shared as they were: a deck that gains any, or takes another's name, is private."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # Every view of a guest's lobby asks, and a deck may have ten thousand cards.
        self._digests: dict[str, tuple[Deck, str]] = {}

    def has(self, deck: Deck) -> bool:
        shared = self._store.shared.get(_name(deck))
        return deck.builtin or (shared is not None and shared == self._digest(deck))

    def set(self, deck: Deck, *, shared: bool) -> None:
        self._store.share(_name(deck), self._digest(deck) if shared else None)

    def _digest(self, deck: Deck) -> str:
        known, digest = self._digests.get(_name(deck), (None, ""))
        if known is not deck:
            cards = json.dumps([deck.definitions, [entry.meanings for entry in deck.entries]])
            digest = hashlib.sha256(cards.encode()).hexdigest()
            self._digests[_name(deck)] = deck, digest
        return digest


def _name(deck: Deck) -> str:
    return f"{deck.game}/{deck.name}"
