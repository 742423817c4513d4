"""Reads a vocabulary's words, its phrases and English out of the labels that a search gives back."""

from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.listening.recognizing.readings import NOISE, Reading, Span
from gibble_speech.listening.results import Heard, Vocabulary
from gibble_speech.sounds import Pronounced


def is_english(label: str) -> bool:
    return label != NOISE and ":" not in label


def english_in(reading: Reading) -> list[Span]:
    return [span for span in reading.spans if is_english(span.label)]


def word_of(label: str, vocabulary: Vocabulary) -> Pronounced | None:
    kind, _, index = label.partition(":")
    return vocabulary.words[int(index)] if index and kind == "word" else None


def heard_as(span: Span, vocabulary: Vocabulary, lexicon: Lexicon) -> Heard:
    start, end = (round(max(0.0, time), 2) for time in (span.start, span.end))
    if span.label == NOISE:
        return Heard("", "unknown", start, end)
    if is_english(span.label):
        ways = (Pronounced(span.label, " ".join(phones)) for phones in lexicon.pronunciations(span.label))
        return Heard(span.label, "english", start, end, tuple(ways))
    if word := word_of(span.label, vocabulary):
        return Heard(word.spelling, "word", start, end)
    return Heard(vocabulary.phrases[int(span.label.removeprefix("phrase:"))], "phrase", start, end)
