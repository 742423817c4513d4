"""Transcribes a short English answer, with an open vocabulary that leans towards some texts."""

import math
from collections.abc import Sequence

from gibble_speech.listening.recognizing.accents import phrase_patterns
from gibble_speech.listening.recognizing.decoder import Reading, Search
from gibble_speech.listening.recognizing.graph import Graph
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.listening.recognizing.noises import GRUNTS, NOISE
from gibble_speech.listening.results import Transcript

SEARCH = Search(beam=13, lattice_beam=6, max_active=3000, readings=30)
ENGLISH_WORDS = 50_000
ENGLISH_COST = 1.5
FREQUENCY_WEIGHT = 0.8
# As an answer, "the" and "to" are no likelier than any other common word, and one word is likelier than two.
LEAST_RARITY = 6.0
EXTRA_WORD_COST = 3.5
# More favour than this turns answers from outside the decks into ones from inside.
FAVOURED_COST = 0.3
# It is known that somebody spoke.
NOTHING_SAID_COST = 3.0
CLOSE = 2.0
NOISE_COST = 12.0
ALTERNATIVES = 4


def answers_graph(lexicon: Lexicon, favoured: Sequence[str]) -> Graph:
    graph = Graph(lexicon.transitions)
    graph.add_noise(NOISE, NOISE_COST)
    graph.add_tree(
        (
            NOISE if text in GRUNTS else text,
            phones,
            ENGLISH_COST + FREQUENCY_WEIGHT * max(rarity, LEAST_RARITY),
        )
        for text, phones, rarity in lexicon.commonest(ENGLISH_WORDS)
    )
    cost = math.log(max(len(favoured), 100)) + FAVOURED_COST
    for i, text in enumerate(favoured):
        graph.add(f"favoured:{i}", phrase_patterns(text, lexicon), cost)
    return graph


def is_close(readings: Sequence[Reading]) -> bool:
    ranked = _ranked(readings)
    return any(r.labels != ranked[0].labels and _worth(ranked[0]) - _worth(r) < CLOSE for r in ranked)


def transcript(readings: Sequence[Reading], favoured: Sequence[str]) -> Transcript:
    def text(label: str) -> str:
        index = label.partition(":")[2]
        return favoured[int(index)] if index else label

    texts = [" ".join(map(text, reading.labels)) for reading in _ranked(readings)]
    best, *others = dict.fromkeys(texts or [""])
    return Transcript(best, tuple(filter(None, others))[:ALTERNATIVES])


def _ranked(readings: Sequence[Reading]) -> list[Reading]:
    return sorted(readings, key=_worth, reverse=True)


def _worth(reading: Reading) -> float:
    words = len(reading.labels)
    return reading.score - (EXTRA_WORD_COST * (words - 1) if words else NOTHING_SAID_COST)
