"""A table from JSON: a list of definitions, entries or cards, or a map from words to their definitions."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import rapidjson

from gibble.decks.deck import MAX_COLUMNS, DeckError
from gibble.decks.headers import column_named, role_of
from gibble.decks.rows import LeftOut, Row, Table, share, within_limit
from gibble.decks.text import keyword, length

LISTS = re.compile(r"\w*(cards|entries|words|terms|items|list|data)|vocab(ulary)?|glossary|definitions|notes")
HAND_EDITS = rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS
BETWEEN_JSON_LINES = re.compile(r"(?<=\})(?=\s*\n\{)")
PARSE_ERROR = re.compile(r"Parse error at offset (\d+): (.*?)\.?")
ABOUT_THE_FILE = re.compile(r"[_$].*|(\w+_)?(name|title|version|author|notes?|comments?|language|date|id)")
MOST_SENSES = 3

Fields = dict[str, str]


def json_table(text: str) -> Table:
    try:
        document = _parsed(text)
        if not isinstance(document, list | dict):
            raise DeckError("The JSON must hold a list of cards, or a map from words to their definitions.")
        seen = Counter(_keys(document))
        items = list(within_limit(_items(document, seen)))
    except RecursionError:
        raise DeckError("The JSON is nested too deeply.") from None
    cards = [item for item in items if isinstance(item, dict)]
    keys = list(dict.fromkeys(key for card in cards for key in card))
    if len(keys) > MAX_COLUMNS:
        raise DeckError(f"The JSON's cards have more than {MAX_COLUMNS} different keys.")
    # Beside objects, a bare string is a definition.
    if "0" in keys and (named := next((key for key in keys if role_of(key) == "definition"), None)):
        keys.remove("0")
        for card in cards:
            card[named] = f"{card.get(named, '')} {card.pop('0', '')}"
    rows = [
        Row(at, f"Item {at}", tuple(card.get(key, "") for key in keys)) for at, card in enumerate(cards, 1)
    ]
    header = tuple("" if key.isdigit() else key for key in keys)
    left_out = [item for item in items if isinstance(item, LeftOut)]
    # A key that names no column and is in none may yet be a word of the list.
    told = {text for card in cards for field in card.items() if re.search(r"\w", field[1]) for text in field}
    told |= {one.place.removeprefix('The key "')[:-1] for one in left_out}
    rest = [
        key
        for key in seen
        if seen[key] == 1 and key not in told and not (role_of(key) or LISTS.fullmatch(key))
    ]
    left_out += [LeftOut(0, f'The key "{key}"', key, "is not used") for key in rest if not key.isdigit()]
    return Table(rows, left_out, header if any(header) else ())


def _parsed(text: str) -> object:
    text = text.strip("\x00\x1a")
    if len(objects := BETWEEN_JSON_LINES.split(text)) > 1 and text.lstrip().startswith("{"):
        text = "[" + ",".join(objects) + "\n]"
    # Only Python's parser takes a bare tab or line break in a string, and only RapidJSON takes comments.
    with suppress(ValueError):
        return json.loads(text, strict=False, object_pairs_hook=_object)
    try:
        return rapidjson.loads(text, parse_mode=HAND_EDITS)
    except ValueError as error:
        if not (found := PARSE_ERROR.fullmatch(str(error))):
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
        yield from _keys(inner)


def _is_record(value: object, seen: Counter[str]) -> bool:
    """Whether an object's keys name fields, as they do if they are familiar or recur. Else they are words."""
    return (
        isinstance(value, dict) and share(seen[k] > 1 or role_of(k) or column_named(k) for k in value) >= 0.5
    )


def _groups(held: dict[str, Any], seen: Counter[str]) -> list[str]:
    """The keys that hold several cards each, as against the senses or fields of one."""
    texts = [role_of(key) for key, value in held.items() if isinstance(value, str)]
    is_record = _is_record(held, seen)
    if is_record and ("word" in texts or texts.count("side") > 1) and not {"cards", "words"} & set(held):
        return []
    lists = {k: v for k, v in held.items() if _values(v) and (not _is_record(v, seen) or _groups(v, seen))}
    named = [
        key for key, value in lists.items() if LISTS.fullmatch(keyword(key)) and len(value) >= len(texts) / 2
    ]
    if named and (is_record or len(held) <= len(named) + len(texts) + 2):
        return named
    if is_record and max(seen[key] for key in held) > 1:
        nested = [
            key
            for key, value in lists.items()
            if all(map(_values, _values(value))) or (not texts and len(value) > MOST_SENSES)
        ]
        return [] if "definition" in map(role_of, held) else nested
    # A few senses belong to a word, and many cards to a category.
    plain = [len(v) for v in lists.values() if isinstance(v, list) and not any(map(_values, v))]
    senses = plain and sum(plain) / len(plain) <= max(MOST_SENSES, len(plain) / 3) and len(lists) > 1
    return [] if senses or len(texts) > sum(map(len, lists.values())) else list(lists)


def _items(value: object, seen: Counter[str]) -> Iterator[Fields | LeftOut]:
    if isinstance(value, list):
        for number, item in enumerate(value, 1):
            inner = {keyword(key): one for key, one in item.items()} if isinstance(item, dict) else {}
            if "generation" in inner and isinstance(entries := inner.pop("entries", None), list):
                card = {"card": str(number)} | _fields(inner)
                yield from (
                    card | _fields(one if isinstance(one, dict) else {"meanings": one}) for one in entries
                )
            elif isinstance(item, list) and not any(isinstance(cell, dict) for cell in item):
                yield {str(at): _text(cell) for at, cell in enumerate(item)}
            elif isinstance(item, int | float):
                yield LeftOut(number, f"Item {number}", str(item), "is neither text nor an object", bad=True)
            else:
                yield from _items(item, seen)
    elif not isinstance(value, dict):
        yield {"0": _text(value)}
    elif {"word", "definition"} <= set(map(role_of, value)) and _are_columns(value):
        yield from (
            _fields(dict(zip(value, row, strict=True)))
            for row in zip(*map(_values, value.values()), strict=True)
        )
    elif groups := set(_groups(value, seen)):
        for key, inner in value.items():
            if key not in groups:
                yield LeftOut(0, f'The key "{key}"', _text(inner) or key, "is outside the list of cards")
                continue
            yield from _items(inner, seen)
    elif _is_record(value, seen):
        yield _fields(value)
    else:
        for key, inner in value.items():
            if ABOUT_THE_FILE.fullmatch(keyword(key)) and length(_text(inner)) <= 2:
                yield LeftOut(0, f'The key "{key}"', _text(inner), "is about the file")
                continue
            fields = _fields(inner, "meaning")
            yield {"id (key)" if "word" in map(role_of, fields) else "word": key} | fields


def _are_columns(held: dict[str, object]) -> bool:
    """A list of the words beside a list of their definitions, as a data frame is saved."""
    return len({len(_values(value)) for value in held.values()}) == 1 and all(map(_values, held.values()))


def _fields(value: object, key: str = "0") -> Fields:
    """Whatever is nested is brought up under its own key, so that a dictionary's senses can be found."""
    found: dict[str, list[str]] = {}
    for name, text in _leaves(value, key):
        found.setdefault(name, []).append(text)
    return {name: "; ".join(filter(None, texts)) for name, texts in found.items()}


def _leaves(value: object, key: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            unnamed = name.isdigit() or (name in ("value", "text") and role_of(key))
            for leaf, text in _leaves(inner, key if unnamed else column_named(name) or name):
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
