"""Whether an invented word gives its meaning away, by spelling or by sound."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from gibble.games.moves import Phonics, Word

SAME_SOUND = 0.08
_FILLERS = """
a about after all an and any are as at be been before but by can cannot did do does for from had has have
how if in into is it its just not of on one only or out so some than that the their them then there they
this though to too up very was were what when where which while who whose will with would you your
"""
FILLERS = frozenset(_FILLERS.split())
# Spellings of one sound, so that "kat" is seen in "cat" and "bawter" beside "water".
RESPELLINGS = (
    ("ph", "f"),
    ("wh", "w"),
    ("^kn", "n"),
    ("^wr", "r"),
    ("igh|^(eye|aye|ai)$", "i"),
    ("ck|q|c(?![eiyh])", "k"),
    ("c(?!h)|z", "s"),
    ("x", "ks"),
    ("a[iy](?![aeiou])", "a"),
    ("oa", "o"),
    ("(?<=[aeiou][^aeiou])e$", ""),
    ("ee|ea|(?<=.)y", "i"),
    ("oo", "u"),
    ("(?<=[aeiou])h(?![aeiou])|(?<=[ao])w(?![aeiou])", ""),
    (r"(.)\1", r"\1"),
)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Lower case, without accents."""
    return "".join(
        char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char)
    )


@lru_cache(maxsize=4096)
def as_heard(spelling: str) -> str:
    letters = fold(spelling)
    for pattern, sound in RESPELLINGS:
        letters = re.sub(pattern, sound, letters)
    return letters


def telling_words(text: str) -> list[str]:
    words = re.findall(r"[a-z]+", fold(text))
    return [word for word in words if word not in FILLERS and len(word) > 1] or words


def _at_an_end(part: str, whole: str) -> bool:
    return whole.startswith(part) or whole.endswith(part)


def _spelt_alike(ours: str, theirs: str) -> bool:
    """The shorter the English, the likelier it is to turn up by chance, and the plainer it has to be."""
    if len(theirs) < 3:
        return ours in (theirs, theirs * 2) or (len(theirs) == 2 and ours[:-1] == theirs)
    if len(theirs) == 3:
        return _at_an_end(theirs, ours) or ours[1:-1] == theirs
    return (
        theirs in ours
        or (len(ours) >= 4 and _at_an_end(ours, theirs))
        or Levenshtein.distance(ours, theirs) <= len(theirs) // 4
    )


def resembles(word: Word, english: str, phonics: Phonics) -> bool:
    """`english` is a single word."""
    return (
        _spelt_alike(fold(word.spelling), english)
        or _spelt_alike(as_heard(word.spelling), as_heard(english))
        or any(phonics.distance(word.sounds, sounds) <= SAME_SOUND for sounds in phonics.english(english))
    )


def resembled(word: Word, text: str, phonics: Phonics) -> str | None:
    """The first word of `text` that the invented word resembles."""
    return next((english for english in telling_words(text) if resembles(word, english, phonics)), None)
