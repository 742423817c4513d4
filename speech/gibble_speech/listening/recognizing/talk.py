"""Hears ordinary talk, and leaves the choice among its readings to a caller who knows what makes sense."""

from collections.abc import Sequence
from dataclasses import replace

from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.listening.recognizing.readings import NOISE, Reading, Search, Span
from gibble_speech.listening.recognizing.talk_graph import UNKNOWN
from gibble_speech.listening.results import Candidate, Heard
from gibble_speech.sounds import Pronounced, sound_distance

SEARCH = Search(beam=13, lattice_beam=7.5, max_active=1000, readings=25)
EAR_SEARCH = Search(beam=16, lattice_beam=7.5, max_active=1000, readings=12)
# Two readings mean the same unknown word if its edges are this close.
SAME_EDGE_SECONDS = 0.1
# The decoder is apt to hear half of a short word as English, so there the longer place is preferred.
GAIN_A_SECOND = 4.0
# Speech this short is one word, however it was read.
ONE_WORD_SECONDS = 0.9
SYLLABLE_SECONDS = 0.4
# As -ln(frequency): a commoner word is no answer in disguise.
RARE = 8.5
NEXT_OPINION_COST = 2.5
SILENCE_COST_A_SECOND, MOST_SECONDS = 5.0, 0.8
# The gain at a `sound_distance` of 0, the distance at which there is none, and the most that is lost.
MOST_LIKENESS_GAIN, NO_LIKENESS, MOST_LIKENESS_LOSS = 5.0, 0.5, 3.0


def ranked(readings: Sequence[Reading]) -> list[Reading]:
    """Charges for silence, as which speech that fits the model badly is apt to be passed off."""
    spoken = [sum(span.end - span.start for span in one.spans if span.label != NOISE) for one in readings]
    charged = (
        replace(one, score=one.score - SILENCE_COST_A_SECOND * min(max(spoken) - own, MOST_SECONDS))
        for one, own in zip(readings, spoken, strict=True)
    )
    return sorted(charged, key=lambda reading: -reading.score)


def unknown_word(readings: Sequence[Reading], within: float, *, short: bool) -> Span | None:
    """The likeliest place for one, among the readings that are at most `within` behind the best."""
    found = [
        (reading.score + short * GAIN_A_SECOND * (span.end - span.start), span)
        for reading in readings
        if readings[0].score - reading.score <= within and (span := _last_unknown(reading))
    ]
    return max(found, key=lambda pair: pair[0])[1] if found else None


def with_its_edges(word: Span, readings: Sequence[Reading], written: Sequence[str], lexicon: Lexicon) -> Span:
    """Its first or last syllable may have been read as a short English word that the transcript lacks."""
    spans = next(one.spans for one in readings if word in one.spans)
    at, parts = spans.index(word), [word]
    for beside in (*spans[:at][-1:], *spans[at + 1 :][:1]) if written else ():
        gap, text = max(word.start - beside.end, beside.start - word.end), beside.label.lower()
        joined = gap < SAME_EDGE_SECONDS / 2 and beside.seconds < SYLLABLE_SECONDS
        # The transcript cannot be expected to have a word that is no English, such as the caller's own.
        if joined and lexicon.pronunciations(text) and text not in written:
            parts.append(beside)
    return replace(word, start=min(one.start for one in parts), end=max(one.end for one in parts))


def _last_unknown(reading: Reading) -> Span | None:
    """Of two with English between them, the second corrects the first. Side by side, they are one word."""
    spans = [span for span in reading.spans if span.label != NOISE]
    places = [place for place, span in enumerate(spans) if span.label == UNKNOWN]
    apart = len(places) == 1 or (len(places) == 2 and places[1] - places[0] > 1)
    return spans[places[-1]] if apart else None


def telling_word(reading: Reading, lexicon: Lexicon) -> Span | None:
    """Where the one word that matters most likely is: all of a short reading, or else its rarest word."""
    spans = [span for span in reading.spans if span.label != NOISE]
    if spans and spans[-1].end - spans[0].start <= ONE_WORD_SECONDS:
        return Span(" ".join(reading.labels), spans[0].start, spans[-1].end)
    rare = [
        (lexicon.rarity(span.label), span)
        for span in spans
        if span.label == UNKNOWN or lexicon.pronunciations(span.label)
    ]
    rarity, span = max(rare, key=lambda pair: pair[0], default=(0, None))
    return span if rarity >= RARE else None


def with_opinions(readings: Sequence[Reading], word: Span, texts: Sequence[str]) -> list[Reading]:
    """The best reading again, with each text in the word's place. The first is as likely as it."""
    best, spans = readings[0], readings[0].spans
    before, after = [s for s in spans if s.start < word.start], [s for s in spans if s.start >= word.end]
    others = [
        Reading(
            (*before, replace(word, label=text.replace(" ", "_")), *after),
            best.score - NEXT_OPINION_COST * place,
        )
        for place, text in enumerate(texts)
        if text
    ]
    return sorted([*readings, *others], key=lambda reading: -reading.score)


def by_likeness(
    readings: Sequence[Reading], word: Span, guesses: Sequence[Pronounced], lexicon: Lexicon
) -> list[Reading]:
    """English seldom sounds like what a few letters spell. If it does here, the unknown word gains."""
    english = next((one for one in readings if UNKNOWN not in one.labels), None)
    ways = [
        lexicon.pronunciations(span.label)
        for span in (english.spans if english else ())
        if word.start < (span.start + span.end) / 2 < word.end
    ]
    if not ways or not all(ways):
        return list(readings)
    sounds = " ".join(phone for way in ways for phone in way[0])
    distance = min(sound_distance(guess.sounds, sounds) for guess in guesses)
    gain = max(MOST_LIKENESS_GAIN * (1 - distance / NO_LIKENESS), -MOST_LIKENESS_LOSS)
    weighed = (
        replace(one, score=one.score + gain * any(_is_same_word(span, word) for span in one.spans))
        for one in readings
    )
    return sorted(weighed, key=lambda reading: -reading.score)


def _is_same_word(span: Span, word: Span) -> bool:
    edges = abs(word.start - span.start), abs(word.end - span.end)
    return span.label == UNKNOWN and max(edges) < SAME_EDGE_SECONDS


def candidates(
    readings: Sequence[Reading],
    lexicon: Lexicon,
    word: Span | None,
    guesses: Sequence[Pronounced],
) -> tuple[Candidate, ...]:
    """`guesses` are for the unknown word at `word`. One at any other place has none."""

    def heard(span: Span) -> Heard:
        start, end = (round(max(0.0, time), 2) for time in (span.start, span.end))
        if span.label == UNKNOWN:
            same = word and _is_same_word(span, word)
            return Heard("", "unknown", start, end, tuple(guesses) if same else ())
        sounds = (Pronounced(span.label, " ".join(phones)) for phones in lexicon.pronunciations(span.label))
        return Heard(span.label, "english", start, end, tuple(sounds))

    return tuple(
        Candidate(
            tuple(heard(span) for span in reading.spans if span.label != NOISE),
            readings[0].score - reading.score,
        )
        for reading in readings
    )
