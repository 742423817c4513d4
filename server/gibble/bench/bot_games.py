"""Seeded games with the app in a seat, played through the real rules."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gibble.decks.starters import starter_decks, starter_drawings
from gibble.decks.world_facts import load_world_facts
from gibble.games.answers import matches
from gibble.games.cards import Card, Drawing, Entry
from gibble.games.chance import shuffled
from gibble.games.flibble import rules as flibble
from gibble.games.flibble.game import FLIBBLE
from gibble.games.flibble.views import view as flibble_view
from gibble.games.gibberers import rules as gibberers
from gibble.games.gibberers.board import Term
from gibble.games.gibberers.game import GIBBERERS
from gibble.games.gibberers.state import AnyPhase, Options
from gibble.games.gibberers.views import view as gibberers_view
from gibble.games.moves import REFEREE, TABLE, Move, Player
from gibble.voice.phonics import RealPhonics

PHONICS = RealPhonics()
PERSON, APP = Player(1, "Person"), Player(2, "App", bot=True)


@dataclass(frozen=True)
class Explanation:
    generation: int
    entry: Entry
    # The public meanings of each sentence's words. The new word and a Support Word have none.
    glosses: tuple[str, ...]


def standard_cards() -> tuple[Card, ...]:
    return next(deck.cards for deck in starter_decks() if (deck.game, deck.name) == ("gibberers", "standard"))


def explanations(
    drawings: Sequence[Drawing], cards: Sequence[Card], seed: int, nudges: int
) -> Iterator[Explanation]:
    """A game's rounds, in which the table asks the App Mentor for more and then gives up."""
    chance = random.Random(seed)
    state = _found((APP, PERSON), drawings, cards, Options(app_mentor=True), chance)
    while True:
        for _ in range(nudges):
            state = _play(state, chance, Move(PERSON.seat, "nudge"))
        board = gibberers_view(state, APP.seat, PHONICS).board
        meanings = {term.word.spelling: term.meanings[0] for term in state.dictionary if term.meanings}
        glosses = (" ".join(meanings[word] for word in talk.words if word in meanings) for talk in board.talk)
        assert board.entry
        yield Explanation(state.generation, board.entry, tuple(filter(None, glosses)))
        state = _play(state, chance, Move(TABLE, "give_up"))
        if state.phase == "tally":
            return
        state = _play(state, chance, Move(REFEREE, "next"))


def answers_to(entry: Entry, explanation: str, most: int) -> int | None:
    """How many answers the App Student needs after hearing the glosses, if `most` are enough."""
    chance = random.Random(0)
    sentences = [sentence.casefold().split() for sentence in explanation.split("/") if sentence.strip()]
    cards = (Card(1, (entry,)), *standard_cards())
    state = _found((PERSON, APP), starter_drawings(), cards, Options(), chance)
    # The table has Quick start's words, and whichever others the explanation uses.
    words = {term.meanings[0].casefold(): term.word for term in state.dictionary}
    for gloss in (gloss for sentence in sentences for gloss in sentence):
        if gloss not in words:
            words[gloss] = PHONICS.invent(chance, list(words.values()))
            state = replace(state, dictionary=(*state.dictionary, Term(words[gloss], (gloss,), "basic", 0)))
    moves = [Move(PERSON.seat, "entry", "1"), Move(PERSON.seat, "suggest"), Move(PERSON.seat, "keep")]
    moves += [
        Move(PERSON.seat, "say", " ".join(words[gloss].spelling for gloss in said)) for said in sentences
    ]
    state = _play(state, chance, *moves)
    for count in range(1, most + 1):
        while not (answer := gibberers_view(state, TABLE, PHONICS).board.answer):
            state = _play(state, chance, Move(PERSON.seat, "nudge"))
        right = matches(answer.text, entry.meanings, PHONICS)
        state = _play(state, chance, Move(PERSON.seat, "judge", "right" if right else "wrong"))
        if right:
            return count
    return None


def _found(
    players: Sequence[Player],
    drawings: Sequence[Drawing],
    cards: Sequence[Card],
    options: Options,
    chance: random.Random,
) -> AnyPhase:
    state = gibberers.start(players, drawings, cards, options, chance.getrandbits(32)).state
    state = _play(state, chance, Move(TABLE, "name", "Ur"), Move(TABLE, "quick_start"))
    return _play(state, chance, Move(PERSON.seat, "introduce"))


def _play(state: AnyPhase, chance: random.Random, *moves: Move) -> AnyPhase:
    """The moves, and then whatever the app does."""
    for move in moves:
        state = gibberers.apply(state, move, PHONICS).state
    while reply := GIBBERERS.bot(
        gibberers_view(state, APP.seat, PHONICS), APP.seat, PHONICS, load_world_facts(), chance
    ):
        state = gibberers.apply(state, reply, PHONICS).state
    return state


def flibble_matches(seats: int, seed: int) -> Iterator[bool]:
    """Whether each guess of a game among bots was right."""
    chance = random.Random(seed)
    deck = next(deck for deck in starter_decks() if (deck.game, deck.name) == ("flibble", "standard"))
    players = [Player(seat, f"Bot {seat}", bot=True) for seat in range(1, seats + 1)]
    state = flibble.start(players, shuffled(deck.definitions, chance), seed).state
    while state.phase != "over":
        if state.phase == "scores":
            for player in players:
                yield from [True] * len(state.guessers(player.seat, right=True))
                yield from [False] * len(state.guessers(player.seat, right=False))
        waiting = flibble_view(state, TABLE, PHONICS).waiting
        seat = waiting[0] if waiting else TABLE
        move = FLIBBLE.bot(flibble_view(state, seat, PHONICS), seat, PHONICS, load_world_facts(), chance)
        state = flibble.apply(state, move or Move(TABLE, "next"), PHONICS).state
