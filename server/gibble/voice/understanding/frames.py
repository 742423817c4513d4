"""Sentences whose shape says more than their words: "Ben said three and Cleo said one", "a bus stop"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from gibble.games.moves import Choice, Offer, Word
from gibble.lines.catalogue import section
from gibble.voice import examples, menus
from gibble.voice.intents import Meant, Readings, Request, Take, Unclear
from gibble.voice.scene import Scene
from gibble.voice.understanding import sentence, values, wording
from gibble.voice.understanding.sentence import Words
from gibble_speech.sounds import sound_distance, sounds_of

LIKE_THE_NAME = 65
# Of `sound_distance`.
LIKE_THE_WORD = 0.45
# As a natural logarithm.
CLOSE_RIVAL = 3.0


def credited(meant: Meant, versions: Sequence[Words], scene: Scene) -> Meant | None:
    """Numbers that are given with their players' names, in or out of turn."""
    names = {menus.as_said(seat.name): str(seat.seat) for seat in scene.view.seats}
    takes = {take.offer.about: take for take in scene.takes if take.offer.voice.echoed and take.offer.about}
    if not takes or not (meant.woken or scene.asked or scene.fresh):
        return None
    phrases = section("phrases")
    who = "|".join(map(re.escape, (*filter(None, names), "i")))
    ordinals = (f"the {text}(?: one)?" for text in phrases["ordinals"])
    number, between = "|".join((*phrases["numbers"], *ordinals)), "|".join(phrases["crediting"]["between"])
    pair = rf"\b({who})(?:'s)?(?: (?:{between}))* ({number})(?: not (?:{number}))?\b"
    for words in versions:
        text = sentence.text_of(words)
        pairs = re.findall(pair, text)
        seats = [names.get(name) for name, _ in pairs]
        plain = set(re.sub(pair, "", text).split()) <= set(phrases["crediting"]["around"])
        # Whoever says no, and then goes through the players, may explain as much as they like.
        if not (plain or (meant.opening == "denying" and len(pairs) > 1)) or not any(seats):
            continue
        # "I" is the one caller who is left, or else whoever is being asked.
        left = list(takes.keys() - set(seats))
        asked = [str(take.offer.seat) for take in scene.asked if not take.offer.aside]
        speaker = left[0] if len(left) == 1 else next(iter(asked), "")
        found = [
            replace(takes[seat or speaker], value=choice.value)
            for seat, (_, said) in zip(seats, pairs, strict=True)
            if (seat or speaker) in takes and (choice := _numbered(said, takes[seat or speaker].offer))
        ]
        if len(found) == len(pairs):
            return Meant(found[0], also=tuple(found[1:]), woken=meant.woken)
    return None


def _numbered(said: str, offer: Offer) -> Choice | None:
    return values.by_number(wording.tokens(sentence.typed(said)), offer)


def denied_name(readings: Readings, scene: Scene) -> tuple[Readings, Scene] | None:
    """ "It's not Samo, it's Zambo" is "it's Zambo", said when whatever is called Samo has been asked for."""
    parts = [(one, sentence.refusal(sentence.unaddressed(one.heard))) for one in readings.english]
    rests = tuple(
        sentence.reading_of(own[1], woken=False, behind=one.behind) for one, own in parts if own and own[1]
    )
    denied = [
        sentence.text_of(own[0][-1:]) for own in map(sentence.refusal, sentence.versions(readings)) if own
    ]
    for take in scene.takes if rests and not scene.question else ():
        name = menus.as_said(take.offer.current) if take.offer.takes == "name" else ""
        if name and any(fuzz.ratio(name, word) >= LIKE_THE_NAME for word in denied):
            return Readings(rests), replace(scene, question=take)
    return None


def sole_word(readings: Readings, scene: Scene) -> Word | None:
    """Of the dictionary's, by the referee, which may have a word that the ears for English lost."""
    hearing = readings.refereed or readings.in_language
    heard = {item.text for item in hearing.heard if item.kind == "word"} if hearing else set()
    words = [term.word for term in scene.view.telling.terms() if term.word.spelling in heard]
    return words[0] if len(words) == 1 else None


