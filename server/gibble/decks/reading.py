"""The one way from a player's file to a deck: rows, cells and one column of cards, or else a question."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from gibble.decks.checking import Draft, cards_from, sorted_out
from gibble.decks.columns import Choice, Columns
from gibble.decks.deck import MAX_CELLS, Deck, DeckError
from gibble.decks.files import open_file
from gibble.decks.headers import header_rank, is_knowledge_header
from gibble.decks.markup import without_html
from gibble.decks.pairs import pair
from gibble.decks.pictures import pictured
from gibble.decks.proposals import proposed
from gibble.decks.rows import LeftOut, Row, Table, UnclearError
from gibble.decks.splitting import NONE, explained, is_typed, split, usual_split
from gibble.decks.tables import as_lines, with_header, without_layout
from gibble.decks.text import keyword, tidy
from gibble.games.cards import DEFINITIONS, KNOWLEDGE, DeckKind

LONGEST_NAME = 40
FIRST_ROWS, FIRST_CARDS, MOST_ANSWERS = 6, 3, 6
NOTES_SHEET = re.compile(r"\b(notes?|read ?me|instructions?|about|info|cover|help|summary|metadata)\b", re.I)


@dataclass(frozen=True)
class Wishes:
    """What the player says of a file. Whatever is None is worked out."""

    game: DeckKind | None = None
    column: str | None = None
    encoding: str | None = None
    split: str | None = None


class Answer(NamedTuple):
    """One reading of an unclear file, and the wishes that would settle on it."""

    wishes: dict[str, str]
    game: DeckKind
    cards: int
    first: list[str]


@dataclass(frozen=True)
class Reading:
    deck: Deck
    # How its lines were split, and its first rows as that left them, under their columns' names.
    split: str
    rows: list[list[str]]
    # The one that holds the definitions or the words, and all that could be chosen.
    column: str
    columns: tuple[str, ...]
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...]
    # Whether it was a list of words, so that the app proposed the rest.
    proposed: bool
    # While there is one, the deck is empty.
    question: str = ""
    answers: tuple[Answer, ...] = ()

    def to_keep(self, *, skip_bad_rows: bool = False) -> Deck:
        if self.question:
            names = " or ".join(dict.fromkeys(name for answer in self.answers for name in answer.wishes))
            raise DeckError(f"{self.question} Choose its {names}.")
        bad = [row for row in self.left_out if row.bad]
        if bad and not (skip_bad_rows and self.deck.count):
            raise BadRowsError(bad[0].sentence, len(bad) if self.deck.count else 0)
        if not self.deck.count:
            causes = (row.sentence for row in self.left_out[-1:])
            raise DeckError(" ".join(["The file has no cards in it.", *causes]))
        return self.deck


class BadRowsError(DeckError):
    """Names the first. `skippable` is how many there are, if a deck would be left without them."""

    def __init__(self, sentence: str, skippable: int) -> None:
        super().__init__(sentence)
        self.skippable = skippable


def read_deck(filename: str, content: bytes) -> Deck:
    """As it is kept when the player has no wishes."""
    return read_file(filename, content, Wishes()).to_keep()


def read_file(filename: str, content: bytes, wishes: Wishes) -> Reading:
    if keyword(wishes.column or "") == "whole line":
        wishes = replace(wishes, column=None, split=NONE, game=wishes.game or DEFINITIONS)
    try:
        reading, drafts = _read(filename, content, wishes)
    except UnclearError as doubt:
        if not (found := list(_answers(filename, content, wishes, doubt, {}))):
            raise DeckError(f"{doubt} No reading of it gives any cards.") from None
        answers = tuple(answer for answer, _ in found[:MOST_ANSWERS])
        return replace(found[0][1], left_out=(), notes=(), question=str(doubt), answers=answers)
    if reading.deck.game == DEFINITIONS:
        return replace(reading, deck=replace(reading.deck, definitions=tuple(one.name for one in drafts)))
    cards = cards_from(proposed(drafts) if reading.proposed else pictured(drafts))
    return replace(reading, deck=replace(reading.deck, cards=cards))


def deck_name(wanted: str) -> str:
    return " ".join(re.findall(r"[\w'.-]+", tidy(wanted)))[:LONGEST_NAME].strip(" .-") or "my deck"


def _answers(
    filename: str, content: bytes, wishes: Wishes, doubt: UnclearError, before: dict[str, str]
) -> Iterator[tuple[Answer, Reading]]:
    """Each is tried, so that none leads to a second question."""
    for answer in doubt.answers[:MOST_ANSWERS]:
        said: dict[str, Any] = {**before, **answer}
        if said == before:
            continue
        try:
            with suppress(DeckError):
                reading, drafts = _read(filename, content, replace(wishes, **said))
                # A question of encoding is settled by seeing the letters that are in doubt.
                names = sorted((one.name for one in drafts), key=lambda n: "encoding" in said and n.isascii())
                if names:
                    yield Answer(said, reading.deck.game, len(names), names[:FIRST_CARDS]), reading
        except UnclearError as further:
            yield from _answers(filename, content, wishes, further, said)


def _read(filename: str, content: bytes, wishes: Wishes) -> tuple[Reading, list[Draft]]:
    """The reading's deck is still empty."""
    sheets = _sheets(open_file(filename, content, wishes.encoding, whole_lines=bool(wishes.split)), wishes)
    if wishes.split and not any(sheet.table.split for sheet in sheets):
        raise DeckError("The file has columns already, and no lines to split: choose a column instead.")
    chosen = _choose([sheet for sheet in sheets if sheet.table.rows] or sheets[:1], wishes)
    first, choice = next(iter(chosen.items()))
    drafts, left_out = sorted_out(sheets, chosen)
    # A Windows path splits at both kinds of slash, whichever computer the file came from.
    name = deck_name(re.sub(r"\.[^\W\d]\w{0,7}$", "", PureWindowsPath(filename).name))
    shown = {at: name for at, name in first.names.items() if at >= 0}
    rows = [
        [*shown.values()],
        *([tidy(row.cell(at)) for at in shown] for row in first.table.rows[:FIRST_ROWS]),
    ]
    return Reading(
        Deck(name, choice.game),
        first.table.split,
        rows,
        first.names.get(choice.at, ""),
        tuple(dict.fromkeys(name for sheet in chosen for name in sheet.names.values())),
        tuple(left_out),
        tuple(_notes(first, choice, drafts)) if choice.game == DEFINITIONS and drafts else (),
        choice.game == KNOWLEDGE and any(sheet.is_word_list for sheet in chosen),
    ), drafts


