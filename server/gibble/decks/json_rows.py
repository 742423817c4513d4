"""A table from JSON: a list of definitions, entries or cards, or a map from words to their definitions."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from typing import Any

import rapidjson

from gibble.decks.deck import MAX_COLUMNS, MAX_ROWS, DeckError
from gibble.decks.headers import column_named, role_of
from gibble.decks.rows import LeftOut, Row, Table, share
from gibble.decks.text import keyword, length

LIST = re.compile(r"\w*(cards|entries|words|terms|items|list|data)|vocab(ulary)?|glossary", re.I)
ABOUT_THE_FILE = re.compile(r"[_$].*|meta(data)?|name|title|version|author|language|date|id", re.I)
BETWEEN_JSON_LINES = re.compile(r"(?<=\})(?=\s*\n\{)")
# The columns for a map's keys, and for those of any maps around it.
KEY, GROUP = "JSON key", "JSON group"

Fields = dict[str, str]


def json_table(text: str) -> Table:
    try:
        document = _parsed(text)
        seen = Counter(_keys(document))
        items = list(islice(_items(document, seen), MAX_ROWS + 1))
    except RecursionError:
        raise DeckError("The JSON is nested too deeply.") from None
    cards = [item for item in items if isinstance(item, dict)]
    keys = list(dict.fromkeys(key for card in cards for key in card))
    if len(keys) > MAX_COLUMNS or len(items) > MAX_ROWS:
        raise DeckError(f"The JSON has more than {MAX_ROWS:,} items, or {MAX_COLUMNS} different fields.")
    rows = [Row(at, f"Item {at}", tuple(card.get(k, "") for k in keys)) for at, card in enumerate(cards, 1)]
    # A key that is found once, and is no column, may yet be a word of the list.
    told = {text for card in cards for field in card.items() if re.search(r"\w", field[1]) for text in field}
    rest = [
        key
        for key in seen
        if seen[key] == 1 and key not in told and not (role_of(key) or LIST.fullmatch(key))
    ]
    left_out = [item for item in items if isinstance(item, LeftOut)]
    left_out.append(LeftOut(0, "Some of the keys' text", " | ".join(rest), "is not used"))
    header = tuple("" if key.isdigit() else key for key in keys)
    return Table(rows, left_out, header if any(header) else ())


def _parsed(text: str) -> object:
    if len(objects := BETWEEN_JSON_LINES.split(text)) > 1 and text.lstrip().startswith("{"):
        text = "[" + ",".join(objects) + "\n]"
    # Only Python's parser takes a bare tab or line break in a string, and only RapidJSON takes comments.
    with suppress(ValueError):
        return json.loads(text, strict=False, object_pairs_hook=_object)
    try:
        return rapidjson.loads(text, parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS)
    except ValueError as error:
        if not (found := re.fullmatch(r"Parse error at offset (\d+): (.*?)\.?", str(error))):
            raise DeckError("The file is not valid JSON.") from None
        line = text.encode()[: int(found[1])].count(b"\n") + 1
        raise DeckError(f"Line {line} is not valid JSON: {found[2]}.") from None


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A word that is defined twice keeps both senses."""
    found: dict[str, object] = {}
    for key, value in pairs:
        found[key] = [found[key], value] if found.get(key, value) != value else value
    return found


def _values(held: object) -> list[object]:
    return list(held.values()) if isinstance(held, dict) else held if isinstance(held, list) else []


def _keys(value: object) -> Iterator[str]:
    yield from value if isinstance(value, dict) else ()
    for inner in _values(value):
        yield from _keys(inner) if isinstance(inner, list | dict) else ()


