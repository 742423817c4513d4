"""The decks and languages that a host holds, as the rules ask for them."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from gibble.games.cards import Card, DeckKind, Drawing
from gibble.games.languages import Language


class Materials(Protocol):
    def deck_names(self, kind: DeckKind) -> Sequence[str]: ...

    def definitions(self, deck: str) -> Sequence[str]: ...

    def cards(self, deck: str) -> Sequence[Card]: ...

    def drawings(self) -> Sequence[Drawing]: ...

    def last_seen(self) -> Mapping[str, int]:
        """For each card that has been drawn here, a number that is higher the later that was."""

    def languages(self) -> Mapping[str, str]:
        """The names of the kept languages by their ids, the last played first."""

    def language(self, identifier: str) -> Language | None: ...
