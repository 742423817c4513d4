"""What a simulated player says to make a move: any of the ways that the grammar offers."""

import random
from collections.abc import Callable

from gibble.games.moves import Offer, Word
from gibble.games.party.rules import Action
from gibble.lines.catalogue import section
from gibble.voice.grammar import Grammar, Intent, Take
from gibble.voice.menus import Phrase
from gibble_speech.sounds import spelling_of

# Some people spell their word from the start, and the rest do once it has been misheard.
SPELLS_AT_ONCE = 0.3


class UnspeakableError(Exception):
    """The offer has no spoken form."""


def wording(
    action: Action,
    offer: Offer,
    grammar: Grammar,
    pending: Take | None,
    word: Callable[[str], Word],
    failures: int,
    chance: random.Random,
) -> Phrase:
    phrases = section("phrases")
    wake = (f"{phrases['wake']},",)
    if pending and pending.value is not None:
        return (chance.choice(phrases["replies"]["yes"]),)
    if offer.takes == "sentence":
        return tuple(map(word, action.value.split()))

    def ways(value: str | None) -> list[Phrase]:
        def means(intent: Intent) -> bool:
            return isinstance(intent, Take) and (intent.offer.id, intent.value) == (offer.id, value)

        bare = [phrase for phrase, intent in grammar.replies.items() if means(intent)]
        return bare or [wake + phrase for phrase, intent in grammar.commands.items() if means(intent)]

    listed = offer.takes != "sounds" and (offer.takes in ("nothing", "choice") or not failures)
    if listed and (said := ways(action.value)):
        return chance.choice(said)
    if offer.takes not in ("nothing", "choice"):
        value = _dictated(
            action, offer, word, failures=failures, spell=failures > 0 or chance.random() < SPELLS_AT_ONCE
        )
        if grammar.dictation and grammar.dictation.offer.id == offer.id and (pending or offer.kind != "join"):
            return value
        if leads := [
            lead
            for lead, take in grammar.leads.items()
            if isinstance(take, Take) and take.offer.id == offer.id
        ]:
            return (() if grammar.asking and not offer.aside else wake) + chance.choice(leads) + value
    if said := ways(action.value) or ways(None):
        return chance.choice(said)
    raise UnspeakableError(offer.kind)


def _dictated(
    action: Action, offer: Offer, word: Callable[[str], Word], *, failures: int, spell: bool
) -> Phrase:
    if offer.takes == "english":
        return (action.value,)
    if offer.takes == "sounds":
        return (Word(spelling_of(action.sounds), action.sounds),)
    if spell:
        letters = section("phrases")["letters"]
        # Letter names first, and code words after a miss.
        said = [letters[letter][-1] if failures else letter.upper() for letter in action.value.lower()]
        return ((" " if failures else ", ").join(said),)
    return (action.value,) if offer.kind == "join" else (word(action.value.lower()),)
