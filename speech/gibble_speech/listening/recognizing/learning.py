"""Learns the sounds of a word that nobody has heard before."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import soxr

from gibble_speech.audio import RATE, to_pcm, to_samples
from gibble_speech.errors import SpeechError
from gibble_speech.listening.capturing.cleaning import clean
from gibble_speech.listening.recognizing.decoder import Reading, Search
from gibble_speech.listening.recognizing.graph import Graph
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.listening.recognizing.noises import NOISE
from gibble_speech.sounds import VOWELS, Pronounced, sound_edits, spelling_of, stressed

SEARCH = Search(beam=12, lattice_beam=4, max_active=3000, readings=10, aligned="")
# Invented words follow English habits only loosely.
HABIT_WEIGHT = 0.6
WORD_COST = 4.0
NOISE_COST = 10.0
MOST_SYLLABLES = 7
COMPARED = 15
GUESSES = 4
SPEEDS = (0.92, 0.86, 0.8)


def sounds_graph(lexicon: Lexicon) -> Graph:
    """Any run of phones, the likelier the more often the lexicon has its triples."""
    triples = lexicon.phone_triples()
    pairs = triples.sum(axis=0) + 1
    after_one = pairs / pairs.sum(axis=1, keepdims=True)
    after_two = (triples + 50 * after_one) / (triples.sum(axis=2, keepdims=True) + 50)
    graph = Graph(lexicon.transitions)
    graph.add_noise(NOISE, NOISE_COST)
    graph.add_any_sounds((-HABIT_WEIGHT * np.log(after_two)).tolist(), WORD_COST)
    return graph


def slowed(audio: bytes, speeds: Sequence[float]) -> list[bytes]:
    """The utterance at several speeds. Slower, each phone gets more frames in which to show itself."""
    samples = to_samples(audio)
    return [clean(to_pcm(soxr.resample(samples, RATE, RATE / speed)))[0] for speed in speeds]


def _without_false_r(phones: tuple[str, ...]) -> tuple[str, ...]:
    """English has few words that end in a long "ah", so the model hears an r after one."""
    several_syllables = sum(phone in VOWELS for phone in phones) > 1
    return phones[:-1] if several_syllables and phones[-2:] == ("AA", "R") else phones


def learnt(opinions: Sequence[Sequence[Reading]]) -> list[Pronounced]:
    """First the reading that differs least from all the others, weighed by their likelihood."""
    weights: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for readings in opinions:
        odds = [math.exp(reading.score - readings[0].score) for reading in readings]
        for reading, share in zip(readings, odds, strict=True):
            weights[_without_false_r(reading.labels)] += share / sum(odds)
    sayable = [phones for phones in weights if VOWELS.intersection(phones)]
    if sum(weights[phones] for phones in sayable) <= len(opinions) / 3:
        raise SpeechError("No word was heard.")
    if sum(phone in VOWELS for phone in sayable[0]) > MOST_SYLLABLES:
        raise SpeechError("That was too long for one word.")
    sayable.sort(key=lambda phones: -weights[phones])
    ranked = sorted(
        sayable[:COMPARED],
        key=lambda phones: sum(weights[other] * sound_edits(phones, other) for other in sayable[:COMPARED]),
    )
    return [Pronounced(spelling_of(stressed(phones)), stressed(phones)) for phones in ranked[:GUESSES]]
