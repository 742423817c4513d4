"""What every file is reduced to: rows of cells, beside whatever was left out on the way."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self, TypeVar

from gibble.decks.deck import MAX_ROWS, DeckError
from gibble.decks.text import tidy

Counted = TypeVar("Counted")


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

    @property
    def sentence(self) -> str:
        return f"{self.place} {self.why}."


class Row(NamedTuple):
    number: int
    place: str
    cells: tuple[str, ...]
    # Whether an empty row follows it.
    spaced: bool = False
    # 1 if it only looks like a heading, and from 2 up by its level if Markdown marks it as one.
    # It may yet be a word above its definition.
    heading: int = 0

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""

    @property
    def line(self) -> str:
        return "\t".join(filter(str.strip, self.cells))

    @property
    def filled(self) -> list[str]:
        return list(filter(None, map(tidy, self.cells)))

    def holding(self, *cells: str) -> "Row":
        return self._replace(cells=cells)

    def left_out(self, why: str, *, bad: bool = False) -> LeftOut:
        return LeftOut(self.number, self.place, " | ".join(self.filled), why, bad)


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

    def having(self, outcomes: Iterable[Row | LeftOut]) -> Self:
        """With these in place of its rows."""
        found = list(outcomes)
        left_out = [*self.left_out, *(one for one in found if isinstance(one, LeftOut))]
        return replace(self, rows=[one for one in found if isinstance(one, Row)], left_out=left_out)

    def without(self, reason: Callable[[Row], str]) -> Self:
        """`reason` is empty for a row that stays."""
        return self.having(row.left_out(why) if (why := reason(row)) else row for row in self.rows)


def share(truths: Iterable[object]) -> float:
    found = [bool(truth) for truth in truths]
    return sum(found) / len(found) if found else 0


def within_limit(rows: Iterable[Counted]) -> Iterator[Counted]:
    for number, row in enumerate(rows):
        if number >= MAX_ROWS:
            raise DeckError(f"The file has more than {MAX_ROWS:,} rows, the limit for a deck.")
        yield row
