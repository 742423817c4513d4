"""The keepsake that a finished game leaves."""

import csv
import io

from gibble.games.flibble.board import Board as FlibbleBoard
from gibble.games.moves import TABLE, Phonics, line
from gibble.games.party import matches
from gibble.games.party.matches import Match
from gibble.host.saves import Record
from gibble.host.store import timestamp
from gibble.lines.catalogue import plain, render

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def make_record(identifier: str, match: Match, phonics: Phonics) -> Record:
    board = matches.view(match, TABLE, phonics).board
    title = plain(render(line("party.flibble"))) if isinstance(board, FlibbleBoard) else board.civilization
    return Record(
        identifier, match.game, title, tuple(player.name for player in match.players), timestamp(), board
    )


def as_csv(record: Record) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows([_as_text(cell) for cell in row] for row in _rows(record))
    return sheet.getvalue().encode("utf-8-sig")


def _as_text(cell: str | int) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS) else cell


def _rows(record: Record) -> list[tuple[str | int, ...]]:
    board = record.board
    if isinstance(board, FlibbleBoard):
        return [
            ("round", "word", "definition", "author", "matched", "forbidden"),
            *(
                (
                    made.round,
                    made.word.spelling,
                    made.definition,
                    made.author,
                    made.matched,
                    "yes" * made.disqualified,
                )
                for made in board.coinages
            ),
        ]
    great = {word.word: word for word in board.great_words}
    mentors = {lesson.word: lesson.mentor for lesson in board.lessons}
    rows: list[tuple[str | int, ...]] = [
        ("word", "meanings", "sounds", "generation", "origin", "mentor", "great word", "helped teach", "note")
    ]
    for term in board.dictionary:
        honour = great.get(term.word)
        honours = ("yes", " / ".join(honour.taught), honour.note) if honour else ("", "", "")
        meanings, mentor = " / ".join(term.meanings), mentors.get(term.word, "")
        rows.append(
            (term.word.spelling, meanings, term.word.sounds, term.generation, term.origin, mentor, *honours)
        )
    return rows
