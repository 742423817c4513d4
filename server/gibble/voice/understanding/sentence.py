"""An utterance as plain sentences: the second ear's free transcript, and the first reading."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import dropwhile

from rapidfuzz import fuzz

from gibble.games.resemblance import as_heard
from gibble.lines.catalogue import section
from gibble.voice import examples, menus
from gibble.voice.intents import Readings
from gibble.voice.scene import Scene
from gibble.voice.understanding import wording
from gibble_speech.listening import Candidate, Heard

Words = tuple[Heard, ...]

BREAK = Heard(",", "english", 0, 0)
LIKE_THE_WAKE_WORD = 50
# The most words that the transcript makes of one invented word.
LONGEST_GUESS = 3


def versions(readings: Readings) -> list[Words]:
    """Each without the wake word. The transcript, if there is one, comes first, and has its breaks."""
    bent = readings.english[0].heard if readings.english else ()
    free = _without_the_name(typed(readings.written), [item.text for item in bent])
    bent = unaddressed(bent)
    return [_with_our_words(free, bent), bent] if text_of(free) else [bent]


def _with_our_words(free: Words, bent: Words) -> Words:
    """The reading's invented word or game's name stands, where the transcript has a strange word for it."""
    read, written_down = ([item.text for item in words] for words in (bent, free))
    found = list[Heard]()
    for _, a, b, c, d in SequenceMatcher(None, read, written_down, autojunk=False).get_opcodes():
        written = unbroken(free[c:d])
        ours = [item.kind == "unknown" or item.text in section("phrases")["games"] for item in bent[a:b]]
        replaced = ours == [True] and 0 < len(written) <= LONGEST_GUESS
        strange = replaced and written[0].text.removesuffix("'s") not in examples.vocabulary()
        found += bent[a:b] if strange else free[c:d]
    return tuple(found)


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


def unbroken(words: Words) -> Words:
    return tuple(item for item in words if item != BREAK)


def text_of(words: Words) -> str:
    said = (item.text or "".join(word.spelling for word in item.sounded[:1]) for item in unbroken(words))
    return " ".join(" ".join(said).replace("_", " ").lower().split())


def reading_of(words: Words, *, woken: bool, behind: float = 0) -> Candidate:
    name = (Heard(section("phrases")["wake"], "english", 0, 0),) if woken else ()
    return Candidate((*name, *unbroken(words)), behind)


def among_friends(words: Words, scene: Scene) -> str:
    """Which player or invented word is named does not change what a sentence is about."""
    phrases, players = section("phrases"), {menus.as_said(seat.name) for seat in scene.view.seats}
    texts = (phrases["any_word"] if item.kind == "unknown" else text_of((item,)) for item in words)
    return " ".join(
        phrases["any_player"] if one.removesuffix("'s") in players else one for one in texts if one
    )


def opens_with(words: Words, kind: str) -> bool:
    phrases = section("phrases")
    text = " ".join(
        (*dropwhile(phrases["second_thoughts"]["sighs"].__contains__, text_of(words).split()), "")
    )
    opens, suggests = (
        text.startswith(tuple(f"{one} " for one in phrases[name])) for name in (kind, "suggesting")
    )
    return opens and not suggests


def retracted(words: Words) -> Words | None:
    """What is taken back, if the words end by doing that."""
    said, phrases = unbroken(words), section("phrases")
    marker = next((one for one in phrases["retractions"] if f" {text_of(said)}".endswith(f" {one}")), None)
    if marker is None:
        return None
    head = [one for one in said[: -len(marker.split())] if one.text not in phrases["second_thoughts"]["weak"]]
    return () if wording.is_lead_in(wording.tokens(head)) else tuple(head)


def refusal(words: Words) -> tuple[Words, Words] | None:
    """What is taken back or refused, without its "not", and all the rest. Meaning hardly notices either."""
    if head := retracted(words):
        return head, ()
    refusing = section("phrases")["refusing"]
    words = _with_not_for(refusing["phrases"], words)
    texts = [item.text for item in words]
    said = wording.tokens(unbroken(words))
    if wording.without_negated(said) != said:
        return None
    for at, text in enumerate(texts[:-1]):
        harmless = (
            texts[at + 1] in refusing["unless_before"] or refusing["unless_after"] in texts[at - 1 : at]
        )
        start = max((place + 1 for place in range(at) if words[place] == BREAK), default=0)
        # "Who hasn't called?" refuses nothing.
        if text in refusing["by"] and not harmless and not opens_with(words[start:at], "enquiring"):
            breaks = (BREAK.text, *refusing["until"])
            end = next((place for place in range(at + 2, len(texts)) if texts[place] in breaks), len(texts))
            affirmed = tuple(item for item in words[start:end] if item.text not in (text, *refusing["idle"]))
            rest = unbroken(words[:start] + words[end:])
            return affirmed, () if wording.is_lead_in(wording.tokens(rest)) else rest
    return None


def _with_not_for(phrases: Sequence[str], words: Words) -> Words:
    texts = [item.text for item in words]
    for phrase in map(str.split, phrases):
        for at in range(len(texts)):
            if texts[at : at + len(phrase)] == phrase:
                return (*words[:at], *typed("not"), *words[at + len(phrase) :])
    return words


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
