"""What every file is reduced to: rows of cells, beside whatever was left out on the way."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from gibble.decks.deck import MAX_CELLS, MAX_ROWS, DeckError
from gibble.decks.text import tidy


class UnclearError(Exception):
    """A question for the player. Each answer is the wishes that would give one reading."""

    def __init__(self, question: str, *answers: Mapping[str, str]) -> None:
        super().__init__(question)
        self.answers = answers


class LeftOut(NamedTuple):
    number: int
    place: str
    text: str
    # The rest of a sentence that starts with the place.
    why: str
    # It was meant as a card, so the deck is not kept without it unless the player agrees.
    bad: bool = False


class Row(NamedTuple):
    number: int
    place: str
    cells: tuple[str, ...]
    # Whether an empty row follows it.
    spaced: bool = False
    # 1 if it only looks like one, and from 2 up by its level in Markdown.
    heading: int = 0

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""

    @property
    def line(self) -> str:
        return "\t".join(filter(str.strip, self.cells))

    @property
    def filled(self) -> list[str]:
        return list(filter(str.strip, self.cells))

    def holding(self, *cells: str) -> "Row":
        return Row(self.number, self.place, cells, self.spaced, self.heading)

    def left_out(self, why: str, *, bad: bool = False) -> LeftOut:
        return LeftOut(self.number, self.place, tidy(" | ".join(self.filled)), why, bad)


@dataclass(frozen=True)
class Table:
    rows: Sequence[Row] = ()
    left_out: Sequence[LeftOut] = ()
    # The columns' names, where they are known. It is no longer among the rows.
    header: tuple[str, ...] = ()
    # Of a sheet, in a workbook of several.
    title: str = ""
    # How its lines were cut into cells. It is empty where the file itself has cells.
    split: str = ""

    def __post_init__(self) -> None:
        if len(self.rows) > MAX_ROWS or sum(len(row.cells) for row in self.rows) > MAX_CELLS:
            raise DeckError(f"The file has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells, the limit.")

    def having(self, outcomes: Iterable[Row | LeftOut]) -> Self:
        """With these in place of its rows."""
        found = list(outcomes)
        left_out = [*self.left_out, *(one for one in found if isinstance(one, LeftOut))]
        return replace(self, rows=[one for one in found if isinstance(one, Row)], left_out=left_out)

    def each_cell(self) -> Self:
        return self.having(row.holding(cell) for row in self.rows for cell in row.filled)

    def without(self, reason: Callable[[Row], str]) -> Self:
        """`reason` is empty for a row that stays."""
        return self.having(row.left_out(why) if (why := reason(row)) else row for row in self.rows)


def share(truths: Iterable[object]) -> float:
    found = [bool(truth) for truth in truths]
    return sum(found) / len(found) if found else 0
