"""Measures how much the ears' opinions speak for English, and for each word of a caption."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log, log1p

from rapidfuzz.distance import Levenshtein

from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.listening.recognizing.readings import NOISE, Reading, Span
from gibble_speech.listening.recognizing.vocabulary import english_in

# Vosk scores a second of a pause at about the first, and one of a voice that it knows well at the last.
PAUSE_SCORE, WORST_CLARITY, USUAL_CLARITY, BEST_CLARITY = 64.0, 45.0, 80.0, 110.0
# Past these a measure says no more, and must not outweigh the others.
MOST_LEAD, MOST_WORD_SECONDS, MOST_SPEECH_SECONDS, MOST_PHONES = 30.0, 0.4, 4.0, 40

# A measure that is left out counts as 0.
Evidence = dict[str, float]


@dataclass(frozen=True)
class Opinion:
    """One ear's hearing of an utterance: its best reading, and its best without English."""

    best: Reading
    allowed: Reading
    # How much audio both were scored on.
    seconds: float

    @property
    def lead(self) -> float:
        return min(max(self.best.score - self.allowed.score, 0), MOST_LEAD)


@dataclass(frozen=True)
class Opinions:
    # The best reading without English, by all the ears that there are.
    caption: Reading
    first: Opinion | None
    second: Opinion | None = None
    # The second ear's likeliest phones, and its best reading if only Vosk's English is on offer.
    phones: tuple[Span, ...] = ()
    checked: Reading | None = None

    @property
    def by_ear(self) -> dict[str, Opinion]:
        return {name: one for name, one in (("vosk", self.first), ("ear", self.second)) if one}

    @property
    def suspicious(self) -> Reading | None:
        """The likeliest reading with English, if an ear's best has any. Vosk names words better."""
        return next((one.best for one in self.by_ear.values() if english_in(one.best)), None)


def of_english(opinions: Opinions, lexicon: Lexicon) -> Evidence:
    first, second, checked = opinions.first, opinions.second, opinions.checked
    evidence = {
        f"{ear}_{name}": value
        for ear, opinion in opinions.by_ear.items()
        for name, value in _of_one_ear(opinion, lexicon).items()
    }
    if first:
        evidence |= _of_the_voice(first)
    if second:
        evidence |= _of_the_fit(second, min(len(opinions.phones), MOST_PHONES))
    if first and second and checked:
        evidence |= _of_both_ears(first, second, checked, lexicon)
    return evidence


def of_a_word(word: Span, length: int, opinions: Opinions) -> Evidence:
    """That a word of the caption, of so many phones, was really said."""
    evidence = {"length": log(length), "pace": abs(log(word.seconds / length / 0.1))}
    for ear, opinion in opinions.by_ear.items():
        english = _shared(word, english_in(opinion.best)) / word.seconds
        same = _shared(word, [span for span in opinion.best.spans if span.label == word.label]) / word.seconds
        evidence |= {
            f"{ear}_agrees": same,
            f"{ear}_english": english,
            f"{ear}_lead": english * log1p(opinion.lead),
        }
    if opinions.second:
        evidence |= {"misfit": log1p(word.misfit / length), "phones": log1p(len(opinions.phones))}
    return evidence


def _of_one_ear(opinion: Opinion, lexicon: Lexicon) -> Evidence:
    if not (english := english_in(opinion.best)):
        return {}
    longest, undisputed = max(english, key=lambda span: span.seconds), len(opinion.best.labels) - len(english)
    seconds, words = sum(span.seconds for span in english), _spoken(opinion.allowed)
    return {
        "english": 1,
        "lead": opinion.lead,
        "lead_a_word": log1p(opinion.lead / len(english)),
        "only_english": not undisputed,
        "longest_word": log(longest.seconds),
        "rarity": lexicon.rarity(longest.label),
        # To hide a slip, the allowed reading has to call speech silence, or bend its words.
        "unexplained": min(seconds - sum(_shared(word, english) for word in words), MOST_WORD_SECONDS),
    }


def _of_the_voice(opinion: Opinion) -> Evidence:
    if not english_in(opinion.best):
        return {}
    spoken = sum(span.seconds for span in opinion.best.spans)
    clarity = (opinion.best.score - PAUSE_SCORE * (opinion.seconds - spoken)) / spoken
    return {
        # With a strong accent or an echo, Vosk hears English that nobody said.
        "clarity": min(max(clarity, WORST_CLARITY), BEST_CLARITY) - USUAL_CLARITY,
        # Each second of talk is one more chance to mishear.
        "speech": log(min(spoken, MOST_SPEECH_SECONDS)),
    }


def _of_the_fit(opinion: Opinion, phones: int) -> Evidence:
    allowed, best = ([span.misfit for span in reading.spans] for reading in (opinion.allowed, opinion.best))
    return {
        "phones": log1p(phones),
        "allowed_misfit": log1p(sum(allowed) / (phones + 3)),
        "worst_misfit": log1p(max(allowed, default=0)),
        "best_misfit": log1p(sum(best) / (phones + 3)),
        "english_misfit": log1p(min((span.misfit for span in english_in(opinion.best)), default=0)),
    }


def _of_both_ears(first: Opinion, second: Opinion, checked: Reading, lexicon: Lexicon) -> Evidence:
    ones, others, confirmed = map(english_in, (first.best, second.best, checked))
    same = {span.label for span in ones} & {span.label for span in others}
    return {
        "same_english": log1p(sum(len(lexicon.pronunciations(text)[0]) for text in same)),
        "same_place": min(sum(_shared(span, others) for span in ones), MOST_WORD_SECONDS),
        "confirmed": bool(confirmed),
        "confirmed_lead": log1p(max(checked.score - second.allowed.score, 0)),
        "confirmed_misfit": log1p(min((span.misfit for span in confirmed), default=0)),
        # Words that were never said are seldom the same for two ears.
        "other_words": log1p(Levenshtein.distance(first.allowed.labels, second.allowed.labels)),
    }


def _spoken(reading: Reading) -> list[Span]:
    return [span for span in reading.spans if span.label != NOISE]


def _shared(span: Span, others: Sequence[Span]) -> float:
    return sum(map(span.shared, others))
