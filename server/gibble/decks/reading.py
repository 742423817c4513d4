"""The one way from a player's file to a deck: rows, cells and one column of cards, or else a question."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from gibble.decks.checking import Draft, cards_from, sorted_out
from gibble.decks.columns import Choice, Columns
from gibble.decks.deck import Deck, DeckError
from gibble.decks.files import open_file
from gibble.decks.headers import header_rank, is_knowledge_header, with_header
from gibble.decks.layout import without_layout
from gibble.decks.pairs import pair
from gibble.decks.pictures import pictured
from gibble.decks.proposals import proposed
from gibble.decks.rows import LeftOut, Table, UnclearError
from gibble.decks.splitting import NONE, PAIRS, in_cells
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
            raise BadRowsError(f"{bad[0].place} {bad[0].why}.", len(bad) if self.deck.count else 0)
        if not self.deck.count:
            causes = (f"{row.place} {row.why}." for row in self.left_out[-1:])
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
    # A Windows path splits at both kinds of slash, whichever computer the file came from.
    name = deck_name(re.sub(r"\.[^\W\d]\w{0,7}$", "", PureWindowsPath(filename).name))

    @cache
    def opened(encoding: str | None, split: str | None) -> list[Table]:
        tables = open_file(filename, content, encoding, whole_lines=split not in (None, PAIRS))
        return [in_cells(without_layout(table), split) for table in _without_notes(tables)]

    def read(**said: Any) -> tuple[Reading, list[Draft]]:
        wished = replace(wishes, **said)
        return _read(name, opened(wished.encoding, wished.split), wished)

    try:
        reading, drafts = read()
    except UnclearError as doubt:
        if not (found := list(islice(_answers(read, doubt, {}), MOST_ANSWERS))):
            # The likeliest reading may name a cause, such as a limit.
            with suppress(UnclearError):
                read(**doubt.answers[0])
            raise DeckError(f"{doubt} No reading of it gives any cards.") from None
        answers = tuple(answer for answer, _ in found)
        return replace(found[0][1], left_out=(), notes=(), question=str(doubt), answers=answers)
    if reading.deck.game == DEFINITIONS:
        return replace(reading, deck=replace(reading.deck, definitions=tuple(one.name for one in drafts)))
    cards = cards_from(proposed(drafts) if reading.proposed else pictured(drafts))
    return replace(reading, deck=replace(reading.deck, cards=cards))


def deck_name(wanted: str) -> str:
    return " ".join(re.findall(r"[\w'.-]+", tidy(wanted)))[:LONGEST_NAME].strip(" .-") or "my deck"


def _answers(
    read: Callable[..., tuple[Reading, list[Draft]]], doubt: UnclearError, before: dict[str, str]
) -> Iterator[tuple[Answer, Reading]]:
    """Each is tried, so that none leads to a second question."""
    for answer in doubt.answers:
        if before.keys() & answer.keys():
            continue
        said = {**before, **answer}
        try:
            with suppress(DeckError):
                reading, drafts = read(**said)
                # A question of encoding is settled by seeing the letters that are in doubt.
                names = sorted((one.name for one in drafts), key=lambda n: "encoding" in said and n.isascii())
                if names:
                    yield Answer(said, reading.deck.game, len(names), names[:FIRST_CARDS]), reading
        except UnclearError as further:
            yield from _answers(read, further, said)


def _without_notes(tables: Sequence[Table]) -> Iterator[Table]:
    """In a workbook, a sheet may only be notes about the others."""
    for table in tables:
        notes = sum(len(row.filled) for row in table.rows[:2]) == 1 or NOTES_SHEET.search(table.title)
        others = any(one.rows and not NOTES_SHEET.search(one.title) for one in tables if one is not table)
        headed = any(header_rank(row.cells) for row in table.rows[:FIRST_ROWS])
        yield table.without(lambda _: "is on a sheet of notes") if notes and others and not headed else table


def _read(name: str, tables: Sequence[Table], wishes: Wishes) -> tuple[Reading, list[Draft]]:
    """The reading's deck is still empty."""
    sheets: list[Columns] = []
    for table in tables:
        sheet = Columns(with_header(table, wishes.column))
        # A sheet may go on from the one before.
        before = sheets[-1].table.header if sheets else ()
        goes_on = is_knowledge_header(before) and not (sheet.table.header or sheet.is_word_list)
        sheets.append(Columns(replace(table, header=before)) if goes_on else sheet)
    chosen = _choose([sheet for sheet in sheets if sheet.table.rows] or sheets[:1], wishes)
    first, choice = next(iter(chosen.items()))
    drafts, left_out = sorted_out(sheets, chosen)
    shown = {at: name for at, name in first.names.items() if at >= 0}
    rows = [[tidy(row.cell(at)) for at in shown] for row in first.table.rows[:FIRST_ROWS]]
    return Reading(
        Deck(name, choice.game),
        first.table.split,
        [[*shown.values()], *rows],
        first.names.get(choice.at, ""),
        tuple(dict.fromkeys(name for sheet in chosen for name in sheet.names.values())),
        tuple(left_out),
        tuple(_notes(first, choice, drafts)) if choice.game == DEFINITIONS and drafts else (),
        choice.game == KNOWLEDGE and any(sheet.is_word_list for sheet in chosen),
    ), drafts


def _choose(sheets: Sequence[Columns], wishes: Wishes) -> dict[Columns, Choice]:
    found = {sheet: sheet.find(wishes.column) if wishes.column else None for sheet in sheets}
    if wishes.column and all(at is None for at in found.values()):
        names = ", ".join(dict.fromkeys(f'"{name}"' for sheet in sheets for name in sheet.names.values()))
        raise DeckError(f'The file has no column "{wishes.column}": its columns are {names or "empty"}.')
    sure = [sheet for sheet in sheets if sheet.is_own] or sheets
    games = {sheet.choices[0].game: sheet.table.title for sheet in reversed(sure)}
    if len(games) > 1 and not wishes.game:
        both = " and ".join(f'{game.title()} on sheet "{title}"' for game, title in sorted(games.items()))
        raise UnclearError(
            f"The workbook holds both games, {both}.", *({"game": one} for one in sorted(games))
        )
    game = wishes.game or (sure[0].choices[0].game if len(sheets) > 1 else None)
    taken = [sheet for sheet in sheets if sheet.choices[0].game == game] or sheets
    return {sheet: sheet.choose(game, found[sheet]) for sheet in taken}


def _notes(sheet: Columns, choice: Choice, drafts: Sequence[Draft]) -> Iterator[str]:
    if sheet.holds_words(choice.at):
        yield f"These are words and not definitions: another column, or {KNOWLEDGE.title()}, may suit them."
    elif sheet.quotes_the_word(choice.at):
        yield "Most of these hold the word that they define, which gives the card away."
    whole = drafts if sheet.table.split == NONE and not sheet.is_own else ()
    if glued := next((draft for draft in whole if pair(draft.name)), None):
        yield f'A line such as "{glued.name}" is kept whole, though it may be a word and its definition.'
