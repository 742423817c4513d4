"""Saying what is not wanted, which neither wording nor meaning notices: "don't start", "no, forget it"."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from gibble.lines.catalogue import section
from gibble.voice import examples, menus
from gibble.voice.examples import OTHER, REFRAIN
from gibble.voice.intents import Intent, Meant, Readings, Reply, Request, Take, Unclear
from gibble.voice.scene import Scene
from gibble.voice.understanding import sentence, wording
from gibble.voice.understanding.sentence import BREAK, Words
from gibble_speech.listening import Candidate

Weigh = Callable[[Sequence[Candidate], Scene], Meant]

SURE = 0.7
LIKE_AN_EXAMPLE, LIKE_THE_NAME = 78, 65


def without_what_is_refused(meant: Meant, readings: Readings, scene: Scene, weigh: Weigh) -> Meant:
    """Either ear may catch the refusal if the host is named. Otherwise the freer one decides."""
    for words in sentence.versions(readings)[: None if meant.woken else 1]:
        if _is_taken_back(meant, words, scene):
            way_out = None if meant.woken else scene.replies.get("cancel")
            return Meant(way_out) if way_out else _refraining(meant)
        if parts := _negation(words):
            found = _renamed(meant, parts[1], readings, scene, weigh) or _negated(meant, *parts, scene, weigh)
            if found is not meant:
                return found
    return meant


def is_only_a_retraction(readings: Readings) -> bool:
    return any(_before_retraction(words) == () for words in sentence.versions(readings))


def protests(readings: Readings) -> bool:
    phrases = section("phrases")
    marks = {*phrases["refusing"]["by"], *phrases["second_thoughts"]["denying"], *phrases["quoting"]}
    return any(item.text in marks for words in sentence.versions(readings) for item in words)


def _refraining(meant: Meant) -> Meant:
    return Meant(Request(REFRAIN), woken=meant.woken, opening=meant.opening)


def _does_something(intent: Intent | None) -> bool:
    return isinstance(intent, Take) or intent == Reply("yes")


def _backs_out(intent: Intent | None, scene: Scene) -> bool:
    valueless = isinstance(intent, Take) and intent.value is None
    return intent in (scene.replies.get("no"), scene.replies.get("cancel")) and not valueless


def _before_retraction(words: Words) -> Words | None:
    """What is taken back, if the words end by doing that."""
    said = tuple(item for item in words if item != BREAK)
    text, weak = f" {sentence.text_of(said)}", section("phrases")["second_thoughts"]["weak"]
    marker = next((one for one in section("phrases")["retractions"] if text.endswith(f" {one}")), None)
    if marker is None:
        return None
    head = said[: -len(marker.split())]
    return () if wording.is_lead_in(wording.tokens([one for one in head if one.text not in weak])) else head


def _is_taken_back(meant: Meant, words: Words, scene: Scene) -> bool:
    if not _before_retraction(words) or _backs_out(meant.intent, scene) or _has_an_example(meant, words):
        return False
    takes_back = isinstance(meant.intent, Take) and meant.intent.offer.kind == "undo"
    return (meant.woken or _does_something(meant.intent)) and not takes_back


def _has_an_example(meant: Meant, words: Words) -> bool:
    """Some moves are asked for with a "not": "we don't want to play any more"."""
    text, phrases = sentence.text_of(words), section("phrases")
    markers = [f" {one} " for one in (*phrases["refusing"]["by"], *phrases["retractions"])]
    return isinstance(meant.intent, Take) and any(
        fuzz.ratio(text, example) >= LIKE_AN_EXAMPLE and any(marker in f" {example} " for marker in markers)
        for name in meant.like
        for example in examples.sections()[name]
    )


def _negation(words: Words) -> tuple[Words, Words, Words] | None:
    """The clause that refuses something, the same without its "not", and all the rest."""
    refusing, texts = section("phrases")["refusing"], [item.text for item in words]
    for at, text in enumerate(texts[:-1]):
        harmless = texts[at + 1] in refusing["unless_before"] or texts[at - 1 : at] == [
            refusing["unless_after"]
        ]
        if text in refusing["by"] and not harmless:
            start = max((place + 1 for place in range(at) if words[place] == BREAK), default=0)
            breaks = (BREAK.text, *refusing["until"])
            end = next((place for place in range(at + 2, len(texts)) if texts[place] in breaks), len(texts))
            affirmed = tuple(item for item in words[start:end] if item.text not in (text, *refusing["idle"]))
            return words[start:end], affirmed, words[:start] + words[end:]
    return None


def _negated(meant: Meant, clause: Words, affirmed: Words, rest: Words, scene: Scene, weigh: Weigh) -> Meant:
    intent = meant.intent
    vague = meant.woken and (
        intent in (Unclear(), Request(OTHER), Request(REFRAIN)) or meant.confidence < SURE
    )
    if not (_does_something(intent) or vague) or _has_an_example(meant, clause):
        return meant
    refused, wanted = (
        weigh([sentence.reading_of(one, woken=meant.woken)], scene) for one in (affirmed, rest)
    )
    if _does_something(wanted.intent) and wanted.confidence >= SURE and not wanted.lead_in:
        return meant if _is_same(wanted.intent, intent) else replace(wanted, opening=meant.opening)
    if not _does_something(refused.intent):
        return meant
    stray_no = meant.woken and intent == scene.replies.get("no") and not _backs_out(intent, scene)
    if _is_same(refused.intent, intent) or stray_no or (vague and not _backs_out(intent, scene)):
        # A no is a no, whether or not it has a "not" in it.
        return meant if _backs_out(intent, scene) else _refraining(meant)
    return meant


def _is_same(one: Intent | None, other: Intent | None) -> bool:
    if isinstance(one, Take) and isinstance(other, Take):
        return one.is_of(other) and (one.value == other.value or None in (one.value, other.value))
    return one == other


def _renamed(meant: Meant, denied: Words, readings: Readings, scene: Scene, weigh: Weigh) -> Meant | None:
    """ "It's not Samo, it's Zambo" is about whatever is called Samo."""
    if scene.question or not (meant.woken or scene.asked):
        return None
    last = sentence.text_of(denied[-1:])
    for take in scene.takes:
        name = menus.as_said(take.offer.current) if take.offer.takes == "name" else ""
        if name and fuzz.ratio(name, last) >= LIKE_THE_NAME:
            rests = [
                sentence.reading_of(parts[2], woken=False, behind=reading.behind)
                for reading in readings.english
                if (parts := _negation(sentence.unaddressed(reading.heard)))
            ]
            given = weigh(rests, replace(scene, question=take))
            if isinstance(given.intent, Take) and given.intent.is_of(take) and given.intent.value:
                return replace(given, woken=True)
    return None
