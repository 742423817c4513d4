"""Text as players type it: names, meanings and answers."""

import unicodedata
from functools import lru_cache

import regex

from gibble.games.moves import Phonics, Refusal, Word
from gibble.games.resemblance import fold

# Invisible, but emoji and Persian are spelt with them.
JOINERS = "\u200c\u200d"
# What draws nothing: joiners, variation selectors, Hangul fillers and the empty Braille cell among them.
UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800\ufffc\U0001d159]")
BLANKS = str.maketrans(dict.fromkeys("\u115f\u1160\u2800\u3164\uffa0", " "))
# Unicode files some apostrophes under letters and symbols, and one hyphen under mathematics.
GAPS_AND_MARKS = regex.compile(r"[\s\p{P}`\u02b9-\u02bf\u2212]")
# Cyrillic and Greek letters whose small or capital form is drawn as a Latin one.
LATIN_LOOKALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx")


def seen(text: str) -> str:
    """What is left for the eye. An accent with no letter to sit on is next to nothing."""
    return regex.sub(r"(?<!\S)\p{M}+", "", " ".join(UNSEEN.sub("", text).split())).strip()


def read_text(text: str, longest: int) -> str:
    # Direction overrides could disguise one name as another, and half a surrogate pair cannot be saved.
    visible = (
        char
        for char in text.translate(BLANKS)
        if char in JOINERS or char.isspace() or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    tidy = " ".join("".join(visible).split()).strip(JOINERS + " ")
    if not seen(tidy):
        raise Refusal("common.empty")
    if len(tidy) > longest:
        raise Refusal("common.too_long", count=longest)
    return tidy


@lru_cache(maxsize=1024)
def likeness(name: str) -> str:
    """The same for two names that a table would take for one, by eye or by ear."""
    folded = fold(seen(name)).translate(LATIN_LOOKALIKES)
    return GAPS_AND_MARKS.sub("", folded) or folded


def as_read(spelling: str, sounds: str, phonics: Phonics) -> Word:
    """Its author may choose between its readings, but cannot give the letters any other sounds."""
    readings = phonics.readings(spelling)
    return next((word for word in readings if word.sounds == sounds), readings[0])
