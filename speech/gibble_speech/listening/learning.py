"""Learns the sounds of a word that nobody has heard before."""

import math
from collections.abc import Sequence

import numpy as np

from gibble_speech.errors import SpeechError
from gibble_speech.listening.decoder import Reading, Search
from gibble_speech.listening.graph import Graph
from gibble_speech.listening.lexicon import Lexicon
from gibble_speech.listening.noises import NOISE
from gibble_speech.sounds import VOWELS, Word, sound_edits, spelling_of, stressed

SEARCH = Search(beam=12, lattice_beam=4, max_active=3000, readings=16, aligned=False)
# Invented words follow English habits only loosely.
HABIT_WEIGHT = 0.6
WORD_COST = 4.0
NOISE_COST = 10.0
MOST_SYLLABLES = 7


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


def learnt(readings: Sequence[Reading]) -> Word:
    """The reading that differs least from all the others, weighed by their likelihood."""
    heard = [[span.label for span in reading.spans if span.label != NOISE] for reading in readings]
    if not heard or not VOWELS.intersection(heard[0]):
        raise SpeechError("No word was heard.")
    weights = [math.exp(reading.score - readings[0].score) for reading in readings]
    phones = min(
        (option for option in heard if VOWELS.intersection(option)),
        key=lambda option: sum(
            w * sound_edits(option, other) for other, w in zip(heard, weights, strict=True)
        ),
    )
    if sum(phone in VOWELS for phone in phones) > MOST_SYLLABLES:
        raise SpeechError("That was too long for one word.")
    sounds = stressed(phones)
    return Word(spelling_of(sounds), sounds)
