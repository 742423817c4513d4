"""Rows from CSV, TSV and plain text."""

import csv
from collections.abc import Iterator
from itertools import islice

from gibble.decks.deck import DeckError
from gibble.decks.rows import HEADER_WITHIN_ROWS, NO_HEADER, Row, header_rank, under_header
from gibble.decks.text import is_blank

SEPARATORS = ",;\t|"
# A table of one column is split on a character that nobody types, so its commas need no quotes.
NO_SEPARATOR = "\x1f"
LONGEST_HEADER = 2000


def text_rows(text: str, *, needs_header: bool) -> Iterator[Row]:
    """A table's rows or, where there is no header and none is needed, a definition a line."""
    numbered = enumerate(text.split("\n"), 1)
    lines = [(number, line) for number, line in numbered if line.strip().strip(SEPARATORS)]
    headers = [
        (rank, at, separator, cells)
        for at, (_, line) in enumerate(lines[:HEADER_WITHIN_ROWS])
        for separator in SEPARATORS
        if (rank := header_rank(cells := _header_cells(line, separator)))
        and (needs_header or not _is_prose(cells))
    ]
    if not headers:
        if needs_header:
            raise DeckError(NO_HEADER)
        return _plain_lines(lines)
    _, at, separator, header = max(headers, key=lambda found: found[0])
    if len(header) == 1 and not needs_header:
        return _plain_lines(lines[at + 1 :])
    separator = separator if len(header) > 1 else NO_SEPARATOR
    return under_header(header, _records(lines[at + 1 :], separator, len(header)))


def _header_cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:LONGEST_HEADER]], delimiter=separator, skipinitialspace=True))


def _is_prose(cells: list[str]) -> bool:
    """In plain text, "Definition, as given by a child" is a card and not two column names."""
    return any(len(cell.split()) > 2 for cell in cells)


def _plain_lines(lines: list[tuple[int, str]]) -> Iterator[Row]:
    return (Row(f"Line {number}", {"definition": line}) for number, line in lines if not is_blank(line))


def _records(lines: list[tuple[int, str]], separator: str, width: int) -> Iterator[tuple[str, list[str]]]:
    # Strict, or an unclosed quote would silently swallow the rows below it.
    ended = (line.rstrip() + "\n" for _, line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    while reader.line_num < len(lines):
        place = f"Row {lines[reader.line_num][0]}"
        try:
            cells = next(reader)
        except csv.Error as error:
            too_long = "limit" in str(error)
            cause = "is far too long" if too_long else "has a quotation mark that is stray or never closed"
            raise DeckError(f"{place} {cause}.") from None
        if any(cell.strip() for cell in islice(cells, width, None)):
            raise DeckError(
                f"{place} has more cells than the header: "
                f"put quotation marks around any text that contains {separator!r}."
            )
        yield place, cells
