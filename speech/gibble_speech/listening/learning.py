"""Learns the sounds of a word that nobody has heard before."""

from collections.abc import Sequence

from gibble_speech.errors import SpeechError
from gibble_speech.listening.decoder import Reading, Search
from gibble_speech.listening.graph import Graph
from gibble_speech.listening.lexicon import Lexicon
from gibble_speech.listening.referee import NOISE
from gibble_speech.sounds import PHONES, VOWELS, Word, spelling_of, stressed

SEARCH = Search(beam=14, lattice_beam=4, max_active=3000, readings=8)


def sounds_graph(lexicon: Lexicon) -> Graph:
    graph = Graph(lexicon.transitions)
    graph.add_noise(NOISE, 8)
    syllables = [(c, v) for c in PHONES if c not in VOWELS for v in sorted(VOWELS)]
    graph.add_tree(("_".join(phones), phones, 5.0) for phones in [*syllables, *((p,) for p in PHONES)])
    return graph


def learnt(readings: Sequence[Reading]) -> Word:
    for reading in readings[:1]:
        phones = [p for span in reading.spans if span.label != NOISE for p in span.label.split("_")]
        if VOWELS.intersection(phones):
            return Word(spelling_of(stressed(phones)), stressed(phones))
    raise SpeechError("No word was heard.")
