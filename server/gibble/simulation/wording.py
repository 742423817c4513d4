"""What a simulated player says. It goes by what a person could know, not by what would be understood."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from gibble.games.moves import Choice, Offer, Word
from gibble.games.party.rules import Action
from gibble.games.party.views import PartyView
from gibble.lines.catalogue import render
from gibble.simulation.pointing import bare_name, by_place, point_at
from gibble.simulation.script import Phrase, fill, script, spaced
from gibble.voice import menus
from gibble_speech.sounds import spelling_of

OPENS, CLOSES, THINKS_AGAIN = 0.25, 0.12, 0.07
# Some spell a word from the start. After one miss half do, and after two all.
SPELLS = (0.15, 0.5, 1.0)
# After so many failures a person gives up on sentences, and after one more on letters' own names.
PLAIN_AFTER = 2
CODE_WORDS = (
    "alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar papa "
    "quebec romeo sierra tango uniform victor whiskey x-ray yankee zulu"
)


@dataclass(frozen=True)
class Talker:
    """One player, at one try of one move. `word` gives an invented word's sounds."""

    action: Action
    offer: Offer
    view: PartyView
    failures: int
    word: Callable[[str], Word]
    chance: random.Random

    def move(self, *, wake: bool) -> Phrase:
        offer = self.offer
        if offer.takes == "sentence":
            return spaced(tuple(map(self.word, self.action.value.split())))
        if offer.voice.in_language:
            return self._bare()
        if offer.voice.words:
            return render(offer.label) if menus.words_in(offer.label) else spaced(offer.voice.words)
        if self.failures >= PLAIN_AFTER:
            return self._woken(self._plainly(), wake or self.failures > PLAIN_AFTER)
        wordings = self._wordings()
        if not offer.aside and "{value}" in wordings[0]:
            others = [choice for choice in offer.choices if choice.value != self.action.value]
            if offer.takes == "choice" and others and self.chance.random() < THINKS_AGAIN:
                other = point_at(self.chance.choice(others), offer, self.view, self.chance)
                return self._dressed(script()["talk"]["second_thoughts"], wake, other=other)
            if self._spells() and (self.failures or offer.takes in ("word", "letters")):
                wordings = script()["talk"]["spelling"]
        return self._dressed(wordings, wake)

    def value(self) -> Phrase:
        """When the host has asked for that alone."""
        if self.failures >= PLAIN_AFTER:
            return self._letters() if self._spells() else self._bare()
        return self.say("spelling" if self._spells() else "again" if self.failures else "asked")

    def reply(self, kind: str, plainly: str) -> Phrase:
        return (plainly,) if self.failures >= PLAIN_AFTER and self.chance.random() < 0.5 else self.say(kind)

    def guess(self, number: int) -> Phrase:
        return self._dressed(script()["talk"]["guess"], value=by_place(number, self.chance))

    def say(self, kind: str) -> Phrase:
        return self._dressed(script()["talk"][kind])

    def _wordings(self) -> list[str]:
        offer, moves = self.offer, script()["moves"]
        details = (
            f"{offer.about} {self.action.value}",
            offer.about,
            self.action.value,
            offer.takes,
            offer.label.key.partition(".")[2],
            "aside" * offer.aside,
        )
        keys = (f"{offer.kind} {detail}" for detail in details)
        plainly = ["{label}" if offer.takes == "nothing" else "{value}"]
        return list(moves.get(next((key for key in keys if key in moves), offer.kind), plainly))

    def _dressed(self, wordings: list[str], wake: bool = False, **blanks: Phrase) -> Phrase:
        chance, around, choice = self.chance, script()["around"], self._choice()
        wording = chance.choice(wordings)
        usual: dict[str, Phrase] = {
            "value": point_at(choice, self.offer, self.view, chance) if choice else self._bare(),
            "letters": self._letters(),
            "label": render(self.offer.label),
            "player": (str(self.offer.label.arguments.get("name", "")),),
            "word": (menus.words_in(self.offer.label) or menus.words_in((choice or self.offer).label))[:1],
        }
        said = fill(wording.rstrip("?"), **usual | blanks)
        # The table's own word for yes or no comes with no English around it.
        if wording == "{word}":
            return said
        if chance.random() < CLOSES:
            said = (*said, f", {chance.choice(around['closers'])}")
        said = self._woken(said, wake)
        if chance.random() < OPENS:
            said = (f"{chance.choice(around['openers'])}, ", *said)
        return fill("{said}?" if wording.endswith("?") else "{said}.", said=said)

    def _woken(self, said: Phrase, wake: bool) -> Phrase:
        return fill(self.chance.choice(script()["around"]["wakes"]), said=said) if wake else said

    def _plainly(self) -> Phrase:
        if self.offer.takes == "nothing":
            return render(self.offer.label)
        return (*render(self.offer.label), ", ", *self.value()) if self.offer.aside else self.value()

    def _choice(self) -> Choice | None:
        if self.offer.takes not in ("choice", "english"):
            return None
        return next((choice for choice in self.offer.choices if choice.value == self.action.value), None)

    def _bare(self) -> Phrase:
        action, offer = self.action, self.offer
        if choice := self._choice():
            return bare_name(choice, offer, self.view)
        if offer.takes == "sounds":
            return (Word(spelling_of(action.sounds), action.sounds),)
        return (self.word(action.value) if offer.takes in ("word", "letters", "name") else action.value,)

    def _spells(self) -> bool:
        offer, choice = self.offer, self._choice()
        if offer.takes in ("nothing", "choice", "sounds") or offer.voice.remark or (choice and choice.code):
            return False
        if offer.takes == "english":
            return self.failures >= PLAIN_AFTER
        unsayable = not set(self.action.value.lower()) & set("aeiouy")
        return unsayable or self.chance.random() < SPELLS[min(self.failures, PLAIN_AFTER)]

    def _letters(self) -> Phrase:
        letters = [letter for letter in self.action.value.lower() if "a" <= letter <= "z"]
        if self.failures > PLAIN_AFTER:
            return (", ".join(CODE_WORDS.split()[ord(letter) - ord("a")] for letter in letters),)
        return (", ".join(letters).upper(),)
