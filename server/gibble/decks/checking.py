"""Rows become cards here. Whatever does not, be it a row, a column or part of a cell, is reported."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from gibble.decks.columns import EVERY_CELL, Choice, Columns
from gibble.decks.deck import ENTRIES_ON_A_CARD, MAX_CARDS, DeckError
from gibble.decks.markup import BLANK, CLOZE
from gibble.decks.pairs import bare
from gibble.decks.rows import LeftOut, Row
from gibble.decks.text import EMOJI, LONGEST_TERM, MOST_IN_A_PICTURE, keyword, length, tidy, word_and_picture
from gibble.games.cards import DEFINITIONS, ICONS, Card, Entry, Icon

ICONS_IN_GENERATION = {1: 1, 2: 1, 3: 1, 4: 2, 5: 3}
LONGEST_CELL = 300
LONGEST_MEANING = 60
TOO_MANY = f"The file has more than {MAX_CARDS:,} cards, the limit for a deck."

SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|ERROR!)")
GENERATION = re.compile(r"(?:generation|gen)?\s*(\d+(?:[.,]\d+)?(?:e[+-]?\d+)?)")
NEXT_SENSE = re.compile(r"(An?|The|To|\d[.)]|[-•]) ")

Cells = Mapping[str, str]


class _BadRowError(Exception):
    """Its text is the rest of a sentence that starts with the row's place."""


class Draft(NamedTuple):
    """A definition, or an entry that is on no card yet. What the app is to propose is None."""

    meanings: tuple[str, ...]
    generation: int | None = None
    icons: tuple[Icon, ...] | None = None
    picture: str | None = None
    card: str = ""

    @property
    def name(self) -> str:
        return self.meanings[0]


def sorted_out(sheets: Sequence[Columns], chosen: dict[Columns, Choice]) -> tuple[list[Draft], list[LeftOut]]:
    """A repeat counts once, since two of them in a round could not be told apart."""
    drafts: dict[str, Draft] = {}
    left_out: list[LeftOut] = []
    for sheet in sheets:
        if sheet in chosen:
            found = list(_take(sheet, chosen[sheet], drafts))
        else:
            found = [
                row.left_out(f"is on a sheet for {sheet.choices[0].game.title()}") for row in sheet.table.rows
            ]
        left_out += sorted([*sheet.table.left_out, *found], key=lambda one: one.number)
    return list(drafts.values()), [one for one in left_out if one.text or one.bad]


def _take(sheet: Columns, choice: Choice, drafts: dict[str, Draft]) -> Iterator[LeftOut]:
    """Adds its cards to `drafts`, and gives the rest."""
    fields, rows = sheet.fields(choice._replace(at=max(choice.at, 0))), sheet.table.rows
    if choice.at == EVERY_CELL:
        rows = sheet.table.each_cell().rows
    # A fault in gibble's own format is a slip to mend. A list from elsewhere just has rows that are no cards.
    strict = not sheet.is_foreign if choice.game == DEFINITIONS else "generation" in fields
    held: Counter[tuple[int | None, str]] = Counter()
    used: list[tuple[Row, Draft]] = []
    for row in rows:
        cells = {name: sheet.cell(row, at) for name, at in fields.items()}
        try:
            if sheet.is_own and any(map(tidy, row.cells[len(sheet.table.header) :])):
                raise _BadRowError("has more cells than the header: put text with commas in quotation marks")
            draft = _definition(cells, sheet.is_foreign) if choice.game == DEFINITIONS else draft_from(cells)
            if draft.name.casefold() in drafts:
                yield row.left_out("is a repeat", bad="generation" in fields)
                continue
            if draft.card and held[draft.generation, draft.card] == ENTRIES_ON_A_CARD:
                raise _BadRowError(f"is a sixth entry for card {draft.card} of Generation {draft.generation}")
        except _BadRowError as fault:
            yield row.left_out(str(fault), bad=strict)
            continue
        held[draft.generation, draft.card] += 1
        drafts[draft.name.casefold()] = draft
        used.append((row, draft))
        if len(drafts) > MAX_CARDS * (1 if choice.game == DEFINITIONS else ENTRIES_ON_A_CARD):
            raise DeckError(TOO_MANY)
    where = f' of sheet "{sheet.table.title}"' if sheet.table.title else ""
    for at, name in sheet.names.items():
        label = (name.lower() if name == f"Column {at + 1}" else f'the column "{name}"') + where
        if at == choice.at:
            rests = (_not_in(sheet.cell(row, max(at, 0)), " ".join(draft.meanings)) for row, draft in used)
            place, why = f"Some of {label}", "is not put on the cards"
        else:
            rests = (tidy(sheet.cell(row, at)) for row, _ in used if at >= 0 and at not in fields.values())
            place, why = f"{label[0].upper()}{label[1:]}", "is not used"
        yield LeftOut(rows[-1].number + 1, place, " | ".join(dict.fromkeys(filter(None, rests))), why)


