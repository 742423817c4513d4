"""Telling what kind of file this is, and opening it as tables."""

import mimetypes
import re
from pathlib import PureWindowsPath

from gibble.decks.deck import MAX_BYTES, DeckError
from gibble.decks.delimited import text_table
from gibble.decks.json_rows import json_table
from gibble.decks.rows import Table, UnclearError
from gibble.decks.text import INVISIBLE
from gibble.decks.workbook import workbook_tables
from gibble.text_files import NotTextError, TextError, UnclearEncodingError, decode

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
JSON_START = re.compile(r'\s*+(\[\s*+["{\[]|\{\s*+")')
CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
PASTE = "copy its list and paste it, or save it as plain text"
NOT_LISTS = {
    "image/": "a picture: type or paste the list that it shows",
    "audio/": "a recording, and not a list",
    "video/": "a video, and not a list",
    "application/pdf": f"a PDF: {PASTE}",
}
DOCUMENTS = {
    r"%PDF-": NOT_LISTS["application/pdf"],
    r"\{\\rtf": f"rich text: {PASTE}",
    r"(<\?xml[^>]*>\s*)?(<!DOCTYPE svg|<svg)": NOT_LISTS["image/"],
    r"<!DOCTYPE html|<html|<\?xml|<table": f"a web page or XML: {PASTE}",
}


def open_file(filename: str, content: bytes, encoding: str | None, *, whole_lines: bool) -> list[Table]:
    if len(content) > MAX_BYTES:
        raise DeckError("The file is larger than 5 MB, the limit for a deck.")
    if content.startswith(OLD_OFFICE):
        raise DeckError("The file is in an old Office format, or has a password: save it as CSV or XLSX.")
    if content.startswith(ZIP):
        return workbook_tables(content)
    try:
        text = decode(content, encoding)
    except NotTextError as error:
        raise DeckError(_not_text(error.media_type, filename)) from None
    except UnclearEncodingError as error:
        answers = ({"encoding": name} for name in error.encodings)
        raise UnclearError("The file's encoding leaves some letters in doubt.", *answers) from None
    except TextError as error:
        raise DeckError(str(error)) from None
    text = re.sub("\r\n?|\u2028", "\n", INVISIBLE.sub("", text)).replace("\xa0", " ")
    if not text.strip():
        raise DeckError("The file is empty.")
    for start, kind in DOCUMENTS.items():
        if re.match(start, text.lstrip(), re.IGNORECASE):
            raise DeckError(f"The file is {kind}.")
    extension, unfenced = PureWindowsPath(filename).suffix.lower(), CODE_FENCE.sub("", text)
    if extension == ".json" or JSON_START.match(unfenced):
        return [json_table(unfenced)]
    return [text_table(unfenced, extension, whole_lines=whole_lines)]


def _not_text(media_type: str, filename: str) -> str:
    for known in (media_type, mimetypes.guess_type(filename)[0] or ""):
        if kind := next((kind for start, kind in NOT_LISTS.items() if known.startswith(start)), None):
            return f"The file is {kind}."
    return "The file is not text or a workbook: save it as CSV, TSV, XLSX, JSON or plain text."
