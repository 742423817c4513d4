"""A bot's part in each phase of Gibberers. The table's own decisions are left to its people."""

import random
from dataclasses import replace

from gibble.games.bots.choosing import offered
from gibble.games.bots.ideas import likened
from gibble.games.bots.world_facts import WorldFacts
from gibble.games.cards import Entry
from gibble.games.gibberers.board import Board
from gibble.games.gibberers.bots import mentor, student
from gibble.games.moves import Move, Phonics, View

# The drawings that explain best come first.
DRAWINGS_CONSIDERED = 6
ROUND = ("prepare", "enlighten", "disclose")


def choose(
    view: View[Board], seat: int, phonics: Phonics, facts: WorldFacts, chance: random.Random
) -> Move | None:
    # Doubtful talk may be noise: no reason to reply or spend a token, but of use if a guess is asked for.
    if not student.is_nudged(view.board):
        sure = tuple(talk for talk in view.board.talk if not talk.doubt)
        view = replace(view, board=replace(view.board, talk=sure))
    board = _acquainted(view.board, facts, phonics) if view.offers and view.phase in ROUND else view.board
    view = replace(view, board=board)
    if seat in view.waiting and board.coining and offered(view, "suggest"):
        doubtful = board.coining.confused_with and chance.random() < 0.5
        return Move(seat, "keep" if board.coining.draft and not doubtful else "suggest")
    match view.phase:
        case "founding" if offer := offered(view, "meaning"):
            return Move(seat, "meaning", chance.choice(offer.choices[:DRAWINGS_CONSIDERED]).value)
        case "ritual" if offered(view, "introduce"):
            return Move(seat, "introduce")
        case "prepare" if offered(view, "entry"):
            return mentor.prepare(view, seat, facts, chance)
        case "enlighten" if seat == board.mentor:
            return mentor.enlighten(view, seat, phonics, facts, chance)
        case "enlighten":
            return student.choose(view, seat, phonics, facts) or student.hunch(view, seat, phonics, facts)
        case "disclose" if offered(view, "disclose"):
            return mentor.disclose(view, seat, phonics, facts)
    return None


def _acquainted(board: Board, facts: WorldFacts, phonics: Phonics) -> Board:
    def each(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        return tuple(likened(entry, facts, phonics) for entry in entries)

    return replace(
        board,
        cards=tuple(replace(card, entries=each(card.entries)) for card in board.cards),
        entry=board.entry and likened(board.entry, facts, phonics),
        own_ideas=each(board.own_ideas),
    )
