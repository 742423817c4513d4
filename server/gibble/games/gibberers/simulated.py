"""How simulated people play Gibberers."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from gibble.games.answers import matches
from gibble.games.gibberers.board import Board
from gibble.games.gibberers.phases import Enlighten, Taught, WarmUp
from gibble.games.gibberers.practice import wanted
from gibble.games.gibberers.state import REQUIRED_MEANINGS, AnyPhase
from gibble.games.moves import Offer, Phonics
from gibble.games.simulated import Simulated

# A sentence drawn at random has nothing to mend, and a word drawn at random no better reading.
WEIGHTS = {
    "decline": 2, "give_up": 0.3, "hint": 3, "know": 6, "mend": 0, "note": 5, "nudge": 3, "overrule": 5,
    "quick_start": 0.4, "teach_us": 0.1, "hunch": 0.5, "skip_practice": 0.1,
    "rechristen": 0, "redraw": 3, "reread": 0, "reveal_support": 8, "say": 4, "support": 4,
}  # fmt: skip
TALKING_OVER_WEIGHT = 0.2
KNOWS_THE_ANSWER, KNOWS_THE_WORD = 0.5, 0.8
NOTES = ("we all laughed", "it meant everything", "nobody understood")


class SimulatedGibberers(Simulated[AnyPhase, Board]):
    def weight(self, offer: Offer) -> float:
        if offer.kind == "say" and offer.aside:
            return TALKING_OVER_WEIGHT
        if offer.kind == "teach_us" and not offer.aside:
            return super().weight(offer)
        return WEIGHTS.get(offer.kind, super().weight(offer))

    def openings(self) -> Mapping[str, tuple[str, tuple[str, ...]]]:
        return {"teach": ("teach_us", ("skip_practice",)), "quick": ("quick_start", ("teach_us", "undo"))}

    def house_rules(self, seed: int, *, short: bool) -> Mapping[str, str]:
        referee, timer = ("gentle", "strict", "gentle", "off")[seed % 4], ("0", "0", "2")[seed % 3]
        return {"length": "short" if short else "full", "referee": referee, "timer": timer}

    def value(self, state: AnyPhase, offer: Offer, phonics: Phonics, chance: random.Random) -> str:
        now, words = state.now, [term.word for term in state.terms]
        if offer.takes == "word":
            return phonics.invent(chance, words).spelling
        if offer.takes == "sentence":
            return " ".join(word.spelling for word in chance.sample(words, chance.randint(1, 4)))
        if isinstance(now, Enlighten) and offer.kind == "answer":
            knows = now.entry and chance.random() < KNOWS_THE_ANSWER
            return (now.entry if knows and now.entry else chance.choice(now.cards[0].entries)).name
        if isinstance(now, Enlighten) and offer.kind == "judge" and now.entry and now.answer:
            return "right" if matches(now.answer.text, now.entry.meanings, phonics) else "wrong"
        if isinstance(now, WarmUp) and offer.kind == "respond" and chance.random() < KNOWS_THE_WORD:
            return wanted(state, now.call)
        if offer.kind == "note":
            return chance.choice(NOTES)
        if offer.takes == "english" and not offer.choices:
            return chance.choice(state.drawings).meaning
        return ""

    def value_given(self, state: AnyPhase, offer: Offer) -> tuple[str, str] | None:
        if offer.kind == "name":
            return state.civilization, ""
        if offer.kind in ("coin", "pronounce") and state.coining and state.coining.draft:
            return state.coining.draft.spelling, state.coining.draft.sounds
        if offer.kind == "answer" and isinstance(state.now, Enlighten) and state.now.answer:
            return state.now.answer.text, ""
        return None

    def talk(self, state: AnyPhase) -> Sequence[tuple[str, bool]]:
        turns = state.now.talk if isinstance(state.now, Taught) else ()
        return [(" ".join(talk.words), bool(talk.doubt)) for talk in turns]

    def is_more_than_talk(self, state: AnyPhase, sentence: str, offer: Offer) -> bool:
        """They may say "I know", or answer an open question. People's do not."""
        yes, no, i, know = (state.basic(meaning).spelling for meaning in REQUIRED_MEANINGS)
        asked = offer.aside or (isinstance(state.now, Enlighten) and state.now.unconfirmed_slip)
        return f" {i} {know} " in f" {sentence} " or (asked and bool({yes, no} & set(sentence.split())))

    def result(self, board: Board) -> Mapping[str, Any]:
        return {"score": board.score, "level": board.level}
