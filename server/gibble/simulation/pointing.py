"""How a person names one of an offer's choices: by colour, number, place, name or description."""

import random
import re

from gibble.games.moves import Choice, Offer
from gibble.games.party.views import PartyView
from gibble.lines.catalogue import plain, render
from gibble.simulation.script import Phrase, fill, script
from gibble.voice import menus

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
# The one word between an article and a break is nearly always a noun.
NOUN = re.compile(
    r"\b(?:an?|the|your) ([a-z]{3,})(?=$|[,.]| (?:that|who|of|in|on|at|to|for|with|from|and|you|when|is)\b)"
)


def point_at(choice: Choice, offer: Offer, view: PartyView, chance: random.Random) -> Phrase:
    ways = script()["pointing"]
    arguments, bare = choice.label.arguments, bare_name(choice, offer, view)
    if menus.is_overheard(offer, view) and choice.code:
        return fill(chance.choice(ways["colour"]), colour=bare)
    if _is_numbered(choice, offer):
        topics = _topics(choice, offer)
        if topics and chance.random() < 0.3:
            return fill(chance.choice(ways["topic"]), topic=(chance.choice(topics),))
        return by_place(menus.number_of(choice, offer), chance)
    if menus.words_in(choice.label) and chance.random() < 0.4:
        if isinstance(name := arguments.get("name"), str):
            return fill(chance.choice(ways["author"]), player=(name,))
        if isinstance(meaning := arguments.get("meaning"), str):
            return fill(chance.choice(ways["meaning"]), meaning=(meaning,))
    return bare


def by_place(number: int, chance: random.Random) -> Phrase:
    ways = script()["pointing"]
    wording = chance.choice(ways["number"] + ways["ordinal"])
    return fill(wording, number=(NUMBERS[number - 1],), ordinal=(ORDINALS[number - 1],))


def bare_name(choice: Choice, offer: Offer, view: PartyView) -> Phrase:
    if menus.is_overheard(offer, view) and choice.code:
        return (choice.code,)
    if _is_numbered(choice, offer):
        return (NUMBERS[menus.number_of(choice, offer) - 1],)
    if offer.kind == "bonus":
        return (choice.value,)
    return menus.words_in(choice.label)[:1] or (re.split(r",| \(", _text(choice))[0],)


def _is_numbered(choice: Choice, offer: Offer) -> bool:
    return "number" in choice.label.arguments or offer.kind == "pick"


def _text(choice: Choice) -> str:
    return plain(render(choice.label))


def _topics(choice: Choice, offer: Offer) -> list[str]:
    others = " ".join(_text(other) for other in offer.choices if other != choice).lower()
    return [noun for noun in NOUN.findall(_text(choice).lower()) if noun not in others]
