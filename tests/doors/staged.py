"""Doors with all of the staging that a room offers a game, to test the room's side of it."""

from dataclasses import replace

from gibble.games.evening import Highlight
from gibble.games.game import by_name
from gibble.games.languages import Language, Phrase
from gibble.games.moves import Word, line
from gibble.games.settings import LANGUAGE, Setting
from tests.doors import game

ROUNDS = Setting("door_rounds", ("2", "3"), default=lambda company: "3" if company.alone else "2")
# What each game began from.
SETUPS = []


def word(number):
    return Word("o" + "ko" * number, "OW" + " K OW" * number)


def start(setup):
    SETUPS.append(setup)
    # Each game adds a word, and its board's finders stand for the words so far.
    step, kept = game.start(setup), len(setup.language.phrases) if setup.language else 0
    return replace(step, state=replace(step.state, finders=("kept",) * kept))


def view(state, seat, phonics):
    shown = game.view(state, seat, phonics)
    return replace(shown, together=True, good_to_stop=state.round == 2 and not state.opened)


def language(board):
    numbers = range(1, board.finders.count("kept") + 2)
    phrases = tuple(Phrase(word(number), (f"door {number}",), known=2) for number in numbers)
    return Language("Doorish", phrases) if board.round > 1 else None


STAGED = by_name(
    replace(
        game.DOORS,
        start=start,
        view=view,
        settings=(ROUNDS, LANGUAGE),
        needs_the_app=lambda setup: setup.alone,
        minutes=lambda setup: 22 * int(ROUNDS.of(setup.settings)) * len(setup.players),
        previously=lambda state: [line("doors.door", number=state.round)],
        highlights=lambda board: [Highlight("word", word(1), "a door", "Ada")],
        language=language,
    )
)
