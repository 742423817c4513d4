"""Weighs the evidence into a verdict and a caption. `python3 run.py fit` fits the weights."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from gibble_speech.listening.judging.evidence import Evidence, Opinions, of_a_word, of_english
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.listening.recognizing.readings import NOISE, Span
from gibble_speech.listening.recognizing.vocabulary import english_in, heard_as, word_of
from gibble_speech.listening.results import Heard, Hearing, Vocabulary
from gibble_speech.sounds import phones_of

FITTED_FILE = Path(__file__).with_name("verdict.json")
BIAS = "bias"
# Cases are natural logarithms of odds. The first is for an utterance in which no ear hears English.
NO_CASE = -20.0
# A word with a weaker case than this is a gap: in a sentence that seems legal, and in a doubtful one.
LEAST_FOR_A_WORD, LEAST_IN_DOUBT = -2.5, -0.8
# With this many sayings, a word counts as learnt.
LEARNT = 2


def weighed(evidence: Evidence, weights: Mapping[str, float]) -> float:
    return weights[BIAS] + sum(weights[name] * value for name, value in evidence.items())


@dataclass(frozen=True)
class Scales:
    """For one set of ears."""

    for_english: Mapping[str, float]
    for_a_word: Mapping[str, float]
    # A case above the first is unsure, and one above the second is English.
    unsure: float
    english: float
    # Legal talk fits better once its words are learnt, so a weaker case will do.
    english_when_learnt: float

    def case(self, opinions: Opinions, lexicon: Lexicon) -> float:
        return weighed(of_english(opinions, lexicon), self.for_english) if opinions.suspicious else NO_CASE

    def threshold(self, vocabulary: Vocabulary) -> float:
        said = [saying.spelling for saying in vocabulary.sayings]
        learnt = sum(min(said.count(word.spelling), LEARNT) for word in vocabulary.words)
        share = learnt / LEARNT / max(len(vocabulary.words), 1)
        return self.english + share * (self.english_when_learnt - self.english)


def ears_of(opinions: Opinions) -> str:
    return " and ".join(opinions.by_ear)


@cache
def fitted() -> dict[str, Scales]:
    return {ears: Scales(**scales) for ears, scales in json.loads(FITTED_FILE.read_text()).items()}


def word_evidence(span: Span, opinions: Opinions, vocabulary: Vocabulary) -> Evidence | None:
    """None for a phrase or a noise."""
    word = word_of(span.label, vocabulary)
    return of_a_word(span, len(phones_of(word.sounds)), opinions) if word else None


def judge(opinions: Opinions, vocabulary: Vocabulary, lexicon: Lexicon) -> Hearing:
    scales, suspicious = fitted()[ears_of(opinions)], opinions.suspicious
    case = scales.case(opinions, lexicon)

    def heard(spans: Iterable[Span]) -> tuple[Heard, ...]:
        return tuple(heard_as(span, vocabulary, lexicon) for span in spans)

    def or_a_gap(span: Span) -> Span:
        evidence = word_evidence(span, opinions, vocabulary)
        least = LEAST_IN_DOUBT if case > scales.unsure else LEAST_FOR_A_WORD
        fits = not evidence or weighed(evidence, scales.for_a_word) > least
        return span if fits else replace(span, label=NOISE)

    spoken = [span for span in opinions.caption.spans if span.label != NOISE]
    allowed, caption = heard(spoken), heard(map(or_a_gap, spoken))
    phrases = [span for span in spoken if not word_of(span.label, vocabulary)]
    phones = tuple(phone.label for phone in opinions.phones if not any(map(phone.shared, phrases)))
    suspected = heard(english_in(suspicious)) if suspicious else ()
    if suspicious and case > scales.threshold(vocabulary):
        english = heard([span for span in suspicious.spans if span.label != NOISE])
        return Hearing("english", english, allowed, phones, suspected)
    if case > scales.unsure or caption != allowed:
        return Hearing("unsure", caption, allowed, phones, suspected)
    return Hearing("legal" if allowed else "silence", allowed, allowed, phones)
