"""Learns the sounds of a word that nobody has heard before."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np

from gibble_speech.listening.recognizing.ears import Ears
from gibble_speech.listening.recognizing.graph import Compiled, Graph, Transitions
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.listening.recognizing.readings import NOISE, Reading, Search
from gibble_speech.listening.recognizing.sound import Sound
from gibble_speech.sounds import VOWELS, Pronounced, sound_edits, spelling_of, stressed

SEARCH = Search(beam=12, lattice_beam=4, max_active=3000, readings=10, timed=False)
EAR_SEARCH = Search(beam=12, lattice_beam=4, max_active=200, readings=10)
# Invented words follow English habits only loosely.
HABIT_WEIGHT, EAR_HABIT_WEIGHT = 0.6, 0.2
WORD_COST = 4.0
NOISE_COST = 10.0
MOST_SYLLABLES = 7
COMPARED = 15
GUESSES = 4


class NewWords:
    def __init__(self, ears: Ears) -> None:
        graph = partial(_graph, ears.lexicon)
        self._decoders = [ears.by_first(partial(graph, HABIT_WEIGHT), SEARCH)] if ears.first else []
        if ears.second:
            self._decoders.append(ears.by_second(partial(graph, EAR_HABIT_WEIGHT), EAR_SEARCH))

    def guesses(self, sound: Sound) -> list[Pronounced]:
        return _agreed([decode(sound) for decode in self._decoders])


def _graph(lexicon: Lexicon, weight: float, transitions: Transitions) -> Compiled:
    """Any run of phones, the likelier the more often the lexicon has its triples."""
    triples = lexicon.phone_triples()
    pairs = triples.sum(axis=0) + 1
    after_one = pairs / pairs.sum(axis=1, keepdims=True)
    after_two = (triples + 50 * after_one) / (triples.sum(axis=2, keepdims=True) + 50)
    graph = Graph(transitions)
    graph.add_noise(NOISE, NOISE_COST)
    graph.add_any_sounds((-weight * np.log(after_two)).tolist(), WORD_COST)
    return graph.compile()


def _without_false_r(phones: tuple[str, ...]) -> tuple[str, ...]:
    """English has few words that end in a long "ah", so the model hears an r after one."""
    several_syllables = sum(phone in VOWELS for phone in phones) > 1
    return phones[:-1] if several_syllables and phones[-2:] == ("AA", "R") else phones


def _agreed(opinions: Sequence[Sequence[Reading]]) -> list[Pronounced]:
    """First the reading that differs least from all the others, weighed by their likelihood."""
    weights: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for readings in opinions:
        odds = [math.exp(reading.score - readings[0].score) for reading in readings]
        for reading, share in zip(readings, odds, strict=True):
            weights[_without_false_r(reading.labels)] += share / sum(odds)
    sayable = [phones for phones in weights if VOWELS.intersection(phones)]
    if sum(weights[phones] for phones in sayable) <= len(opinions) / 3:
        return []
    sayable.sort(key=lambda phones: -weights[phones])
    if sum(phone in VOWELS for phone in sayable[0]) > MOST_SYLLABLES:
        return []
    ranked = sorted(
        sayable[:COMPARED],
        key=lambda phones: sum(weights[other] * sound_edits(phones, other) for other in sayable[:COMPARED]),
    )
    return [Pronounced(spelling_of(stressed(phones)), stressed(phones)) for phones in ranked[:GUESSES]]
