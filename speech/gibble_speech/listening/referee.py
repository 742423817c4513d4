"""Tells allowed speech from English, by letting the two compete in one graph.

Costs and margins are natural logarithms of odds.
"""

import math
from collections.abc import Iterator, Sequence

from gibble_speech.listening.decoder import Reading, Search
from gibble_speech.listening.graph import Graph
from gibble_speech.listening.lexicon import Lexicon, Phones
from gibble_speech.listening.noises import GRUNTS, NOISE, add_noises
from gibble_speech.listening.results import Hearing, Vocabulary
from gibble_speech.listening.vocabulary import english_count, heard_in, with_vocabulary

SEARCH = Search(beam=10, lattice_beam=4, max_active=800, readings=30)
ENGLISH_WORDS = 10_000
ENGLISH_COST = 4.5
# A slip is as likely to be "camel" as "the", so frequency counts for less than in a transcript.
FREQUENCY_WEIGHT = 0.4
# By number of phones: a very short word fits any stray syllable.
SHORT_WORD_COSTS = {1: 3.0, 2: 1.5}
SMALLEST_DICTIONARY = 20

# How far English must lead the best allowed reading. Each allowed word is one more chance to mishear,
# and English in several narrow pieces is more often an invented word cut up than a sentence.
MARGIN_A_WORD = 0.4
MARGIN_FOR_PIECES = 1.5
WIDEST_MARGIN = 3.5
CLOSE_VERDICT = 1.5
CLOSE_WORDS = 0.7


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


def judge(readings: Sequence[Reading], vocabulary: Vocabulary, offset: float) -> Hearing:
    """An unsure hearing holds the best allowed reading: the speaker has the benefit of the doubt."""
    if not readings or not readings[0].labels:
        return Hearing("silence")
    if not english_count(readings[0]):
        return Hearing("legal", heard_in(readings[0], vocabulary, offset))
    if _case_for_english(readings) > 0:
        return Hearing("english", heard_in(readings[0], vocabulary, offset))
    allowed = next(reading for reading in readings if not english_count(reading))
    return Hearing("unsure", heard_in(allowed, vocabulary, offset))


def is_close(readings: Sequence[Reading]) -> bool:
    """Whether a second hearing could well change the verdict or the words."""
    if not readings:
        return False
    best, case = readings[0], _case_for_english(readings)
    rivals = (r for r in readings if r.labels != best.labels and not english_count(r))
    return abs(case) < CLOSE_VERDICT or (case < 0 and any(best.score - r.score < CLOSE_WORDS for r in rivals))


def _case_for_english(readings: Sequence[Reading]) -> float:
    """By how much the best reading with English beats the best without, beyond the margin it needs."""
    english = next((reading for reading in readings if english_count(reading)), None)
    allowed = next((reading for reading in readings if not english_count(reading)), None)
    if english is None or allowed is None:
        return math.inf if english else -math.inf
    margin = MARGIN_A_WORD * (len(allowed.labels) or 3) + MARGIN_FOR_PIECES * (english_count(english) > 1)
    return english.score - allowed.score - min(margin, WIDEST_MARGIN)
