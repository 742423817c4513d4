"""Rows from JSON: a list of definitions, entries or cards, alone or inside an object."""

import json
import re
from collections.abc import Iterator

from gibble.decks.deck import DeckError
from gibble.decks.rows import Row, column_named
from gibble.decks.text import keyword

LISTS = ("definitions", "cards", "entries")
# Strings are matched first so that they are kept whole; comments and last commas are dropped.
HAND_EDITS = re.compile(r'("(?:\\.|[^"\\])*+"?)|//[^\n]*|,(?=\s*+[\]}])')


def json_rows(text: str) -> Iterator[Row]:
    for number, item in enumerate(_items(_parsed(text)), 1):
        place = f"Item {number}"
        entries = _lowered(item).get("entries")
        if isinstance(entries, list):
            card = {"card": str(number)} | _cells(item, place)
            for position, entry in enumerate(entries, 1):
                within = f"Entry {position} of item {number}"
                yield Row(within, card | _cells(entry, within))
        else:
            yield Row(place, _cells(item, place))


def _parsed(text: str) -> object:
    try:
        return json.loads(HAND_EDITS.sub(r"\1", text), strict=False)
    except json.JSONDecodeError as error:
        raise DeckError(f"Line {error.lineno} is not valid JSON: {error.msg.removesuffix(' at')}.") from None
    except (RecursionError, ValueError):
        raise DeckError("The JSON is nested too deeply, or holds an enormous number.") from None


def _items(document: object) -> list[object]:
    if isinstance(document, list):
        return document
    lists = {key: value for key, value in _lowered(document).items() if isinstance(value, list) and value}
    named = [items for key, items in lists.items() if key in LISTS] or list(lists.values())
    if len(named) != 1:
        raise DeckError("The JSON must hold one list of definitions, entries or cards.")
    return named[0]


def _lowered(item: object) -> dict[str, object]:
    return {keyword(key): value for key, value in item.items()} if isinstance(item, dict) else {}


def _cells(item: object, place: str) -> dict[str, str]:
    if isinstance(item, str):
        return {"definition": item}
    if not isinstance(item, dict):
        raise DeckError(f"{place} is neither text nor an object.")
    cells = {}
    for key, value in item.items():
        if column := column_named(key):
            parts = value if isinstance(value, list) and column in ("meanings", "icons") else [value]
            if any(isinstance(part, list | dict | bool) for part in parts):
                raise DeckError(f"{place} has something other than text for its {column}.")
            cells[column] = " / ".join(str(part) for part in parts if part is not None)
    return cells
