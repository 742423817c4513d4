"""Puts a vocabulary into a graph, and reads its words out of what the decoder gives back."""

from gibble_speech.listening.accents import phrase_patterns, word_patterns
from gibble_speech.listening.decoder import Reading, Span
from gibble_speech.listening.graph import Graph
from gibble_speech.listening.lexicon import Lexicon
from gibble_speech.listening.noises import NOISE
from gibble_speech.listening.results import Heard, Vocabulary


def with_vocabulary(english: Graph, lexicon: Lexicon, vocabulary: Vocabulary, cost: float) -> Graph:
    graph = english.copy()
    for i, word in enumerate(vocabulary.words):
        graph.add(f"word:{i}", [word_patterns(word)], cost)
    for i, phrase in enumerate(vocabulary.phrases):
        graph.add(f"phrase:{i}", phrase_patterns(phrase, lexicon), cost)
    return graph


def is_english(label: str) -> bool:
    return label != NOISE and ":" not in label


def english_count(reading: Reading) -> int:
    return sum(map(is_english, reading.labels))


def heard_in(reading: Reading, vocabulary: Vocabulary, offset: float) -> tuple[Heard, ...]:
    return tuple(_heard(span, vocabulary, offset) for span in reading.spans if span.label != NOISE)


def _heard(span: Span, vocabulary: Vocabulary, offset: float) -> Heard:
    start, end = (round(max(0.0, time + offset), 2) for time in (span.start, span.end))
    kind, _, index = span.label.partition(":")
    if not index:
        return Heard(span.label, "english", start, end)
    if kind == "word":
        return Heard(vocabulary.words[int(index)].spelling, "word", start, end)
    return Heard(vocabulary.phrases[int(index)], "phrase", start, end)
