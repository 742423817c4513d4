"""What a view's board can answer."""

from collections.abc import Callable, Iterable, Sized
from typing import Any

from gibble.games.party.views import PartyView
from gibble.games.telling import Telling

DICTIONARY_REQUESTS = ("dictionary", "look_up_word", "look_up_meaning")
# What a request needs the board to hold.
NEEDS: dict[str, Callable[[Telling[Any]], Sized]] = {
    "definition": lambda board: board.definitions(),
    "definitions": lambda board: board.definitions(),
    "letters": lambda board: board.rack(),
    "word": lambda board: board.words(),
    "clue": lambda board: board.last_clue(),
    **dict.fromkeys(DICTIONARY_REQUESTS, lambda board: board.terms()),
}


def holds(request: str, view: PartyView) -> bool:
    return request not in NEEDS or bool(NEEDS[request](view.telling))


def in_dictionary(spellings: Iterable[str], view: PartyView) -> tuple[str, ...]:
    known = {term.word.spelling for term in view.telling.terms()}
    return tuple(spelling for spelling in spellings if spelling in known)
