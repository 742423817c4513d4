"""Keeps the listener from putting rude words in players' mouths."""

from dataclasses import replace

from gibble.games.family import is_rude, is_unmentionable
from gibble.voice.intents import Meant, Readings, Take, Unclear, ranked
from gibble_speech.listening import Candidate, Heard

# With the family filter off, a rude reading must lead a polite one by this much.
RUDE_COST = 3.0


def polite_readings(readings: Readings, *, filtered: bool) -> Readings:
    """Under the filter, a rude word counts as one that could not be made out."""
    candidates = []
    for one in readings.english:
        heard = tuple(_politely_guessed(item, filtered=filtered) for item in one.heard)
        polite = tuple(
            Heard("", "unknown", it.start, it.end) if is_unmentionable(it.text) else it for it in heard
        )
        candidates.append(
            Candidate(polite if filtered else heard, one.behind + RUDE_COST * (polite != heard))
        )
    # The transcript is only a second opinion, so it never has the last word on a rude one.
    written = " ".join(word for word in readings.written.split() if not is_unmentionable(word))
    return replace(readings, english=ranked(candidates), written=written)


def polite_meaning(meant: Meant) -> Meant:
    """Words that are harmless apart may be joined or spelt into a rude one. A listed choice is no guess."""

    def is_polite(take: Take) -> bool:
        listed = any(choice.value == take.value for choice in take.offer.choices)
        return listed or take.offer.takes == "sentence" or not is_unmentionable(take.value or "")

    if not isinstance(meant.intent, Take):
        return meant
    takes = [take for take in (meant.intent, *meant.others) if is_polite(take)]
    if not takes:
        # The rules refuse such a word or name with the reason, and never repeat it.
        refused = meant.intent.offer.takes in ("name", "word", "letters") and is_rude(
            meant.intent.value or ""
        )
        return replace(meant, intent=meant.intent if refused else Unclear(), others=())
    alternatives = tuple(text for text in takes[0].alternatives if not is_unmentionable(text))
    intent = replace(takes[0], alternatives=alternatives)
    return replace(
        meant, intent=intent, others=tuple(takes[1:]), sure=meant.sure and takes[0] == meant.intent
    )


def _politely_guessed(item: Heard, *, filtered: bool) -> Heard:
    if item.kind != "unknown":
        return item
    polite = tuple(word for word in item.sounded if not is_unmentionable(word.spelling))
    return replace(item, sounded=polite if filtered or polite else item.sounded)
