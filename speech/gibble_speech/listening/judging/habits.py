"""Learns how a table says its words. Only phones are kept, never audio."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from gibble_speech.listening.recognizing.accents import loosely, word_patterns
from gibble_speech.listening.recognizing.graph import Pattern, Slot
from gibble_speech.listening.results import Hearing, Saying, Vocabulary
from gibble_speech.sounds import Pronounced, aligned, phones_of, sound_distance

KEPT_A_WORD = 3
# What is known of accents at large counts as this many of the table's own examples.
PRIOR_EXAMPLES = 3.0
# How a phone was said in the same word tells this many times more than how it was said in another.
SAME_WORD = 2
# Further than this from a word, it was some other word, whatever a player says.
FURTHEST = 0.6


def taught(hearing: Hearing, said: Sequence[str], vocabulary: Vocabulary) -> list[Saying]:
    """Shares an utterance's phones out among the words that it really held, and gives the misheard ones'."""
    spelt = {word.spelling: word for word in vocabulary.words}
    words = [spelt[text] for text in said if text in spelt]
    heard = iter(aligned([phone for word in words for phone in phones_of(word.sounds)], hearing.phones))
    sayings = [Saying(word, sum(islice(heard, len(phones_of(word.sounds))), ()), True) for word in words]
    return [one for one in sayings if 0 < sound_distance(one.word.sounds, " ".join(one.phones)) <= FURTHEST]


def with_sayings(known: Sequence[Saying], new: Sequence[Saying]) -> tuple[Saying, ...]:
    """A word keeps the first few sayings that were overheard, and the last few that were taught."""
    kept = list(known)
    for saying in new:
        same = [one for one in kept if (one.word, one.taught) == (saying.word, saying.taught)]
        if saying.taught and saying not in same:
            kept = [one for one in kept if len(same) < KEPT_A_WORD or one != same[0]] + [saying]
        elif not saying.taught and len(same) < KEPT_A_WORD:
            kept.append(saying)
    return tuple(kept)


def is_known(word: Pronounced, sayings: Sequence[Saying]) -> bool:
    return sum(one.word == word and not one.taught for one in sayings) >= KEPT_A_WORD


def learnt_patterns(words: Sequence[Pronounced], sayings: Sequence[Saying]) -> Iterator[list[Pattern]]:
    """Each word's patterns, leaning to how the table has said that word, and its phones in any word."""
    anywhere: defaultdict[str, Counter[str]] = defaultdict(Counter)
    in_word: defaultdict[tuple[Pronounced, str], Counter[str]] = defaultdict(Counter)
    for saying in (one for one in sayings if not one.taught):
        meant = phones_of(saying.word.sounds)
        for phone, heard in zip(meant, aligned(meant, saying.phones), strict=True):
            if len(heard) == 1:
                anywhere[phone][heard[0]] += 1
                in_word[saying.word, phone][heard[0]] += SAME_WORD
    # Teaching one word to sound just like another would only lose both.
    taken = {phones_of(word.sounds) for word in words}
    for word in words:
        usual, *others = word_patterns(word)
        meant = tuple(next(iter(slot)) for slot in usual)
        leaning = [
            _leaning(slot, anywhere[phone] + in_word[word, phone])
            for phone, slot in zip(meant, usual, strict=True)
        ]
        ways = (one.phones for one in sayings if one.taught and one.word == word)
        yield [leaning, *others, *(loosely(phones) for phones in ways if phones not in taken)]


def _leaning(slot: Slot, heard: Counter[str]) -> Slot:
    odds = {phone: PRIOR_EXAMPLES * math.exp(-cost) + heard[phone] for phone, cost in slot.items()}
    # No way of saying it gets much dearer than it was, since the next speaker may not be like the last.
    return {phone: min(math.log(max(odds.values()) / odds[phone]), slot[phone] + 1) for phone in slot}
