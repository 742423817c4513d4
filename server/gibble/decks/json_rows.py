"""A sheet from JSON: a list of definitions, entries or cards, or a map from words to their definitions."""

import json
import re
from collections.abc import Iterator
from typing import Any

from gibble.decks.deck import DeckError
from gibble.decks.headers import column_named, role_of
from gibble.decks.rows import LeftOut, Line, Record, Sheet, share, within_limit
from gibble.decks.text import keyword, length

LISTS = ("definitions", "cards", "entries", "words", "terms", "items", "notes", "data")
# Strings are matched first so that they are kept whole; comments and last commas are dropped.
HAND_EDITS = re.compile(r'("(?:\\.|[^"\\])*+"?)|//[^\n]*|/\*.*?(?:\*/|$)|,(?=\s*+[\]}])', re.DOTALL)
LINE_OF_OBJECTS = re.compile(r"(?<=\})\s*\n(?=\{)")
ABOUT_THE_FILE = re.compile(
    r"[_$].*|(\w+_)?(name|title|version|author|notes?|remarks?|comments?|language|date|id)"
)
MOST_KEYS = 50
MOST_SENSES = 3

Fields = dict[str, str]
Item = tuple[str, Fields] | LeftOut


def json_sheet(text: str) -> Sheet:
    try:
        items = list(within_limit(_items(_parsed(text), "")))
    except RecursionError:
        raise DeckError("The JSON is nested too deeply.") from None
    keys = list(dict.fromkeys(key for item in items if isinstance(item, tuple) for key in item[1]))
    named = [key for key in keys if not key.isdigit()]
    # Beside objects, a bare string is a definition.
    bare = next((key for key in named if role_of(key) == "definition"), "0")
    keys = [key for key in keys if key != "0" or bare == "0"][:MOST_KEYS]
    lines: list[Line] = []
    for item in items:
        if isinstance(item, tuple):
            place, fields = item[0], {bare if key == "0" else key: text for key, text in item[1].items()}
            cells = tuple(fields.get(key, "") for key in keys)
            lines.append(Record(place, cells, " | ".join(filter(None, fields.values()))))
        else:
            lines.append(item)
    return Sheet(lines, header=tuple("" if key.isdigit() else key for key in keys) if named else ())


def _parsed(text: str) -> object:
    plain = HAND_EDITS.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text).strip("\x00\x1a")
    if len(objects := LINE_OF_OBJECTS.split(plain)) > 1 and plain.lstrip().startswith("{"):
        plain = "[" + ",\n".join(objects) + "]"
    try:
        return json.loads(plain, strict=False)
    except json.JSONDecodeError as error:
        raise DeckError(f"Line {error.lineno} is not valid JSON: {error.msg.removesuffix(' at')}.") from None
    except ValueError:
        raise DeckError("The JSON holds an enormous number.") from None


def _items(document: object, within: str) -> Iterator[Item]:
    if isinstance(document, list):
        for number, item in enumerate(document, 1):
            yield from _item(item, f"Item {number}{within}", str(number))
    elif not isinstance(document, dict):
        raise DeckError("The JSON must hold a list of cards, or a map from words to their definitions.")
    elif bodies := _bodies(document):
        for key, value in document.items():
            if key in bodies:
                yield from _items(value, f' of "{key}"' if len(bodies) > 1 else within)
            elif _text(value):
                yield Record(f'The key "{key}"', (), _text(value)).left_out("is outside the list of cards")
    elif _is_entry(document):
        yield f"Item 1{within}", _fields(document)
    else:
        for number, (word, value) in enumerate(document.items(), 1):
            if ABOUT_THE_FILE.fullmatch(keyword(word)) and length(_text(value)) <= 2:
                yield Record(f'The key "{word}"', (), _text(value)).left_out("is about the file")
                continue
            fields = _fields(value) if isinstance(value, dict | list) else {}
            rest = fields if any(not key.isdigit() for key in fields) else {"meaning": _text(value)}
            yield f"Item {number}{within}", {"word": word} | rest


def _is_entry(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    return share(column_named(key) or role_of(key) for key in value) >= 0.5 and len(value) <= MOST_KEYS


def _bodies(document: dict[str, Any]) -> list[str]:
    """The keys that hold the cards. There are none if its keys are themselves the words."""
    held = {key: value for key, value in document.items() if isinstance(value, list | dict) and value}
    lists = {key: value for key, value in held.items() if not _is_entry(value)}
    phrases = sum(isinstance(value, str) and length(value) > 2 for value in document.values())
    named = [key for key, value in lists.items() if keyword(key) in LISTS and len(value) >= phrases]
    if named and len(lists) <= len(LISTS):
        return named
    if len(held) == 1:
        return [key for key, value in lists.items() if len(value) >= phrases]
    # A few senses belong to a word, and many cards to a category.
    sizes = [len(value) > MOST_SENSES for value in lists.values()]
    return list(lists) if share(sizes) > 0.5 and len(lists) * 2 >= len(held) > phrases else []


def _item(item: object, place: str, number: str) -> Iterator[Item]:
    inner = {keyword(key): value for key, value in item.items()} if isinstance(item, dict) else {}
    if isinstance(entries := inner.pop("entries", None), list) and entries:
        card = {"card": number} | _fields(inner)
        for position, entry in enumerate(entries, 1):
            fields = _fields(entry) if isinstance(entry, dict) else {"meanings": _text(entry)}
            yield f"Entry {position} of {place.lower()}", card | fields
    elif isinstance(item, dict) and len(item) == 1 and not _is_entry(item):
        yield from ((place, {"word": word, "meaning": _text(value)}) for word, value in item.items())
    elif isinstance(item, dict):
        yield place, _fields(item)
    elif isinstance(item, list):
        yield place, {str(at): _text(cell) for at, cell in enumerate(item[:MOST_KEYS])}
    elif isinstance(item, str):
        yield from [(place, {"0": item})] if item.strip() else []
    elif item is not None:
        yield Record(place, (), str(item)).left_out("is neither text nor an object", bad=True)


def _fields(value: object) -> Fields:
    """Whatever is nested is brought up under its own key, so that a dictionary's senses can be found."""
    found: dict[str, list[str]] = {}
    for key, text in _leaves(value, "0"):
        found.setdefault(key, []).append(text)
    return {key: "; ".join(filter(None, texts)) for key, texts in found.items()}


def _leaves(value: object, key: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _leaves(inner, key if name.isdigit() else column_named(name) or keyword(name))
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, key)
    else:
        yield key, "" if value is None or isinstance(value, bool) else str(value)


def _text(value: object) -> str:
    return "; ".join(text for _, text in _leaves(value, "0") if text)
