"""What is remembered of a room's finished games, for the evening's reel and its picture."""

from dataclasses import dataclass, replace
from typing import Literal

from gibble.games.moves import Word


@dataclass(frozen=True)
class Highlight:
    """One of a game's best words, or one of its worst misunderstandings. Its fields are saved."""

    kind: Literal["word", "misunderstanding"]
    word: Word
    meaning: str
    # The word's author, or whoever misunderstood it. Empty for the whole table.
    by: str = ""
    # A bot did it, playing for that person.
    stand_in: bool = False
    taken_for: str = ""
    stars: int = 0


@dataclass(frozen=True)
class Played:
    # As the lobby lists it.
    game: str
    # The best first.
    highlights: tuple[Highlight, ...] = ()

    def renamed(self, old: str, new: str) -> "Played":
        highlights = (replace(one, by=new) if one.by == old else one for one in self.highlights)
        return replace(self, highlights=tuple(highlights))
