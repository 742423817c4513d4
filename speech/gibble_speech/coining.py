"""Inventing words that are easy to tell apart, and warning of those that are not."""

import random
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from gibble_speech.sounds import PHONES, Pronounced, phones_of, sound_edits, word

# Distances in whole phones: one voicing or one neighbouring vowel is about 0.4.
CONFUSED_WITH_WORD = 0.75
CONFUSED_WITH_ENGLISH = 0.45
CLEAR_OF_WORDS = 2.0
CLEAR_OF_ENGLISH = 1.2

# No z, w, sp or ksh, and no r in the last syllable: the listener mishears the system voice's.
_FIRST_ONSETS = "b d f g j k l m n p r s t v y sh ch br dr fl gl gr kr pl tr"
_ONSETS = "b d f g j k l m n p r s t v sh ch"
_MIDDLES = "nch nsh nt nk mp sk st lk lsh lch"
_RUDE = re.compile(
    r"f[aou]k|fag|sh[ie]t|k[ou]k|kun|kum|d[ie]k|p[ie]s|pus|p[ie]n[aiu]s|tit|n[ie]g|na[zt]i|rap[ei]|se[kx]|slut"
    r"|bich|wank|vag|vaj|dild|homo|gai|jap|paki|kik|gu+k|chink|dago|put[ao]|kaka|kul[ou]|bub|pube|poro?n|jiz"
    r"|anus|anal|mofo|pedo|lesb|lez|tran|tard|pupu|pipi|mong|bon[ae]r|nip|semen|krap|dam[no]|jih|nud|j[u]d"
)
_TRIES, _DRAFTS = 40, 12


@dataclass(frozen=True)
class English:
    """The commonest English words, commonest first, with their sounds."""

    words: tuple[Pronounced, ...]
    # The ways to say each of many more.
    pronunciations: Mapping[str, Sequence[str]] = field(default_factory=dict, compare=False)

    @cached_property
    def _codes(self) -> list[str]:
        return [_code(entry.sounds) for entry in self.words]


def invent(rng: random.Random, taken: Sequence[Pronounced], english: English | None = None) -> Pronounced:
    """A word of two or three syllables, far in sound from those taken and from common English."""

    def spelling(tries: int) -> str:
        short = tries < _TRIES // 5 and rng.random() < 0.3
        return _spelling(rng, _FIRST_ONSETS.split(), short)

    return _clearest(spelling, taken, english)


def invent_memorable(
    rng: random.Random, taken: Sequence[Pronounced], english: English | None = None, *, short: bool
) -> Pronounced:
    """The same, but with a rare first sound and a tune of its own. A short one has two syllables."""
    begun = Counter(phones_of(entry.sounds)[0] for entry in taken)
    fewest = min(begun[_first_phone(onset)] for onset in _ONSETS.split())
    onsets = _ONSETS if short else _FIRST_ONSETS
    rarest = [onset for onset in onsets.split() if begun[_first_phone(onset)] <= fewest]
    tunes, endings = {_tune(entry.spelling) for entry in taken}, {entry.spelling[-2:] for entry in taken}

    def faults(spelling: str) -> int:
        twists_the_tongue = len(re.findall("[lr]", spelling)) > 1
        return twists_the_tongue + (_tune(spelling) in tunes) + (spelling[-2:] in endings)

    def spelling(tries: int) -> str:
        # Being told apart by the listener matters more than being short.
        drafts = (_spelling(rng, rarest, short and tries < _TRIES * 3 // 4) for _ in range(_DRAFTS))
        return min(drafts, key=faults)

    return _clearest(spelling, taken, english)


def _tune(spelling: str) -> str:
    return re.sub("[^aeiou]", "", spelling)


@cache
def _first_phone(onset: str) -> str:
    return phones_of(word(f"{onset}ana").sounds)[0]


def _clearest(
    propose: Callable[[int], str], taken: Sequence[Pronounced], english: English | None
) -> Pronounced:
    codes = [_code(entry.sounds) for entry in taken]
    tried: list[tuple[float, Pronounced]] = []
    while len(tried) < _TRIES:
        spelling = propose(len(tried))
        if _RUDE.search(spelling):
            continue
        new = word(spelling)
        room = _nearest(new, taken, codes)[0] / CLEAR_OF_WORDS
        if english:
            room = min(room, _nearest(new, english.words, english._codes)[0] / CLEAR_OF_ENGLISH)
        if room >= 1:
            return new
        tried.append((room, new))
    return max(tried, key=lambda attempt: attempt[0])[1]


def confused_with(
    word: Pronounced, taken: Sequence[Pronounced], english: English | None = None
) -> str | None:
    """The dictionary word, or else the common English word, that a listener could take this one for."""
    distance, other = _nearest(word, taken, [_code(entry.sounds) for entry in taken])
    if distance <= CONFUSED_WITH_WORD:
        return other
    if english:
        distance, other = _nearest(word, english.words, english._codes)
        if distance <= CONFUSED_WITH_ENGLISH:
            return other
    return None


def _spelling(rng: random.Random, onsets: Sequence[str], short: bool) -> str:
    """Three open syllables, or two that are closed in the middle so that there is still enough to hear."""
    first, vowels, last = rng.choice(onsets), rng.choices("aeiou", k=2), rng.choice("aiou")
    if short:
        return first + vowels[0] + rng.choice(_MIDDLES.split()) + last
    second, third = rng.sample(_ONSETS.split(), 2)
    if third == "r":
        second, third = third, second
    return first + vowels[0] + second + vowels[1] + third + last


@lru_cache(maxsize=2048)
def _code(sounds: str) -> str:
    """A character a phone, so that RapidFuzz can shortlist."""
    return "".join(chr(65 + PHONES.index(phone)) for phone in phones_of(sounds))


def _nearest(new: Pronounced, others: Sequence[Pronounced], codes: list[str]) -> tuple[float, str | None]:
    shortlist = process.extract(_code(new.sounds), codes, scorer=Levenshtein.distance, limit=24)
    phones = phones_of(new.sounds)
    scored = [(sound_edits(phones, phones_of(others[i].sounds)), i) for _, _, i in shortlist]
    if not scored:
        return float("inf"), None
    distance, index = min(scored)
    return distance, others[index].spelling
