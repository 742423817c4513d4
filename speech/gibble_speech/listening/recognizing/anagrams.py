"""Picks the word that was said out of all that a handful of letters can spell."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import permutations

from gibble_speech.errors import SpeechError
from gibble_speech.listening.recognizing.ears import Ears
from gibble_speech.listening.recognizing.graph import Compiled, Graph, Transitions
from gibble_speech.listening.recognizing.readings import Reading, Search, pooled
from gibble_speech.listening.recognizing.sound import Sound
from gibble_speech.listening.results import Usage
from gibble_speech.sounds import Pronounced, phones_of, sounds_of

SEARCH = Search(beam=20, lattice_beam=8, max_active=2000, readings=12)
# Seven letters spell 13,692 words, and eight would spell eight times as many.
MOST_LETTERS = 7
# Enough that one word is heard, and not two short ones.
WORD_COST = 12.0
LETTER_COST = 0.7
CLUSTER_COST = 1.5
ODD_CLUSTER_COST = 5.0
OTHER_READING_COST = 3.0
CLUSTER = re.compile("(?=([aeiou]{2}|[^aeiou]{2}))")
# The pairs that English spelling is used to, save those of vowels that one letter can sound like.
USUAL_CLUSTER = re.compile("ai|au|oi|[bcfgps]l|[bcdfgkpt]r|s[ckmnptw]|[cst]h|[lmnr][^hjqwxy]|.s|ck")
# Nobody says these, so they have to be spelt out.
UNSAYABLE = re.compile(
    "^[^aeiouy]+$|[^aeiouy]{4}|[aeiou]{3}|^(?![bcfgps]l|[bcdfgkpt]r|s[ckmnptw]|[cstpw]h|[dkt]w)[^aeiouy]{2}"
    "|[^aeiouy][hjqvwr]$(?<![cst]h)|[bcdfgjkpqtvxz][bcdfgjklmnpqv]$(?<!ck)"
)
# Heard where nobody said them: the r that many accents drop, an l in the tail of a long o, rare spellings of
# common sounds, and a mere piece of a word.
DOUBTFUL = re.compile("(?:[aeiou]r|ol)(?![aeiouy])|c[eiy]|q|x|[aeiou][hw](?![aeiou])|^..$")
DOUBTFUL_COST = 3.0
# A last "a" is as often the vowel of "sofa" as that of "spa", after which the model is apt to hear an r.
LAST_A = (("AH",), ("AA", "R"))
OTHER_ENDING_COST = 1.0
# The place that was found for a word may take in a "please" or an "is", which must not be spelt into it.
NEIGHBOUR, NEIGHBOURS, NEIGHBOUR_REACH, NEIGHBOUR_COST = "[neighbour]", 150, 2, 5.0


def beside_unknown_words(usage: Usage) -> dict[str, float]:
    """The words that most often stand next to one, or make a sentence by themselves, with their costs."""
    blanks = {name for name, slot in usage.slots.items() if not slot.members}
    counts: defaultdict[str, float] = defaultdict(float)
    for text, weight in usage.sentences:
        words = text.split()
        for at in (at for at, word in enumerate(words) if word in blanks):
            for word in words[max(0, at - NEIGHBOUR_REACH) : at + NEIGHBOUR_REACH + 1]:
                counts[word] += weight
        if len(words) == 1:
            counts[text] += weight
    commonest = sorted(counts.keys() - usage.slots.keys(), key=lambda one: (-counts[one], one))[:NEIGHBOURS]
    total = sum(map(counts.__getitem__, commonest))
    return {word: NEIGHBOUR_COST + math.log(total / counts[word]) for word in commonest}


class Anagrams:
    def __init__(self, ears: Ears, letters: str, neighbours: Mapping[str, float]) -> None:
        words = _words(letters) + [
            (NEIGHBOUR, phones, cost)
            for text, cost in neighbours.items()
            for phones in ears.lexicon.pronunciations(text)
        ]

        def graph(transitions: Transitions) -> Compiled:
            built = Graph(transitions)
            built.add_tree(words)
            return built.compile()

        ways = [ears.by_first] * bool(ears.first) + [ears.by_second] * bool(ears.second)
        self._decoders = [way(graph, SEARCH) for way in ways]

    def guesses(self, sound: Sound) -> list[Pronounced]:
        readings = pooled([_lone_words(decode(sound)) for decode in self._decoders])
        return [Pronounced(text, sounds_of(text)) for reading in readings for text in reading.labels]


def _lone_words(readings: list[Reading]) -> list[Reading]:
    """A room's echo may pass for a second word."""
    readings = [
        replace(one, spans=tuple(span for span in one.spans if span.label != NEIGHBOUR)) for one in readings
    ]
    alone = [one for one in readings if len(one.spans) == 1] or [one for one in readings if one.spans]
    return [replace(one, spans=(max(one.spans, key=lambda span: span.seconds),)) for one in alone]


def _words(letters: str) -> list[tuple[str, tuple[str, ...], float]]:
    if not re.fullmatch(f"[a-z]{{2,{MOST_LETTERS}}}", letters):
        raise SpeechError(f"A word can be picked out of 2 to {MOST_LETTERS} small letters.")
    cheapest: dict[tuple[str, ...], tuple[float, str]] = {}
    for spelling, phones, cost in _readings(letters):
        cheapest[phones] = min(cheapest.get(phones, (cost, spelling)), (cost, spelling))
    words = [(spelling, phones, cost) for phones, (cost, spelling) in cheapest.items()]
    endings = [
        (spelling, (*phones[:-1], *ending), cost + OTHER_ENDING_COST)
        for spelling, phones, cost in words
        for ending in LAST_A
        if phones[-1] == "AA" and len(phones) > 3
    ]
    return words + endings


def _readings(letters: str) -> Iterator[tuple[str, tuple[str, ...], float]]:
    lengths = range(2, len(letters) + 1)
    for spelling in {"".join(chosen) for length in lengths for chosen in permutations(letters, length)}:
        if not UNSAYABLE.search(spelling):
            cost = WORD_COST + LETTER_COST * len(spelling) + DOUBTFUL_COST * len(DOUBTFUL.findall(spelling))
            for pair in CLUSTER.findall(spelling):
                cost += CLUSTER_COST if USUAL_CLUSTER.fullmatch(pair) else ODD_CLUSTER_COST
            yield spelling, phones_of(sounds_of(spelling)), cost
            yield spelling, phones_of(sounds_of(spelling, english=True)), cost + OTHER_READING_COST
