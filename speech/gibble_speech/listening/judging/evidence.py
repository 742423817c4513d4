"""Measures how much an opinion speaks for English. The verdict weighs these measures."""

from dataclasses import dataclass
from math import log, log1p

from gibble_speech.listening.recognizing.decoder import Reading, Span
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.listening.recognizing.noises import NOISE
from gibble_speech.listening.recognizing.vocabulary import is_english

# The model scores a second of a pause at about the first, and one of a voice that it knows well at the last.
PAUSE_SCORE, WORST_CLARITY, BEST_CLARITY = 64.0, 45.0, 110.0
# Past these a measure says no more, and must not outweigh the others.
MOST_LEAD, MOST_UNEXPLAINED_SECONDS, MOST_SPEECH_SECONDS = 30.0, 0.4, 4.0

Evidence = dict[str, float]


@dataclass(frozen=True)
class Opinion:
    """One hearing of an utterance: its best reading, and its best without English."""

    best: Reading
    allowed: Reading
    # How much audio both were scored on, and when in the utterance that began.
    seconds: float
    offset: float = 0.0


def evidence_in(opinion: Opinion, lexicon: Lexicon) -> Evidence | None:
    """None if the best reading has no English."""
    best, allowed = opinion.best, opinion.allowed
    english = [span for span in best.spans if is_english(span.label)]
    if not english:
        return None
    lead = min(max(best.score - allowed.score, 0), MOST_LEAD)
    seconds, spoken = sum(map(_length, english)), sum(map(_length, best.spans))
    longest, undisputed = max(english, key=_length), len(best.labels) - len(english)
    words = [span for span in allowed.spans if span.label != NOISE]
    # The phones that the allowed reading has in the place of the English.
    rivals = [one for word in words for one in word.phones if _shared(one, english) > _length(one) / 2]
    clarity = (best.score - PAUSE_SCORE * (opinion.seconds - spoken)) / spoken
    return {
        "lead": lead,
        "lead_a_word": log1p(lead / len(english)),
        # With a strong accent or an echo, the model hears English that nobody said.
        "clarity": min(max(clarity, WORST_CLARITY), BEST_CLARITY),
        # Each second of talk is one more chance to mishear.
        "speech": log(min(spoken, MOST_SPEECH_SECONDS)),
        "only_english": not undisputed,
        "longest_word": log(_length(longest)),
        "rarity": lexicon.rarity(longest.label),
        "pace": log(seconds / sum(len(lexicon.pronunciations(span.label)[0]) for span in english)),
        # To hide a slip, the allowed reading has to call speech silence, add words, or bend their phones.
        "unexplained": min(seconds - sum(_shared(word, english) for word in words), MOST_UNEXPLAINED_SECONDS),
        "extra_words": len(words) - undisputed,
        "stretched_phone": log(max(map(_length, rivals), default=MOST_UNEXPLAINED_SECONDS)),
    }


def _length(span: Span) -> float:
    return max(span.end - span.start, 0.01)


def _shared(span: Span, others: list[Span]) -> float:
    return sum(max(0.0, min(span.end, other.end) - max(span.start, other.start)) for other in others)
