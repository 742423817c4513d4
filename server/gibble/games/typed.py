"""Text as players type it: names, meanings and answers."""

import unicodedata

from gibble.games.moves import Refusal

# Invisible, but emoji and Persian are spelt with them.
JOINERS = "\u200c\u200d"


def read_text(text: str, longest: int) -> str:
    # Direction overrides could disguise one name as another, and half a surrogate pair cannot be saved.
    visible = (
        char
        for char in text
        if char in JOINERS or char.isspace() or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    tidy = " ".join("".join(visible).split()).strip(JOINERS + " ")
    if not tidy:
        raise Refusal("common.empty")
    if len(tidy) > longest:
        raise Refusal("common.too_long", count=longest)
    return tidy
