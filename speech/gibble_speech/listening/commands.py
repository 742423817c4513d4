"""Hears which of some expected phrases was said.

Unlike the referee, it leans towards the phrases, and leaves the choice among its readings to a caller
who knows which of them make sense. English is there only to soak up chatter.
"""

from collections.abc import Sequence

from gibble_speech.listening.decoder import Reading, Search
from gibble_speech.listening.graph import Graph
from gibble_speech.listening.lexicon import Lexicon
from gibble_speech.listening.noises import NOISE
from gibble_speech.listening.results import Candidate, Vocabulary
from gibble_speech.listening.vocabulary import heard_in, with_vocabulary

SEARCH = Search(beam=16, lattice_beam=7, max_active=3000, readings=30)
CHATTER_WORDS = 2000
CHATTER_PENALTY = 3.0
PHRASE_COST = 4.0
NOISE_COST = 5.0


def chatter_graph(lexicon: Lexicon) -> Graph:
    """The part of the graph that no vocabulary changes."""
    graph = Graph(lexicon.transitions)
    graph.add_noise(NOISE, NOISE_COST)
    common = lexicon.commonest(CHATTER_WORDS)
    graph.add_tree((text, phones, cost + CHATTER_PENALTY) for text, phones, cost in common)
    return graph


def commands_graph(chatter: Graph, lexicon: Lexicon, vocabulary: Vocabulary) -> Graph:
    return with_vocabulary(chatter, lexicon, vocabulary, PHRASE_COST)


def candidates(readings: Sequence[Reading], vocabulary: Vocabulary, offset: float) -> tuple[Candidate, ...]:
    return tuple(
        Candidate(heard_in(reading, vocabulary, offset), readings[0].score - reading.score)
        for reading in readings
    )