def _not_in(cell: str, card: str) -> str:
    if cell == card:
        return ""
    kept = set(re.findall(r"\w+", card.casefold()))
    return " ".join(word for word in re.findall(r"\w+", tidy(cell)) if word.casefold() not in kept)


def _definition(cells: Cells, from_elsewhere: bool) -> Draft:
    """A new line in a cell is mere wrapping, unless it starts like another definition."""
    cell = cells["definition"]
    cell = bare(CLOZE.sub(BLANK, cell)) if from_elsewhere or "{{c" in cell else cell
    text, *rest = list(filter(None, map(tidy, cell.split("\n")))) or [""]
    for line in rest[:LONGEST_CELL]:
        text += f"; {line}" if NEXT_SENSE.match(line) and text[-1] not in ".,;:!?" else f" {line}"
    return Draft((_text({"definition": text}, "definition"),))


def draft_from(cells: Cells) -> Draft:
    if "generation" not in cells:
        word, emoji = word_and_picture(cells["meanings"])
        meanings = _meanings({"meanings": word})
        if length(meanings[0]) > LONGEST_TERM + 1:
            raise _BadRowError("is too long for a word to teach")
        return Draft(meanings, picture=emoji or None)
    generation = _generation(cells)
    meanings = _meanings(cells)
    icons = _icons(cells, generation) if "icons" in cells else None
    picture = _picture(cells) if "picture" in cells else None
    card = keyword(_text(cells, "card", needed=False)).removesuffix(".0")
    return Draft(meanings, generation, icons, picture, card)


def cards_from(drafts: Iterable[Draft]) -> tuple[Card, ...]:
    """Entries that name no card are dealt into cards of five, in the order written."""
    cards: dict[tuple[int, str | int], list[Entry]] = {}
    dealt = {generation: count() for generation in ICONS_IN_GENERATION}
    for draft in drafts:
        assert draft.generation and draft.icons, "a list of words has had its proposals"
        label = draft.card or next(dealt[draft.generation]) // ENTRIES_ON_A_CARD
        entry = Entry(draft.meanings, draft.icons, draft.picture or "")
        cards.setdefault((draft.generation, label), []).append(entry)
    if len(cards) > MAX_CARDS:
        raise DeckError(TOO_MANY)
    return tuple(Card(generation, tuple(entries)) for (generation, _), entries in cards.items())


def _text(cells: Cells, column: str, *, needed: bool = True) -> str:
    cell = tidy(cells.get(column, ""))
    if needed and not cell:
        raise _BadRowError(f"has no {column}")
    if len(cell) > LONGEST_CELL:
        raise _BadRowError(f"has more than {LONGEST_CELL} characters for its {column}")
    if SPREADSHEET_ERROR.fullmatch(cell):
        raise _BadRowError(f"has the spreadsheet error {cell} for its {column}")
    return cell


def _generation(cells: Cells) -> int:
    text = _text(cells, "generation")
    written = GENERATION.fullmatch(keyword(text))
    number = float(written[1].replace(",", ".")) if written else 0
    if number not in ICONS_IN_GENERATION:
        raise _BadRowError(f'has "{text}" for its generation, which must be a number from 1 to 5')
    return int(number)


def _meanings(cells: Cells) -> tuple[str, ...]:
    meanings: dict[str, str] = {}
    _text(cells, "meanings")
    for meaning in map(tidy, re.split(r"[/,;|\n]", cells["meanings"])):
        if len(meaning) > LONGEST_MEANING:
            raise _BadRowError(f"has a meaning of more than {LONGEST_MEANING} characters")
        if meaning:
            meanings.setdefault(meaning.casefold(), meaning)
    if not meanings:
        raise _BadRowError("has no meanings")
    return tuple(meanings.values())


def _icons(cells: Cells, generation: int) -> tuple[Icon, ...]:
    names = [name for name in re.findall(r"\w+", keyword(_text(cells, "icons"))) if name != "and"]
    for name in names:
        if name not in ICONS:
            raise _BadRowError(f'has the icon "{name}", which is not one of {", ".join(ICONS)}')
    needed = ICONS_IN_GENERATION[generation]
    if len(names) != needed:
        icons = "1 icon" if needed == 1 else f"{needed} icons"
        raise _BadRowError(f"needs {icons} in Generation {generation}, but has {len(names)}")
    return tuple(icon for name in names for icon in ICONS if icon == name)


def _picture(cells: Cells) -> str:
    picture = _text(cells, "picture", needed=False)
    # Excel's plain CSV saves each emoji as question marks.
    if not picture.strip("?"):
        return ""
    composed = picture.replace(" ", "")
    rest, count = EMOJI.subn("", composed)
    if rest or count > MOST_IN_A_PICTURE:
        raise _BadRowError(f'has "{picture}" for its picture, which must be up to three emoji or nothing')
    return composed
