"""Suggests whether an answer is right. A person who is Mentor decides for themself."""

import re
from collections.abc import Sequence
from functools import lru_cache

from gibble.games.moves import Phonics
from gibble.games.resemblance import fold, telling_words
from gibble.games.stems import root, singulars

LEAD_IN = re.compile(r"^((is it|it is|it s|its) )?((a|an|the|some|to) )?(?=.)")
# In meaning. The starter deck's ideas are hardly ever as near to each other as the first. Half of their own
# other meanings reach the second, but so do neighbours such as "cat" and "dog", so a person must decide.
NEAR_ENOUGH, CLOSE = 0.83, 0.62


@lru_cache(maxsize=4096)
def forms(text: str) -> frozenset[str]:
    """The text without its article, and each singular that it might be the plural of."""
    bare = LEAD_IN.sub("", " ".join(re.findall(r"\w+", fold(text)))) or text
    return frozenset({bare, *singulars(bare)})


def matches(answer: str, meanings: Sequence[str], phonics: Phonics) -> bool:
    """True for any listed meaning, give or take articles, spaces, plurals and homophones."""

    def readings(text: str) -> set[str]:
        spelt = forms(text)
        sounds = {re.sub(r"\d", "", way) for form in spelt for way in phonics.english(form)}
        return sounds | {form.replace(" ", "") for form in spelt}

    answered = readings(answer)
    return any(answered & readings(meaning) for meaning in meanings)


def nearness(answer: str, meanings: Sequence[str], phonics: Phonics) -> float:
    """From 0 to 1, for a match. Without the sentence model, all else is 0."""
    if matches(answer, meanings, phonics):
        return 1
    return max(phonics.closeness(LEAD_IN.sub("", fold(answer)), [fold(one) for one in meanings]) or [0])


def gives_away(text: str, meanings: Sequence[str], phonics: Phonics) -> bool:
    """Whether it holds the whole of a meaning, in any form: "cooked food" does "cooking"."""
    roots = set(map(root, telling_words(text)))
    wholes = (set(map(root, telling_words(meaning))) for meaning in meanings)
    return matches(text, meanings, phonics) or any(whole and whole <= roots for whole in wholes)
