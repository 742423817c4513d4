"""A language that a group keeps from game to game. Field names are part of the save format."""

from dataclasses import dataclass, replace

from gibble.games.moves import Word


@dataclass(frozen=True)
class Phrase:
    word: Word
    meanings: tuple[str, ...]
    picture: str = ""
    # How the language came by it, and in which of its game's ages, in that game's own terms.
    origin: str = ""
    generation: int = 0
    # How well the group knows it: 0 if they have yet to meet it, 1 if it is shaky, and more if they do.
    known: int = 0


@dataclass(frozen=True)
class Language:
    name: str
    phrases: tuple[Phrase, ...]

    def grown_from(self, earlier: "Language") -> "Language":
        """With any words that another room has added meanwhile, unless this one has a use for their sound."""
        words = [phrase.word for phrase in self.phrases]
        spellings, sounds = {word.spelling for word in words}, {word.sounds for word in words}
        added = (
            phrase
            for phrase in earlier.phrases
            if phrase.word.spelling not in spellings and phrase.word.sounds not in sounds
        )
        return replace(self, phrases=(*self.phrases, *added))
