"""The graph in which allowed speech competes with English.

Costs are natural logarithms of odds.
"""

import math
from collections.abc import Iterator

from gibble_speech.listening.decoder import Search
from gibble_speech.listening.graph import Graph
from gibble_speech.listening.lexicon import Lexicon, Phones
from gibble_speech.listening.noises import GRUNTS, NOISE, add_noises
from gibble_speech.listening.results import Vocabulary
from gibble_speech.listening.vocabulary import with_vocabulary

SEARCH = Search(beam=10, lattice_beam=4, max_active=800, readings=30)
ENGLISH_WORDS = 10_000
ENGLISH_COST = 4.5
# A slip is as likely to be "camel" as "the", so frequency counts for less than in a transcript.
FREQUENCY_WEIGHT = 0.4
# By number of phones: a very short word fits any stray syllable.
SHORT_WORD_COSTS = {1: 3.0, 2: 1.5}
SMALLEST_DICTIONARY = 20


def english_graph(lexicon: Lexicon) -> Graph:
    """The part of the referee's graph that no vocabulary changes."""

    def entries() -> Iterator[tuple[str, Phones, float]]:
        for text, phones, rarity in lexicon.commonest(ENGLISH_WORDS):
            cost = ENGLISH_COST + FREQUENCY_WEIGHT * rarity + SHORT_WORD_COSTS.get(len(phones), 0)
            yield NOISE if text in GRUNTS else text, phones, cost

    graph = Graph(lexicon.transitions)
    add_noises(graph)
    graph.add_tree(entries())
    return graph


def referee_graph(english: Graph, lexicon: Lexicon, vocabulary: Vocabulary) -> Graph:
    cost = math.log(max(len(vocabulary.words) + len(vocabulary.phrases), SMALLEST_DICTIONARY))
    # In a large dictionary a word must still cost less than the English word that sounds the same.
    return with_vocabulary(english, lexicon, vocabulary, min(cost, ENGLISH_COST + 1))
