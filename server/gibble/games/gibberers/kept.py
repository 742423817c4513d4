"""A language that lives on: what is kept of a game, and how the next begins from it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from gibble.games.answers import forms
from gibble.games.cards import BASIC_WORDS, Card, Entry
from gibble.games.gibberers.board import Board, Origin, Term
from gibble.games.gibberers.founding import begin_ritual
from gibble.games.gibberers.state import REQUIRED_MEANINGS, AnyPhase, Familiarity
from gibble.games.languages import Language, Phrase
from gibble.games.moves import Step, line

ORIGINS: dict[str, Origin] = {origin: origin for origin in get_args(Origin)}


def language(board: Board) -> Language | None:
    """Every word whose meaning has been told, once a round has been played."""
    phrases = tuple(
        Phrase(
            term.word,
            term.meanings,
            term.picture,
            term.origin,
            term.generation,
            board.known.get(term.word.spelling, 0),
        )
        for term in board.dictionary
        if term.meanings
    )
    return Language(board.civilization, phrases) if board.lessons else None


def begin_from(state: AnyPhase, kept: Language) -> Step[AnyPhase]:
    """The app tells whichever of its words the group has yet to meet, as each comes up."""
    useful = (*REQUIRED_MEANINGS, *(drawing.meaning for drawing in state.drawings))
    places = {meaning: useful.index(meaning) for meaning in useful}
    phrases = sorted(kept.phrases, key=lambda phrase: places.get(phrase.meanings[0], len(useful)))
    state = replace(
        state,
        civilization=kept.name,
        dictionary=tuple(
            Term(one.word, one.meanings, ORIGINS[one.origin], one.generation, one.picture) for one in phrases
        ),
        familiar={one.word.spelling: Familiarity(one.known, 0) for one in phrases if one.known},
        taught=True,
        head_start=max(0, len(phrases) - BASIC_WORDS),
    )
    return begin_ritual(state, line("gibberers.lives_on", name=kept.name, count=len(phrases)))


def without_known_ideas(cards: Sequence[Card], kept: Language) -> list[Card]:
    """Of one generation. Each gap is filled from the last card, which is the least likely to be dealt."""
    known = {form for phrase in kept.phrases for meaning in phrase.meanings for form in forms(meaning)}

    def unknown(card: Card) -> list[Entry]:
        return [
            entry for entry in card.entries if all(known.isdisjoint(forms(one)) for one in entry.meanings)
        ]

    left = [(card, unknown(card)) for card in cards]
    mended = []
    while left:
        card, entries = left.pop(0)
        for _, spare in reversed(left):
            while spare and 0 < len(entries) < len(card.entries):
                entries.append(spare.pop())
        if entries:
            mended.append(replace(card, entries=tuple(entries)))
    return mended