def _items(value: object, seen: Counter[str]) -> Iterator[Fields | LeftOut]:
    """An object is a wrapper around lists, one card, or else a map from words."""
    if isinstance(value, list):
        for number, item in enumerate(value, 1):
            inner = {keyword(key): one for key, one in item.items()} if isinstance(item, dict) else {}
            if "generation" in inner and isinstance(entries := inner.pop("entries", None), list):
                card = {"card": str(number)} | _fields(inner)
                yield from (card | _fields(entry, "meanings") for entry in entries)
            elif isinstance(item, list) and not any(isinstance(cell, dict) for cell in item):
                yield {str(at): _text(cell) for at, cell in enumerate(item[: MAX_COLUMNS + 1])}
            elif isinstance(item, int | float):
                yield LeftOut(number, f"Item {number}", str(item), "is neither text nor an object", bad=True)
            else:
                yield from _items(item, seen)
    elif not isinstance(value, dict):
        yield {"0": _text(value)}
    elif len(value) > MAX_COLUMNS:
        yield from _of_a_map(value, seen)
    elif {"word", "definition"} <= set(map(role_of, value)) and all(map(_values, value.values())):
        # A list of the words beside a list of their definitions, as a data frame is saved.
        rows = zip_longest(*map(_values, value.values()))
        yield from (_fields(dict(zip(value, row, strict=True))) for row in rows)
    elif lists := _lists(value, seen):
        for key, inner in value.items():
            yield from _items(inner, seen) if key in lists else [_outside(key, inner)]
    elif _is_card(value, seen):
        yield _fields(value)
    else:
        yield from _of_a_map(value, seen)


def _lists(held: dict[str, Any], seen: Counter[str]) -> list[str]:
    """A wrapper's keys that hold the cards: by their names, or as they outweigh the text beside them."""
    texts = [role_of(key) for key, value in held.items() if not _values(value)]
    lists = [key for key in held if _values(held[key]) and column_named(key) not in ("meanings", "icons")]
    if named := [key for key in lists if LIST.fullmatch(key) and len(held) < 10]:
        return named if "word" not in texts or "cards" in named else []
    once = [key for key in lists if seen[key] == 1 and (texts or len(held) == 1) and "word" not in texts]
    return once if sum(len(held[key]) for key in once) > max(len(texts), 1) else []


def _is_card(held: dict[str, Any], seen: Counter[str]) -> bool:
    """Whether its keys name fields, as they do if they are familiar or recur. Else they are words."""
    fields = share(seen[key] > 1 or role_of(key) or column_named(key) for key in held) >= 0.5
    return fields and any(not _values(held[key]) or role_of(key) in ("definition", "side") for key in held)


def _outside(key: str, value: object) -> LeftOut:
    return LeftOut(0, f'The key "{key}"', _text(value), "is outside the list of cards")


def _of_a_map(held: dict[str, Any], seen: Counter[str]) -> Iterator[Fields | LeftOut]:
    for key, inner in held.items():
        about = ABOUT_THE_FILE.fullmatch(key) and (_values(inner) or length(_text(inner)) <= 2)
        for item in [_outside(key, inner)] if about else _items(inner, seen):
            if isinstance(item, dict):
                column = GROUP if KEY in item or "word" in map(role_of, item) else KEY
                item = {column: f"{key} {item.pop(column, '')}".strip()} | item
            yield item


def _fields(value: object, key: str = "0") -> Fields:
    """Whatever is nested is brought up under its own key, so that a dictionary's senses can be found."""
    found: dict[str, list[str]] = {}
    for name, text in _leaves(value, key):
        found.setdefault(name, []).append(text)
    return {name: "; ".join(filter(None, texts)) for name, texts in found.items()}


def _leaves(value: object, key: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            for leaf, text in _leaves(inner, key if name.isdigit() else column_named(name) or name):
                # A translation's "definition" is not the card's own.
                yield (f"{name} {leaf}" if leaf != name and isinstance(value.get(leaf), str) else leaf), text
    elif isinstance(value, list):
        # An Anki note's fields are its front and back.
        for number, inner in enumerate(value, 1):
            yield from _leaves(inner, f"field {number}" if key == "fields" else key)
    else:
        yield key, "" if value is None or isinstance(value, bool) else str(value)


def _text(value: object) -> str:
    return "; ".join(text for _, text in _leaves(value, "0") if text)
