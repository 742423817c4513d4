"""The speech package, in the shape that the rules ask for."""

import random
import re
from collections.abc import Sequence
from functools import lru_cache

from gibble.games.family import is_unmentionable
from gibble.games.moves import Refusal, Word
from gibble.lines.catalogue import section
from gibble.voice.meanings import Meanings
from gibble_speech import coining, sounds
from gibble_speech.coining import English
from gibble_speech.errors import SpeechError
from gibble_speech.written import in_words

MOST_PHONES = 40


def for_speech(word: Word) -> sounds.Pronounced:
    return sounds.Pronounced(word.spelling, word.sounds)


@lru_cache(maxsize=4096)
def _readings(spelling: str) -> tuple[Word, ...]:
    return tuple(Word(spelling, way) for way in sounds.typed_readings(spelling))


def _with_wake_word(taken: Sequence[Word]) -> list[sounds.Pronounced]:
    return [for_speech(word) for word in (*taken, _readings(section("phrases")["wake"])[0])]


def are_sounds(text: str) -> bool:
    phones = [re.sub("[012]$", "", phone) for phone in text.split()]
    return 0 < len(phones) <= MOST_PHONES and all(phone in sounds.PHONES for phone in phones)


class RealPhonics:
    """`english` comes from the listener's model. Without it, nothing is known of how English sounds."""

    def __init__(self, english: English | None = None, meanings: Meanings | None = None) -> None:
        self._meanings = meanings
        self._pronunciations = english.pronunciations if english else {}
        # A warning that a word sounds like English names that English.
        self._english = english and English(
            tuple(one for one in english.words if not is_unmentionable(one.spelling))
        )

    def word(self, spelling: str, sounds: str = "") -> Word:
        if sounds:
            if not are_sounds(sounds):
                raise Refusal("common.unsayable")
            return Word(spelling, " ".join(sounds.split()))
        return self.readings(spelling)[0]

    def readings(self, spelling: str) -> Sequence[Word]:
        try:
            return _readings(spelling)
        except SpeechError:
            raise Refusal("common.unsayable") from None

    def english(self, text: str) -> Sequence[str]:
        ways = [self._pronunciations.get(word) for word in in_words(text).split()]
        if len(ways) == 1:
            return ways[0] or ()
        return (" ".join(way[0] for way in ways if way),) if ways and all(ways) else ()

    def is_english(self, word: str) -> bool:
        if self._pronunciations:
            return word in self._pronunciations
        import wordfreq  # Large, so only where there is no listener's dictionary.

        return word in wordfreq.get_frequency_dict("en", "small")

    def distance(self, one: str, other: str) -> float:
        return sounds.sound_distance(one, other)

    def invent(self, chance: random.Random, taken: Sequence[Word]) -> Word:
        word = coining.invent(chance, _with_wake_word(taken), self._english)
        return Word(word.spelling, word.sounds)

    def invent_memorable(self, chance: random.Random, taken: Sequence[Word], *, short: bool) -> Word:
        word = coining.invent_memorable(chance, _with_wake_word(taken), self._english, short=short)
        return Word(word.spelling, word.sounds)

    def confused_with(self, word: Word, taken: Sequence[Word]) -> str | None:
        return coining.confused_with(for_speech(word), _with_wake_word(taken), self._english)

    def closeness(self, text: str, others: Sequence[str]) -> Sequence[float] | None:
        return self._meanings.closeness(text, others) if self._meanings else None
