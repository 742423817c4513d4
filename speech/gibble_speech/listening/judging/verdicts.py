"""Weighs the evidence of one or two opinions into a verdict. tests/speech/listening/fitting.py fits it."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from gibble_speech.listening.judging.evidence import Evidence, Opinion, evidence_in
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.listening.recognizing.vocabulary import english_count, heard_in, phones_in, sayings_in
from gibble_speech.listening.results import Hearing, Vocabulary

FITTED_FILE = Path(__file__).with_name("verdict.json")
# Cases are natural logarithms of odds. The first is for an opinion that has no English at all.
NO_CASE, CLOSE = -5.0, 2.5


@dataclass(frozen=True)
class Scales:
    weights: Mapping[str, float]
    bias: float
    # A case above the first is English, and one above the second is unsure.
    english: float
    unsure: float

    def case(self, evidence: Evidence | None) -> float:
        if evidence is None:
            return NO_CASE
        return max(NO_CASE, self.bias + sum(self.weights[name] * value for name, value in evidence.items()))

    def is_close(self, evidence: Evidence | None) -> bool:
        """Whether a second opinion could well change the verdict."""
        return evidence is not None and abs(self.case(evidence) - self.english) < CLOSE


FITTED = Scales(**json.loads(FITTED_FILE.read_text()))


def judge(
    offered: Iterable[Opinion], vocabulary: Vocabulary, lexicon: Lexicon, scales: Scales = FITTED
) -> Hearing:
    """Another opinion costs a decoding, so it is asked for only after a close call."""
    opinions, cases = [], []
    for opinion in offered:
        evidence = evidence_in(opinion, lexicon)
        opinions.append(opinion)
        cases.append(scales.case(evidence))
        if not scales.is_close(evidence):
            break
    if not opinions:
        return Hearing("silence")
    strongest, last = opinions[cases.index(max(cases))], opinions[-1]
    allowed = heard_in(last.allowed, vocabulary, last.offset)
    phones = phones_in(strongest.best, vocabulary, lexicon)
    if fmean(cases) > scales.english:
        return Hearing("english", heard_in(strongest.best, vocabulary, last.offset), allowed, phones)
    if fmean(cases) > scales.unsure:
        return Hearing("unsure", allowed, allowed, phones)
    clear = not english_count(strongest.best) and strongest.best.labels == last.allowed.labels
    sayings = sayings_in(last.allowed, vocabulary) if clear else ()
    return Hearing("legal" if allowed else "silence", allowed, allowed, phones, sayings)
