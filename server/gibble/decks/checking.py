"""Rows become definitions or cards here, or the first bad row is named with its cause."""

import re
from collections.abc import Iterable
from itertools import count

from gibble.decks.deck import ENTRIES_ON_A_CARD, MAX_CARDS, DeckError
from gibble.decks.rows import Row
from gibble.decks.text import keyword, tidy
from gibble.games.cards import ICONS, Card, Entry, Icon

ICONS_IN_GENERATION = {1: 1, 2: 1, 3: 1, 4: 2, 5: 3}
LONGEST_CELL = 300
LONGEST_MEANING = 60
TOO_MANY = f"The file has more than {MAX_CARDS:,} cards, the limit for a deck."

SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|ERROR!)")
GENERATION = re.compile(r"(?:generation|gen)?\s*(\d+(?:[.,]\d+)?(?:e[+-]?\d+)?)")
_SYMBOL = r"[©®\u203c-\u3299\U0001f000-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
EMOJI = re.compile(rf"[\U0001f1e6-\U0001f1ff]{{2}}|[0-9#*]\ufe0f?\u20e3|{_SYMBOL}(\u200d{_SYMBOL}){{0,4}}")


def definitions_from(rows: Iterable[Row]) -> tuple[str, ...]:
    """A repeated definition counts once, since two of them in a round could not be told apart."""
    definitions: dict[str, str] = {}
    for number, row in enumerate(rows, 1):
        if number > MAX_CARDS:
            raise DeckError(TOO_MANY)
        definition = _needed(row, "definition")
        definitions.setdefault(definition.casefold(), definition)
    return tuple(definitions.values())


def cards_from(rows: Iterable[Row]) -> tuple[Card, ...]:
    """Entries that name no card are dealt into cards of five, in the order written."""
    cards: dict[tuple[int, str | int], list[Entry]] = {}
    places: dict[str, str] = {}
    dealt = {generation: count() for generation in ICONS_IN_GENERATION}
    for row in rows:
        generation = _generation(row)
        entry = Entry(_meanings(row), _icons(row, generation), _picture(row))
        if earlier := places.get(entry.name.casefold()):
            raise row.error(f'repeats "{entry.name}" from {earlier[0].lower()}{earlier[1:]}')
        places[entry.name.casefold()] = row.place
        label = keyword(_text(row, "card")).removesuffix(".0")
        card = cards.setdefault((generation, label or next(dealt[generation]) // ENTRIES_ON_A_CARD), [])
        if len(card) == ENTRIES_ON_A_CARD:
            raise row.error(f"is a sixth entry for card {label} of Generation {generation}, which holds five")
        card.append(entry)
        if len(cards) > MAX_CARDS:
            raise DeckError(TOO_MANY)
    return tuple(Card(generation, tuple(entries)) for (generation, _), entries in cards.items())


def _text(row: Row, column: str) -> str:
    cell = row.cells.get(column, "").strip()
    if len(cell) > LONGEST_CELL:
        raise row.error(f"has more than {LONGEST_CELL} characters for its {column}")
    if SPREADSHEET_ERROR.fullmatch(cell):
        raise row.error(f"has the spreadsheet error {cell} for its {column}")
    return tidy(cell)


def _needed(row: Row, column: str) -> str:
    text = _text(row, column)
    if not text:
        raise row.error(f"has no {column}" if column in row.cells else f"has no {column} column or key")
    return text


def _generation(row: Row) -> int:
    text = _needed(row, "generation")
    written = GENERATION.fullmatch(keyword(text))
    number = float(written[1].replace(",", ".")) if written else 0
    if number not in ICONS_IN_GENERATION:
        raise row.error(f'has "{text}" for its generation, which must be a number from 1 to 5')
    return int(number)


def _meanings(row: Row) -> tuple[str, ...]:
    meanings: dict[str, str] = {}
    for part in re.split(r"[/,;|]", _needed(row, "meanings")):
        meaning = part.strip()
        if len(meaning) > LONGEST_MEANING:
            raise row.error(f"has a meaning of more than {LONGEST_MEANING} characters")
        if meaning:
            meanings.setdefault(meaning.casefold(), meaning)
    if not meanings:
        raise row.error("has no meanings")
    return tuple(meanings.values())


def _icons(row: Row, generation: int) -> tuple[Icon, ...]:
    names = [name for name in re.findall(r"\w+", keyword(_needed(row, "icons"))) if name != "and"]
    for name in names:
        if name not in ICONS:
            raise row.error(f'has the icon "{name}", which is not one of {", ".join(ICONS)}')
    needed = ICONS_IN_GENERATION[generation]
    if len(names) != needed:
        icons = "1 icon" if needed == 1 else f"{needed} icons"
        raise row.error(f"needs {icons} in Generation {generation}, but has {len(names)}")
    return tuple(icon for name in names for icon in ICONS if icon == name)


def _picture(row: Row) -> str:
    picture = _text(row, "picture")
    # Excel's plain CSV saves each emoji as question marks.
    if not picture.strip("?"):
        return ""
    if not EMOJI.fullmatch(picture):
        raise row.error(f'has "{picture}" for its picture, which must be one emoji or nothing')
    return picture
