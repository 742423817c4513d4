"""What an engine is given to read: players' text made harmless, and words in the engine's own notation."""

import re
import unicodedata
from collections.abc import Callable, Sequence

import regex
from anyascii import anyascii

from gibble_speech.sounds import Pronounced
from gibble_speech.written import read_out

Part = str | Pronounced

VOICES = ("host", "mentor", "flat", "guest1", "guest2", "guest3")

_MARKUP = "<>[]"
_PUNCTUATION_FIRST = re.compile(r"[.,;:!?…]+(\s|$)")
# An English voice would name each of these letters, and its alphabet, in turn.
_OTHER_ALPHABETS = regex.compile(r"(?:[\p{L}--[a-zA-Z\u00c0-\u017f]]\p{M}*)+", regex.V1)
# Nobody reads out every repeat in "nooooooo", or every picture in a row of them.
_REPEATS = regex.compile(r"([^\d\s]{1,4}?)\1{3,}")
_PICTURES = regex.compile(r"((?:(?=\p{S})[^\x00-\x7f]\p{M}* ?){2})(?:(?=\p{S})[^\x00-\x7f]\p{M}* ?)+")
# One character that stands for more letters than this is an ornament, such as a whole blessing.
_LONGEST_LIGATURE = 3


def plain(text: str) -> str:
    """The text as it is to be read out, without anything that an engine would obey rather than read."""
    text = "".join(one for one in text if len(unicodedata.normalize("NFKC", one)) <= _LONGEST_LIGATURE)
    kept = []
    for character in _OTHER_ALPHABETS.sub(_in_latin_letters, read_out(text)):
        category = unicodedata.category(character)
        if character in _MARKUP or category == "Cc":
            kept.append(" ")
        elif not category.startswith("C"):  # Direction marks, joiners and halves of surrogate pairs.
            kept.append(character)
    text = _REPEATS.sub(r"\1\1\1", " ".join("".join(kept).split()))
    return _PICTURES.sub(r"\1 ", text).replace("  ", " ").strip()


def _in_latin_letters(found: regex.Match[str]) -> str:
    return re.sub("[^A-Za-z]", "", anyascii(found[0]))


def with_gaps(parts: Sequence[Part], voice: str) -> list[Part]:
    """A learner cannot tell where one invented word ends, so the Mentor pauses between them."""
    spaced: list[Part] = []
    for part in parts:
        if isinstance(part, str) and not part.strip():
            continue
        if (
            voice == "mentor"
            and spaced
            and isinstance(part, Pronounced)
            and isinstance(spaced[-1], Pronounced)
        ):
            spaced.append(",")
        spaced.append(part)
    return spaced


def tidy(parts: Sequence[Part]) -> tuple[Part, ...]:
    """The parts with their text made plain, starting at the first that has something to say."""
    tidied: list[Part] = []
    for part in parts:
        if isinstance(part, Pronounced) and part.sounds.strip():
            tidied.append(part)
            continue
        text = plain(part if isinstance(part, str) else part.spelling)
        # Engines read out the name of a punctuation mark that follows nothing.
        if text if tidied else text.strip(".,;:!?- "):
            tidied.append(text)
    return tuple(tidied)


def write(parts: Sequence[Part], word: Callable[[Pronounced], str], text: Callable[[str], str] = str) -> str:
    """Joins tidied parts with spaces, except before punctuation."""
    script = ""
    for part in parts:
        if isinstance(part, Pronounced):
            script += " " + word(part)
        else:
            script += ("" if _PUNCTUATION_FIRST.match(part) else " ") + text(part)
    return script.strip()
