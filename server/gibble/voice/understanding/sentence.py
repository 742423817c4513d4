"""An utterance as plain sentences: the second ear's free transcript, and the first reading."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from rapidfuzz import fuzz

from gibble.games.resemblance import as_heard
from gibble.lines.catalogue import section
from gibble.voice import menus
from gibble.voice.intents import Readings
from gibble_speech.listening import Candidate, Heard

Words = tuple[Heard, ...]

BREAK = Heard(",", "english", 0, 0)
LIKE_THE_WAKE_WORD = 50


def versions(readings: Readings) -> list[Words]:
    """Each without the wake word. The transcript, if there is one, comes first, and has its breaks."""
    bent = readings.english[0].heard if readings.english else ()
    free = _without_the_name(typed(readings.written), [item.text for item in bent])
    return [words for words in (free, unaddressed(bent)) if text_of(words)]


def with_the_name(readings: Readings) -> Readings:
    """The wake word counts though only the transcript has it, unless the readings took it for a game."""
    phrases, opening = section("phrases"), typed(readings.written)[:1]
    heard = {item.text for reading in readings.english[:1] for item in reading.heard}
    if (
        not opening
        or opening[0].text not in phrases["wake_as_written"]
        or heard & {phrases["wake"], *phrases["games"]}
    ):
        return readings
    english = tuple(reading_of(one.heard, woken=True, behind=one.behind) for one in readings.english)
    return replace(readings, english=english)


def typed(text: str) -> Words:
    clauses = filter(None, map(menus.as_said, re.split(r"[,.;:?!…](?!\d)", text)))
    return tuple(Heard(word, "english", 0, 0) for word in " , ".join(clauses).split())


def unaddressed(heard: Words) -> Words:
    phrases = section("phrases")
    return tuple(
        item for item in heard if item.text != phrases["wake"] and item.text not in phrases["fillers"]
    )


def text_of(words: Words) -> str:
    said = (
        item.text or "".join(word.spelling for word in item.sounded[:1]) for item in words if item != BREAK
    )
    return " ".join(" ".join(said).replace("_", " ").lower().split())


def reading_of(words: Words, *, woken: bool, behind: float = 0) -> Candidate:
    name = (Heard(section("phrases")["wake"], "english", 0, 0),) if woken else ()
    return Candidate((*name, *(item for item in words if item != BREAK)), behind)


def _without_the_name(free: Words, bent: Sequence[str]) -> Words:
    """The transcript knows no such name, and has "people" or "give all" where the reading has it."""
    wake, texts = section("phrases")["wake"], [item.text for item in free]
    if wake in texts or wake not in bent:
        return unaddressed(free)
    blocks = SequenceMatcher(None, bent, texts, autojunk=False).get_opcodes()
    first, last = next((c, d) for _, a, b, c, d in blocks if a <= bent.index(wake) < b)

    def likeness(span: tuple[int, int]) -> float:
        start, end = span
        apart = (start == 0 or free[start - 1] == BREAK) and (end == len(free) or free[end] == BREAK)
        return (
            fuzz.ratio(as_heard("".join(texts[start:end])), as_heard(wake)) + LIKE_THE_WAKE_WORD / 2 * apart
        )

    spans = [(start, end) for start in range(first, last) for end in (start + 1, start + 2) if end <= last]
    best = max((span for span in spans if BREAK not in free[slice(*span)]), key=likeness, default=None)
    named = best and likeness(best) >= LIKE_THE_WAKE_WORD
    return unaddressed(free[: best[0]] + free[best[1] :] if best and named else free)
