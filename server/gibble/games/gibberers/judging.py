"""Suggests whether an answer is right. A person who is Mentor decides for themself."""

import re
from collections.abc import Sequence

from gibble.games.moves import Phonics
from gibble.games.resemblance import fold

LEAD_IN = re.compile(r"^((is it|it is|it s|its) )?((a|an|the|some|to) )?(?=.)")
IRREGULAR_PLURALS = {
    "children": "child", "feet": "foot", "geese": "goose", "men": "man", "mice": "mouse", "oxen": "ox",
    "people": "person", "teeth": "tooth", "women": "woman",
}  # fmt: skip
PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))


def _bare(text: str) -> str:
    return LEAD_IN.sub("", " ".join(re.findall(r"\w+", fold(text))))


def _forms(text: str) -> set[str]:
    """The text without its spaces, and each singular that it might be the plural of."""
    joined = _bare(text).replace(" ", "")
    singulars = {
        joined.removesuffix(plural) + singular
        for plural, singular in PLURAL_ENDINGS
        if joined.endswith(plural) and len(joined) > len(plural) + 1 and not joined.endswith("ss")
    }
    return {joined, IRREGULAR_PLURALS.get(joined, joined), *singulars}


def matches(answer: str, meanings: Sequence[str], phonics: Phonics) -> bool:
    """True for any listed meaning, give or take articles, plurals and homophones."""

    def sounds(text: str) -> set[str]:
        return {re.sub(r"\d", "", way) for way in phonics.english(_bare(text))}

    return any(_forms(answer) & _forms(meaning) or sounds(answer) & sounds(meaning) for meaning in meanings)
