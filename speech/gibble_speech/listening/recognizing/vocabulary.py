"""Puts a vocabulary into a graph, and reads its words out of what the decoder gives back."""

from gibble_speech.listening.judging.habits import learnt_patterns
from gibble_speech.listening.recognizing.accents import phrase_patterns
from gibble_speech.listening.recognizing.decoder import Reading, Span
from gibble_speech.listening.recognizing.graph import Graph
from gibble_speech.listening.recognizing.lexicon import Lexicon, Phones
from gibble_speech.listening.recognizing.noises import NOISE
from gibble_speech.listening.results import Heard, Saying, Vocabulary
from gibble_speech.sounds import Pronounced, phones_of


def with_vocabulary(others: Graph, lexicon: Lexicon, vocabulary: Vocabulary, cost: float) -> Graph:
    graph = others.copy()
    for i, patterns in enumerate(learnt_patterns(vocabulary.words, vocabulary.sayings or ())):
        graph.add(f"word:{i}", [patterns], cost)
    for i, phrase in enumerate(vocabulary.phrases):
        graph.add(f"phrase:{i}", phrase_patterns(phrase, lexicon), cost)
    return graph


def is_english(label: str) -> bool:
    return label != NOISE and ":" not in label


def english_count(reading: Reading) -> int:
    return sum(map(is_english, reading.labels))


def heard_in(reading: Reading, vocabulary: Vocabulary, offset: float) -> tuple[Heard, ...]:
    return tuple(_heard(span, vocabulary, offset) for span in reading.spans if span.label != NOISE)


def word_of(label: str, vocabulary: Vocabulary) -> Pronounced | None:
    kind, _, index = label.partition(":")
    return vocabulary.words[int(index)] if index and kind == "word" else None


def phones_in(reading: Reading, vocabulary: Vocabulary, lexicon: Lexicon) -> Phones:
    """As its invented and English words are meant to sound."""
    phones: Phones = ()
    for label in reading.labels:
        if word := word_of(label, vocabulary):
            phones += phones_of(word.sounds)
        elif is_english(label):
            phones += lexicon.pronunciations(label)[0]
    return phones


def sayings_in(reading: Reading, vocabulary: Vocabulary) -> tuple[Saying, ...]:
    return tuple(
        Saying(word, tuple(phone.label for phone in span.phones))
        for span in reading.spans
        if span.phones and (word := word_of(span.label, vocabulary))
    )


def _heard(span: Span, vocabulary: Vocabulary, offset: float) -> Heard:
    start, end = (round(max(0.0, time + offset), 2) for time in (span.start, span.end))
    if is_english(span.label):
        return Heard(span.label, "english", start, end)
    if word := word_of(span.label, vocabulary):
        return Heard(word.spelling, "word", start, end)
    return Heard(vocabulary.phrases[int(span.label.removeprefix("phrase:"))], "phrase", start, end)
