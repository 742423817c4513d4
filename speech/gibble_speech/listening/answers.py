"""Transcribes a short English answer, with an open vocabulary that leans towards some texts."""

import math
from collections.abc import Sequence

from gibble_speech.listening.accents import phrase_patterns
from gibble_speech.listening.decoder import Reading, Search
from gibble_speech.listening.graph import Graph
from gibble_speech.listening.lexicon import Lexicon
from gibble_speech.listening.noises import GRUNTS, NOISE
from gibble_speech.listening.results import Transcript

SEARCH = Search(beam=14, lattice_beam=6, max_active=4000, readings=12)
ENGLISH_WORDS = 30000
ENGLISH_COST = 3.5
FREQUENCY_WEIGHT = 0.6
NOISE_COST = 12.0
ALTERNATIVES = 4


def answers_graph(lexicon: Lexicon, favoured: Sequence[str]) -> Graph:
    graph = Graph(lexicon.transitions)
    graph.add_noise(NOISE, NOISE_COST)
    graph.add_tree(
        (NOISE if text in GRUNTS else text, phones, FREQUENCY_WEIGHT * cost + ENGLISH_COST)
        for text, phones, cost in lexicon.commonest(ENGLISH_WORDS)
    )
    for i, text in enumerate(favoured):
        graph.add(f"favoured:{i}", phrase_patterns(text, lexicon), math.log(len(favoured)))
    return graph


def transcript(readings: Sequence[Reading], favoured: Sequence[str]) -> Transcript:
    def text(label: str) -> str:
        index = label.partition(":")[2]
        return favoured[int(index)] if index else label

    texts = [" ".join(text(span.label) for span in r.spans if span.label != NOISE) for r in readings]
    best, *others = dict.fromkeys(texts or [""])
    return Transcript(best, tuple(filter(None, others))[:ALTERNATIVES])
