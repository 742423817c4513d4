"""What makes a word fit for the dictionary."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace

from gibble.games.gibberers import familiarity
from gibble.games.gibberers.state import AnyPhase, Gibberers, Next
from gibble.games.moves import Phonics, Refusal, Word
from gibble.games.resemblance import fold, resembled
from gibble.games.typed import read_text

LONGEST_SPELLING = 24
LONGEST_ENGLISH = 60
# Closer than this is the same pronunciation; further may still earn a warning.
SOUNDS_ALIKE = 0.04
# The first words are those that are said most.
SHORT_WORDS = 8


def read_word(spelling: str, sounds: str, phonics: Phonics) -> Word:
    letters = re.sub(r"[\s'\u2019-]", "", fold(spelling)).strip(".,!?")
    if not re.fullmatch("[a-z]+", letters):
        raise Refusal("gibberers.one_alphabet")
    if len(letters) > LONGEST_SPELLING:
        raise Refusal("common.too_long", count=LONGEST_SPELLING)
    return phonics.word(letters, sounds)


def read_english(text: str) -> str:
    return read_text(text, LONGEST_ENGLISH)


def check_word(
    state: AnyPhase, word: Word, meanings: Sequence[str], phonics: Phonics, *, secret: bool
) -> None:
    for term in state.terms:
        if (
            term.word.spelling == word.spelling
            or phonics.distance(term.word.sounds, word.sounds) <= SOUNDS_ALIKE
        ):
            raise Refusal("gibberers.sounds_taken", word=term.word)
    for meaning in meanings:
        if resembled(word, meaning, phonics):
            raise Refusal("gibberers.resembles", secret=secret, word=word, meaning=meaning)


def invent(state: AnyPhase, meanings: Sequence[str], phonics: Phonics, chance: random.Random) -> Word:
    taken = [term.word for term in state.terms]
    while True:
        word = phonics.invent_memorable(chance, taken, short=len(taken) < SHORT_WORDS)
        try:
            check_word(state, word, meanings, phonics, secret=False)
        except Refusal:
            continue
        return word


def telling_meaning(state: Gibberers[Next], spelling: str, meaning: str) -> Gibberers[Next]:
    """Of a Support Word."""
    dictionary = tuple(
        replace(term, meanings=(meaning,), picture=state.picture_for(meaning))
        if term.word.spelling == spelling
        else term
        for term in state.dictionary
    )
    mysteries = {other: kept for other, kept in state.mysteries.items() if other != spelling}
    return familiarity.hearing(replace(state, dictionary=dictionary, mysteries=mysteries), spelling)
