"""What outlasts a game: its record's spreadsheet, and its part in the evening's reel."""

from gibble.games.evening import Highlight
from gibble.games.game import Row, Summary
from gibble.games.gibberers.board import Board
from gibble.games.gibberers.ending import reel

COLUMNS = (
    "word", "meanings", "sounds", "generation", "origin", "mentor", "great word", "helped teach", "note",
    "round",
)  # fmt: skip


def summary(board: Board) -> Summary:
    great = {word.word: word for word in board.great_words}
    lessons = {lesson.word: lesson for lesson in board.lessons}
    rows: list[Row] = [COLUMNS]
    for term in board.dictionary:
        word, honour, lesson = term.word, great.get(term.word), lessons.get(term.word)
        honours = ("yes", " / ".join(honour.taught), honour.note) if honour else ("", "", "")
        mentor, result = (lesson.mentor, "won" if lesson.success else "lost") if lesson else ("", "")
        meanings = " / ".join(term.meanings)
        rows.append(
            (word.spelling, meanings, word.sounds, term.generation, term.origin, mentor, *honours, result)
        )
    marked = {"head start": board.head_start} if board.head_start else {}
    return Summary({"score": board.score, "level": board.level, **marked}, rows, board.civilization)


def highlights(board: Board) -> list[Highlight]:
    return [
        Highlight(
            "misunderstanding" if moment.hunch else "word",
            moment.word,
            moment.meaning,
            moment.name,
            taken_for=moment.hunch,
        )
        for moment in reversed(reel(board.lessons, board.dictionary, board.great_words))
    ]
