"""The one way from a file to a deck, for the starter decks and players' own alike."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import PureWindowsPath

from gibble.decks.checking import cards_from, definitions_from
from gibble.decks.deck import MAX_BYTES, Deck, DeckError
from gibble.decks.delimited import text_rows
from gibble.decks.json_rows import json_rows
from gibble.decks.rows import GIBBERERS_COLUMNS, Row
from gibble.decks.text import decode, tidy
from gibble.decks.workbook import workbook_rows

LONGEST_NAME = 40
ZIP = b"PK\x03\x04"
# Old Office files (and workbooks with a password), PDF and rich text.
OTHER_DOCUMENTS = (b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")
PLAIN_TEXT = ("", ".txt", ".text", ".md")
JSON_START = re.compile(r'\s*+(\[\s*+["{]|\{\s*+")')


def read_deck(filename: str, content: bytes) -> Deck:
    """Its columns say which game a deck is for, and the file's name is the deck's."""
    if len(content) > MAX_BYTES:
        raise DeckError("The file is larger than 5 MB, the limit for a deck.")
    # A Windows path splits at both kinds of slash, whichever computer the file came from.
    path = PureWindowsPath(filename)
    rows = _rows(path.suffix.lower(), content)
    first = next(rows, None)
    if first is None:
        raise DeckError("The file has no cards in it.")
    name, rows = _name(path.stem), chain([first], rows)
    columns = set(first.cells)
    if columns.issuperset(GIBBERERS_COLUMNS) or (
        "definition" not in columns and columns & {*GIBBERERS_COLUMNS}
    ):
        return Deck(name, "gibberers", cards=cards_from(rows))
    return Deck(name, "flibble", definitions=definitions_from(rows))


def _rows(extension: str, content: bytes) -> Iterator[Row]:
    if content.startswith(OTHER_DOCUMENTS):
        raise DeckError("The file is in a format that cannot be read: save it as CSV, XLSX or plain text.")
    if content.startswith(ZIP):
        return workbook_rows(content)
    text = decode(content)
    if not text.strip():
        raise DeckError("The file is empty.")
    if extension == ".json" or JSON_START.match(text):
        return json_rows(text)
    return text_rows(text, needs_header=extension not in PLAIN_TEXT)


def _name(stem: str) -> str:
    return " ".join(re.findall(r"[\w'-]+", tidy(stem)))[:LONGEST_NAME].strip(" -") or "my deck"
