"""Learns how a table says its words. Only phones are kept, never audio."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from gibble_speech.listening.recognizing.accents import loosely, word_patterns
from gibble_speech.listening.recognizing.graph import Pattern, Slot
from gibble_speech.listening.results import Hearing, Saying, Vocabulary
from gibble_speech.sounds import Pronounced, aligned, phones_of, sound_distance

KEPT_A_WORD = 6
# Of `sound_distance`. Further than this from a word, it was some other word, whatever a player says.
FURTHEST = 0.5
# It was another word of the dictionary if that is this much nearer.
NEARER = 0.5
# Nearer than this to an English word, it was that word.
NEAR_ENGLISH = 0.2
# What is known of accents at large counts as this many of the table's own examples.
PRIOR_EXAMPLES = 2.0
# How a phone was said in another word tells this much less than how it was said in the same.
OTHER_WORD = 0.6
# No way of saying a phone gets dearer by more than this, since the next speaker may not be like the last.
MOST_DEARER = 1.0
# For saying a word in just the way that it was said before: once, and for each share of it that was unusual.
SAYING_COST, STRAYING_COST = 0.5, 2.0


def sayings_in(
    hearing: Hearing, said: Sequence[str], vocabulary: Vocabulary, *, disputed: bool = False
) -> list[Saying]:
    """Shares an utterance's phones out among the words that it held.

    Whoever `disputed` a verdict may be wrong, so nothing is learnt that sounds like the English in it.
    """
    spelt = {word.spelling: word for word in vocabulary.words}
    if not all(text in spelt for text in said):
        return []
    meant = [phones_of(spelt[text].sounds) for text in said]
    heard = iter(aligned(sum(meant, ()), hearing.phones))
    shares = [sum(islice(heard, len(phones)), ()) for phones in meant]
    suspects = [item.sounded for item in hearing.suspected if disputed]
    english = [way.sounds for ways in suspects for way in ways]
    english += [" ".join(way.sounds for ways in pair for way in ways[:1]) for pair in pairwise(suspects)]
    return [
        Saying(text, phones)
        for text, phones in zip(said, shares, strict=True)
        if _is_a_way_to_say(spelt[text], " ".join(phones), vocabulary.words, english)
    ]


def _is_a_way_to_say(word: Pronounced, heard: str, words: Sequence[Pronounced], english: list[str]) -> bool:
    """Not if it has swallowed a stray word. And teaching one word to sound like another would lose both."""
    own = sound_distance(word.sounds, heard)
    return (
        own <= FURTHEST
        and len(heard.split()) <= len(word.sounds.split()) + 1
        and all(sound_distance(way, heard) > max(own, NEAR_ENGLISH) for way in english)
        and not (own and any(sound_distance(other.sounds, heard) < NEARER * own for other in words))
    )


def latest(sayings: Sequence[Saying]) -> tuple[Saying, ...]:
    """Each word keeps only its last few, so that a bad one is soon forgotten."""
    counts, kept = Counter[str](), []
    for saying in reversed(sayings):
        counts[saying.spelling] += 1
        if counts[saying.spelling] <= KEPT_A_WORD:
            kept.append(saying)
    return tuple(reversed(kept))


def learnt_patterns(vocabulary: Vocabulary) -> Iterator[list[tuple[Pattern, float]]]:
    """Each word's patterns, with costs: its usual ones, leaning to the table's ways, and its sayings."""
    meant = {word.spelling: phones_of(word.sounds) for word in vocabulary.words}
    ways: defaultdict[str, dict[tuple[str, ...], float]] = defaultdict(dict)
    anywhere: defaultdict[str, Counter[str]] = defaultdict(Counter)
    in_word: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for saying in vocabulary.sayings:
        phones = meant.get(saying.spelling, ())
        # A later game may give the same spelling to other sounds.
        if (distance := sound_distance(" ".join(phones), " ".join(saying.phones))) <= FURTHEST:
            ways[saying.spelling][saying.phones] = SAYING_COST + STRAYING_COST * distance
            for phone, heard in zip(phones, aligned(phones, saying.phones), strict=True):
                anywhere[phone].update(heard[:1])
                # That a phone was left out says little about other words.
                in_word[saying.spelling, phone].update(heard[:1] or [""])
    for word in vocabulary.words:
        usual, *others = word_patterns(word)
        leaning = [
            _leaning(slot, in_word[word.spelling, next(iter(slot))], anywhere[next(iter(slot))])
            for slot in usual
        ]
        said = [(loosely(phones), cost) for phones, cost in ways[word.spelling].items()]
        yield [(leaning, 0.0), *((other, 0.0) for other in others), *said]


def _leaning(slot: Slot, here: Counter[str], anywhere: Counter[str]) -> Slot:
    if not (here or anywhere):
        return slot
    odds = {
        phone: PRIOR_EXAMPLES * math.exp(-slot.get(phone, math.inf))
        + here[phone]
        + OTHER_WORD * anywhere[phone]
        for phone in {**slot, **anywhere, **here}
    }
    most = max(odds.values())
    return {
        phone: min(math.log(most / odds[phone]), slot.get(phone, math.inf) + MOST_DEARER) for phone in odds
    }
