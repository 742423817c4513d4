"""Text as players type it: names, meanings and answers."""

import unicodedata

import regex

from gibble.games.moves import Refusal

# Invisible, but emoji and Persian are spelt with them.
JOINERS = "\u200c\u200d"
# What draws nothing: joiners, variation selectors, Hangul fillers and the empty Braille cell among them.
UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800\ufffc\U0001d159]")
BLANKS = str.maketrans(dict.fromkeys("\u115f\u1160\u2800\u3164\uffa0", " "))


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