def _sheets(tables: Sequence[Table], wishes: Wishes) -> list[Columns]:
    """In a workbook, a sheet may only be notes about the others, or go on from the one before."""
    if sum(len(row.cells) for table in tables for row in table.rows) > MAX_CELLS:
        raise DeckError(f"The file has more than {MAX_CELLS:,} cells, the limit for a deck.")
    tables = [without_layout(table) for table in tables]
    sheets: list[Columns] = []
    for table in tables:
        remark = len(table.rows) == len(table.rows[0].filled) == 1 if table.rows else False
        others = any(one.rows and not NOTES_SHEET.search(one.title) for one in tables if one is not table)
        headed = any(header_rank(row.cells) for row in table.rows[:FIRST_ROWS])
        if others and not headed and (remark or NOTES_SHEET.search(table.title)):
            table = table.without(lambda _: "is on a sheet of notes")
        sheet = _in_columns(table, wishes)
        before = sheets[-1].table.header if sheets else ()
        if is_knowledge_header(before) and not sheet.table.header and not sheet.is_word_list:
            sheet = Columns(replace(sheet.table, header=before))
        sheets.append(sheet)
    return sheets


def _in_columns(table: Table, wishes: Wishes) -> Columns:
    if is_typed(table):
        lines = as_lines(table)
        how = wishes.split or (NONE if not is_typed(replace(lines, split="")) else "")
        table = split(lines, how) if how else usual_split(lines)
        if table.split == NONE:
            return Columns(table)
        table = with_header(
            replace(table, header=table.header if len(table.header) > 1 else ()), wishes.column
        )
    else:
        table = with_header(table, wishes.column)
        table = explained(table) if table.split and not (table.header or wishes.column) else table
    sheet = Columns(table)
    return Columns(table.having(map(_without_markup, table.rows))) if sheet.is_paired else sheet


def _without_markup(row: Row) -> Row:
    return row.holding(*(without_html(cell, row.cells[0] if at else "") for at, cell in enumerate(row.cells)))


def _choose(sheets: Sequence[Columns], wishes: Wishes) -> dict[Columns, Choice]:
    found = {sheet: sheet.find(wishes.column) if wishes.column else None for sheet in sheets}
    if wishes.column and all(at is None for at in found.values()):
        names = ", ".join(dict.fromkeys(f'"{name}"' for sheet in sheets for name in sheet.names.values()))
        raise DeckError(f'The file has no column "{wishes.column}": its columns are {names or "empty"}.')
    sure = [sheet for sheet in sheets if sheet.is_own] or sheets
    games = {sheet.game: sheet.table.title for sheet in reversed(sure)}
    if len(games) > 1 and not wishes.game:
        both = " and ".join(f'{game.title()} on sheet "{title}"' for game, title in sorted(games.items()))
        raise UnclearError(
            f"The workbook holds both games, {both}.", *({"game": game} for game in sorted(games))
        )
    game = wishes.game or (sure[0].game if len(sheets) > 1 else None)
    taken = [sheet for sheet in sheets if sheet.game == game] or sheets
    return {sheet: sheet.choose(game, found[sheet]) for sheet in taken}


def _notes(sheet: Columns, choice: Choice, drafts: Sequence[Draft]) -> Iterator[str]:
    if choice.at < 0 or sheet.holds_words(choice.at):
        yield f"These are words and not definitions: another column, or {KNOWLEDGE.title()}, may suit them."
    elif sheet.quotes_the_word(choice.at):
        yield "Most of these hold the word that they define, which gives the card away."
    whole = drafts if sheet.table.split == NONE and not sheet.is_own else ()
    if glued := next((draft for draft in whole if pair(draft.name)), None):
        yield f'A line such as "{glued.name}" is kept whole, though it may be a word and its definition.'