def is_asking_for(word: Word, readings: Readings) -> bool:
    """ "What's ripijo again?", where the ears for English have no idea what stands in the middle."""
    before, after = ("|".join(section("phrases")["asking_a_word"][side]) for side in ("before", "after"))
    for words in sentence.versions(readings):
        text = sentence.text_of(words)
        if found := re.fullmatch(rf"(?:\w+ )?(?:{before})((?: \S+){{1,3}}?)(?: (?:{after}))*", text):
            middle = found[1].split()
            strange = len(middle) < 3 and not set(middle) <= examples.vocabulary()
            sounds = " ".join(sounds_of(one, english=True) for one in middle)
            if strange or sound_distance(sounds, word.sounds) <= LIKE_THE_WORD:
                return True
    return False


def may_be_no_number(readings: Readings) -> bool:
    """No ear can tell "save two" from "save to", so only the words around it could."""
    best, *rivals = (
        {item.text for item in one.heard} for one in readings.english if one.behind < CLOSE_RIVAL
    )
    alike = section("phrases")["sounding_like_numbers"]
    return any(alike.get(text) in best - rival for rival in rivals for text in rival)


def lone_reply(meant: Meant, versions: Sequence[Words], scene: Scene) -> Meant | None:
    """One word is no chatter, however badly it was heard, just when one word is what was asked for."""
    choosing = scene.view.role == "table" and any(
        one.offer.takes == "choice" and one.offer.personal and not one.offer.aside for one in scene.asked
    )
    awaited = _awaited_answer(scene) or ((scene.question or choosing) and scene.fresh)
    lone = meant.intent is None and not meant.lead_in and len(versions[-1]) == 1
    return replace(meant, intent=Unclear(), plain=False) if awaited and lone else None


def agreed_word(meant: Meant, readings: Readings, scene: Scene) -> Meant | None:
    """One word that both ears heard is the answer, however much likelier another answer would be."""
    take, word = _awaited_answer(scene), sentence.text_of(sentence.typed(readings.written))
    heard, intent = [item.text for item in readings.english[0].heard], meant.intent
    if not (take and word and heard == [word]) or meant.woken or meant.lead_in or "yes" in scene.replies:
        return None
    rivals = (intent, *meant.others)
    if isinstance(intent, Take) and intent.is_of(take):
        others = tuple(one for one in rivals if isinstance(one, Take) and one.value not in (None, word))
        return (
            None if intent.value == word else replace(meant, intent=replace(take, value=word), others=others)
        )
    remark = word in examples.sections()[examples.CHATTER]
    return Meant(replace(take, value=word)) if intent in (None, Unclear()) and not remark else None


def _awaited_answer(scene: Scene) -> Take | None:
    return next(
        (one for one in scene.asked if one.offer.takes == "english" and one.offer.voice.checked), None
    )


def named_thing(meant: Meant, versions: Sequence[Words], scene: Scene) -> Meant | None:
    """While an answer is awaited, all that follows "a" is the answer, though it hold a word for the host."""
    take = _awaited_answer(scene)
    if not take or meant.woken:
        return None
    naming, heard = section("phrases")["naming"], meant.intent if isinstance(meant.intent, Take) else None
    found = re.fullmatch(
        rf"(?:(?:{'|'.join(naming['before'])}) )*(?:a|an)((?: \w+){{0,3}})", sentence.text_of(versions[0])
    )
    if not found or set(words := found[1].split()) & set(naming["never"]):
        return None
    if not words:
        return Meant(Request("unfinished")) if len(versions[0]) > 1 else None
    taken = set((heard.value or "").split()) - {"a"} if heard and heard.is_of(take) else set()
    # The readings know which answers are likely, so a sure one stands unless it is a mere part.
    if len(words) == 1 or min(map(len, words)) == 1 or (taken and not taken < set(words) and meant.sure):
        return None
    others = (heard, *meant.others) if heard and taken else ()
    return Meant(replace(take, value=" ".join(words)), others=others, opening=meant.opening)
