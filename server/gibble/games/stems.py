"""Telling that two English words are forms of one."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

import snowballstemmer

Value = TypeVar("Value")

# A stem also joins words that only share a root, such as "animal" and "animation".
INFLECTIONS = ("s", "ed", "ing", "ly")
DERIVATION = re.compile(r"(?<=[a-z]{4})(eri|er|ish|ist|[aeio])$")
# A stemmer only takes endings off, and so misses these.
IRREGULAR_PLURALS = {
    "children": "child", "feet": "foot", "geese": "goose", "men": "man", "mice": "mouse", "oxen": "ox",
    "people": "person", "teeth": "tooth", "buses": "bus", "gases": "gas", "elves": "elf", "olves": "olf",
    "alves": "alf", "arves": "arf", "leaves": "leaf", "loaves": "loaf", "hooves": "hoof", "thieves": "thief",
    "knives": "knife", "wives": "wife", "lives": "life",
}  # fmt: skip


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    # A stemmer has state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def root(word: str) -> str:
    """Bolder than a stem, for where it is worse to miss a likeness than to see one: "rainy", "volcanic"."""
    word = stem(IRREGULAR_PLURALS.get(word, word))
    return DERIVATION.sub("", word)


def singulars(word: str) -> set[str]:
    """Each word that this might be the plural of."""
    regular = (word[:-1], word[:-2], word[:-3] + "y") if word.endswith("s") else ()
    irregular = (word[: -len(many)] + one for many, one in IRREGULAR_PLURALS.items() if word.endswith(many))
    return {*(one for one in regular if stem(one) == stem(word)), *irregular}


class ByAnyForm(Generic[Value]):
    """Finds a word in a table as it is, or else by the word that it is an inflection of."""

    def __init__(self, table: Mapping[str, Value]) -> None:
        self._table = table

    def get(self, word: str) -> Value | None:
        forms = [word, *sorted(singulars(word), key=lambda one: (-len(one), one))]
        if word.endswith(INFLECTIONS):
            forms.append(self._shortest_by_stem.get(stem(word), word))
        return next((self._table[form] for form in forms if form in self._table), None)

    @cached_property
    def _shortest_by_stem(self) -> dict[str, str]:
        return {stem(word): word for word in sorted(self._table, key=len, reverse=True)}
