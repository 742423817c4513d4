"""Weighs the readings of an utterance into a verdict.

Leads and margins are natural logarithms of odds. docs/listening.md says what they were fitted on.
"""

from collections.abc import Sequence
from statistics import fmean

from gibble_speech.listening.decoder import Reading, Span, pooled
from gibble_speech.listening.noises import NOISE
from gibble_speech.listening.results import Hearing, Vocabulary
from gibble_speech.listening.vocabulary import english_count, heard_in, is_english

# The lead over a reading too unlikely to be listed.
UNLISTED_LEAD = 8.0
SENTENCE_WORDS = 3

# Each allowed word is one more chance to mishear, and English in several narrow pieces, or beside a noise,
# is often an invented word cut up.
MARGIN_A_WORD, MOST_WORDS = 0.9, 3
MARGIN_FOR_PIECES = 0.7
MARGIN_FOR_NOISE = 1.5
# The model scores a second of a voice that it knows well at about 95. Far below that, as with a strong
# accent, it hears English that nobody said.
CLEAR_SCORE, PAUSE_SCORE = 83.0, 64.0
MARGIN_A_POINT, MOST_POINTS = 0.38, 17.0
# An allowed reading that has to pass speech off as silence is likely to be hiding a slip.
LEAD_A_SECOND, MOST_SECONDS = 13.0, 0.3

CLOSE_VERDICT = 1.2
CLOSE_WORDS = 0.5


def judge(
    opinions: Sequence[Sequence[Reading]], seconds: float, vocabulary: Vocabulary, offset: float
) -> Hearing:
    """Each opinion is one decoding. An unsure hearing holds the best allowed reading, if there is one."""
    readings = pooled(opinions)
    if not readings:
        return Hearing("silence")
    english, allowed = _rivals(readings)
    caption = heard_in(allowed, vocabulary, offset) if allowed else ()
    if english and fmean(_case_for_english(opinion, seconds) for opinion in opinions) > 0:
        return Hearing("english", heard_in(english, vocabulary, offset), caption)
    if readings[0] is english:
        return Hearing("unsure", caption, caption)
    heard = heard_in(readings[0], vocabulary, offset)
    return Hearing("legal" if heard else "silence", heard, heard)


def is_close(readings: Sequence[Reading], seconds: float) -> bool:
    """Whether a second hearing could well change the verdict or the words."""
    if not readings:
        return False
    best, case = readings[0], _case_for_english(readings, seconds)
    rivals = (r for r in readings if r.labels != best.labels and not english_count(r))
    return abs(case) < CLOSE_VERDICT or (case < 0 and any(best.score - r.score < CLOSE_WORDS for r in rivals))


def _rivals(readings: Sequence[Reading]) -> tuple[Reading | None, Reading | None]:
    """The best reading with English, and the best without."""
    english = next((reading for reading in readings if english_count(reading)), None)
    return english, next((reading for reading in readings if not english_count(reading)), None)


def _case_for_english(readings: Sequence[Reading], seconds: float) -> float:
    """By how much English leads, beyond the margin that it needs."""
    english, allowed = _rivals(readings)
    if english is None:
        return -UNLISTED_LEAD
    if allowed is None:
        pieces = english_count(english)
        is_sentence = pieces >= SENTENCE_WORDS and 2 * pieces > len(english.labels)
        return UNLISTED_LEAD - (0 if is_sentence else _margin(english, seconds))
    lead = english.score - allowed.score + LEAD_A_SECOND * min(_unexplained(english, allowed), MOST_SECONDS)
    return lead - _margin(english, seconds)


def _margin(english: Reading, seconds: float) -> float:
    pieces = english_count(english)
    spoken = sum(span.end - span.start for span in english.spans)
    clarity = (english.score - PAUSE_SCORE * (seconds - spoken)) / spoken
    return (
        MARGIN_A_WORD * min(len(english.labels) - pieces, MOST_WORDS)
        + MARGIN_FOR_PIECES * (pieces > 1)
        + MARGIN_FOR_NOISE * any(span.label == NOISE for span in english.spans)
        + MARGIN_A_POINT * min(max(CLEAR_SCORE - clarity, 0), MOST_POINTS)
    )


def _unexplained(english: Reading, allowed: Reading) -> float:
    """The seconds of English that are silence in the allowed reading."""
    return sum(
        span.end - span.start - sum(_overlap(span, other) for other in allowed.spans)
        for span in english.spans
        if is_english(span.label)
    )


def _overlap(one: Span, other: Span) -> float:
    return max(0.0, min(one.end, other.end) - max(one.start, other.start))
