import os
import random
from contextlib import closing
from dataclasses import replace

import pytest

from gibble.decks.starters import starter_decks, starter_drawings
from gibble.decks.world_facts import load_world_facts
from gibble.games.cards import Card, Entry
from gibble.games.gibberers import rules
from gibble.games.gibberers.board import Term
from gibble.games.gibberers.state import Options
from gibble.games.moves import TABLE, BestReading, Move, Player
from gibble.games.party.seating import reseat
from gibble.games.registry import GAMES
from gibble.voice.meanings import Meanings
from gibble.voice.phonics import RealPhonics
from gibble.voice.speech import sentences_at_hand

PHONICS = RealPhonics()
STANDARD = next(deck for deck in starter_decks() if (deck.game, deck.name) == ("gibberers", "standard"))


class BotGame:
    """A first round of Gibberers with Quick start's words, spoken and heard in English glosses.

    `seats` has a letter a seat, p for a person and b for a bot. Seat 1 is the Mentor.
    """

    def __init__(self, seats, *names, words=(), phonics=PHONICS, **options):
        self.chance, self.phonics, self.made = random.Random(1), phonics, []
        players = [Player(seat, f"Seat{seat}", kind == "b") for seat, kind in enumerate(seats, 1)]
        known = {entry.name: entry for entry in STANDARD.entries}
        card = Card(1, tuple(known.get(name) or Entry((name,), ("daily",)) for name in names))
        deck = [card] * 4 + [card for card in STANDARD.cards if card.generation > 1]
        self.state = rules.start(players, starter_drawings(), deck, Options(**options), 1).state
        self.move(TABLE, "name", "Ur").move(TABLE, "quick_start")
        for meaning in words:
            word = PHONICS.invent(self.chance, [term.word for term in self.state.dictionary])
            self.state = replace(
                self.state, dictionary=(*self.state.dictionary, Term(word, (meaning,), "bonus", 1))
            )
        for player in players:
            self.move(player.seat, "introduce")
        if seats[0] == "p":
            if not self.state.now.open_card:
                self.move(1, "entry", "1")
            self.move(1, "suggest").move(1, "keep")
        self.opening = self.listen()

    def move(self, seat, kind, value="", **more):
        self.state = rules.apply(self.state, Move(seat, kind, value, **more), self.phonics).state
        return self

    def say(self, seat, glosses, *, doubtful=False):
        spellings = {gloss: spelling for spelling, gloss in self._glosses().items()}
        sentence = " ".join(spellings[gloss] for gloss in glosses.split())
        return self.move(seat, "say", sentence, guess=BestReading(seat, sentence) if doubtful else None)

    def answer(self, seat, text):
        return self.move(seat, "know").move(seat, "answer", text).move(seat, "confirm")

    def leave(self, seat):
        players = [replace(one, bot=one.bot or one.seat == seat) for one in self.state.players]
        self.state = reseat(GAMES["gibberers"], self.state, players, players).state
        return self

    def listen(self):
        """Lets the bots act until they are done, and returns the sentences that they said."""
        said = []
        for _ in range(200):
            seats = [player.seat for player in self.state.players if player.bot]
            views = ((rules.view(self.state, seat, PHONICS), seat) for seat in seats)
            moves = (
                GAMES["gibberers"].bot(view, seat, self.phonics, load_world_facts(), self.chance)
                for view, seat in views
            )
            if not (move := next(filter(None, moves), None)):
                return said
            self.state = rules.apply(self.state, move, self.phonics).state
            self.made.append(move.kind)
            if move.kind == "say":
                said.append(" ".join(self._glosses()[word] for word in move.value.split()))
        raise AssertionError("the bots never fell quiet")

    def _glosses(self):
        now = self.state.now
        glosses = {term.word.spelling: term.meanings[0] for term in self.state.dictionary if term.meanings}
        secret = ((now.word, "WORD"), (now.support, "SUPPORT"))
        return glosses | {word.spelling: gloss for word, gloss in secret if word}


@pytest.fixture(scope="session")
def by_meaning():
    """Phonics with the real sentence model."""
    if not (folder := sentences_at_hand()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The sentence model is missing.")
    with closing(Meanings(folder)) as meanings, pytest.MonkeyPatch.context() as patch:
        patch.setattr("gibble.voice.meanings.PATIENCE_SECONDS", 120)
        yield RealPhonics(meanings=meanings)


@pytest.fixture
def table():
    return BotGame
