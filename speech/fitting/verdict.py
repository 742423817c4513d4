"""Fits the referee's weights and thresholds, for both ears together and for each alone."""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from fitting import cases
from fitting.recordings import Case
from gibble_speech.audio import read_audio
from gibble_speech.listening import Hearing, Saying, Vocabulary
from gibble_speech.listening.judging.evidence import Evidence, Opinion, Opinions, of_english
from gibble_speech.listening.judging.first_opinion import FirstOpinion, english_graph
from gibble_speech.listening.judging.learning import sayings_in
from gibble_speech.listening.judging.second_opinion import SecondOpinion, english_loop
from gibble_speech.listening.judging.verdicts import BIAS, Scales, ears_of, word_evidence
from gibble_speech.listening.recognizing.ears import Ears
from gibble_speech.listening.recognizing.frames import Frames
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.listening.recognizing.vocabulary import word_of

SLIPS = ("slip", "word", "sentence")
# The shares of legal sentences, in a language that the fit has not seen, to call English, and to doubt.
FALSE_ALARMS, DOUBTED = 0.005, 0.06
# The inverse strength with which weights are held near 0.
PENALTY = 0.1
PLACES = ("near", "room", "party")


@dataclass(frozen=True)
class Recorded:
    case: Case
    first: Opinion
    frames: Frames


@dataclass(frozen=True)
class Judged:
    case: Case
    vocabulary: Vocabulary
    opinions: Opinions


Language = tuple[Vocabulary, list[Recorded]]


def recorded(ears: Ears) -> Iterator[Language]:
    english = english_graph(ears.lexicon)
    for vocabulary, composed in cases.composed():
        vosk, sounds = FirstOpinion(ears, english, vocabulary), []
        for case in composed:
            sound = ears.sound(read_audio(case["path"]))
            if sound.sounding and sound.frames:
                sounds.append(Recorded(case, vosk.of(sound, sound.sounding), sound.frames))
        yield vocabulary, sounds


def fit(languages: Sequence[Language], lexicon: Lexicon, file: Path) -> None:
    english, fitted = english_loop(lexicon), {}

    def judged(some: Sequence[Language], with_vosk: bool) -> list[Judged]:
        return [
            Judged(one.case, vocabulary, ear.beside(one.first if with_vosk else None, one.frames))
            for vocabulary, sounds in some
            for ear in [SecondOpinion(lexicon, english, vocabulary)]
            for one in sounds
        ]

    learnt = [half for language in languages for half in _learnt_halves(*language)]
    sets = [(judged(languages, with_vosk), judged(learnt, with_vosk)) for with_vosk in (True, False)]
    alone = [
        Judged(one.case, vocabulary, Opinions(one.first.allowed, one.first))
        for vocabulary, sounds in languages
        for one in sounds
    ]
    for untaught, taught in [*sets, (alone, alone)]:
        fitted[ears_of(untaught[0].opinions)] = asdict(_scales(untaught, taught, lexicon))
    file.write_text(json.dumps(fitted, indent=2) + "\n")


def _learnt_halves(vocabulary: Vocabulary, sounds: list[Recorded]) -> Iterator[Language]:
    """Each half of the legal sentences, with what the other half teaches, each from one place."""
    legal = [(zlib.crc32(one.case["said"].encode()), one) for one in sounds if one.case["kind"] == "legal"]
    for half in (0, 1):
        sayings: list[Saying] = []
        for number, one in legal:
            if number % 2 != half and one.case["place"] == PLACES[number % 3]:
                hearing = Hearing("legal", phones=tuple(phone.label for phone in one.frames.phones))
                sayings += sayings_in(hearing, one.case["said"].split(), vocabulary)
        yield (
            replace(vocabulary, sayings=tuple(sayings)),
            [one for number, one in legal if number % 2 == half],
        )


def _scales(untaught: list[Judged], taught: list[Judged], lexicon: Lexicon) -> Scales:
    """The thresholds come from each language's legal sentences, under a fit to the other languages."""
    suspects = [(one.case, of_english(one.opinions, lexicon)) for one in untaught if one.opinions.suspicious]

    def scales_from(is_used: Callable[[Case], bool]) -> Scales:
        rows = [(evidence, case["kind"] in SLIPS) for case, evidence in suspects if is_used(case)]
        return Scales(_weights(rows), {}, 0, 0, 0)

    names = {one.case["language"] for one in untaught}
    without = {name: scales_from(lambda case, name=name: case["language"] != name) for name in names}  # type: ignore[misc]

    def above(share: float, some: list[Judged]) -> float:
        legal = (one for one in some if one.case["kind"] == "legal")
        found = [without[one.case["language"]].case(one.opinions, lexicon) for one in legal]
        return round(float(np.quantile(found, 1 - share)), 2)

    return Scales(
        scales_from(lambda _: True).for_english,
        _weights([row for one in untaught for row in _words(one)]),
        above(DOUBTED, untaught),
        above(FALSE_ALARMS, untaught),
        above(FALSE_ALARMS, taught),
    )


def _words(one: Judged) -> Iterator[tuple[Evidence, bool]]:
    """Each word of a caption, and whether it was said. English sentences are caught, and never captioned."""
    spans = [
        (span, word) for span in one.opinions.caption.spans if (word := word_of(span.label, one.vocabulary))
    ]
    edits = Levenshtein.editops([word.spelling for _, word in spans], one.case["said"].split())
    wrong = {edit.src_pos for edit in edits if edit.tag != "insert"}
    for place, (span, _) in enumerate(spans if one.case["kind"] in ("legal", "slip", "noise") else ()):
        yield word_evidence(span, one.opinions, one.vocabulary) or {}, place not in wrong


def _weights(rows: Sequence[tuple[Evidence, bool]]) -> dict[str, float]:
    """Of a logistic regression."""
    evidence, truths = zip(*rows, strict=True)
    measures = (table := DictVectorizer(sparse=False)).fit_transform(evidence)
    mean, spread = measures.mean(axis=0), measures.std(axis=0) + 1e-9
    regression = LogisticRegression(C=PENALTY, max_iter=500).fit((measures - mean) / spread, truths)
    weights = regression.coef_[0] / spread
    bias = float(regression.intercept_[0] - weights @ mean)
    return {BIAS: round(bias, 4), **dict(zip(table.feature_names_, weights.round(4).tolist(), strict=True))}
