"""Tells allowed speech from English, by letting the two compete in one graph."""

import math
from collections.abc import Sequence

from gibble_speech.listening.accents import phrase_patterns, word_patterns
from gibble_speech.listening.decoder import Reading, Search, Span
from gibble_speech.listening.graph import Graph
from gibble_speech.listening.lexicon import Lexicon
from gibble_speech.listening.results import Heard, Hearing, Vocabulary

SEARCH = Search(beam=12, lattice_beam=4, max_active=2000, readings=12)
ENGLISH_WORDS = 6000
ENGLISH_PENALTY = 2.0
NOISE_COST = 3.0
MARGIN = 1.0
NOISE = "[noise]"
GRUNTS = frozenset(["ah", "aah", "ahh", "aw", "eh", "er", "ha", "hah", "haha", "heh", "hm", "hmm", "ho", "huh", "mm", "mmm", "oh", "ooh", "ow", "shh", "ugh", "uh", "um"])


def english_graph(lexicon: Lexicon) -> Graph:
    """The part of the referee's graph that no vocabulary changes."""
    graph = Graph(lexicon.transitions)
    graph.add_noise(NOISE, NOISE_COST)
    graph.add_tree(
        (NOISE if text in GRUNTS else text, phones, cost + ENGLISH_PENALTY)
        for text, phones, cost in lexicon.commonest(ENGLISH_WORDS)
    )
    return graph


def referee_graph(english: Graph, lexicon: Lexicon, vocabulary: Vocabulary) -> Graph:
    graph = english.copy()
    cost = math.log(max(len(vocabulary.words) + len(vocabulary.phrases), 20))
    for i, word in enumerate(vocabulary.words):
        graph.add(f"word:{i}", [word_patterns(word)], cost)
    for i, phrase in enumerate(vocabulary.phrases):
        graph.add(f"phrase:{i}", phrase_patterns(phrase, lexicon), cost)
    return graph


def judge(readings: Sequence[Reading], vocabulary: Vocabulary, offset: float) -> Hearing:
    def heard(span: Span) -> Heard:
        start, end = (round(max(0.0, time + offset), 2) for time in (span.start, span.end))
        kind, _, index = span.label.partition(":")
        if not index:
            return Heard(span.label, "english", start, end)
        if kind == "word":
            return Heard(vocabulary.words[int(index)].spelling, "word", start, end)
        return Heard(vocabulary.phrases[int(index)], "phrase", start, end)

    options = [(tuple(heard(s) for s in r.spans if s.label != NOISE), r.score) for r in readings]
    if not options or not options[0][0]:
        return Hearing("silence")
    best, score = options[0]
    allowed = next((o for o in options if all(item.kind != "english" for item in o[0])), None)
    if allowed is None or score - allowed[1] > MARGIN:
        return Hearing("english", best)
    return Hearing("legal" if allowed[0] is best else "unsure", allowed[0])
