"""Rows from an XLSX workbook: those of every visible sheet that has a deck's header."""

import io
import warnings
import zipfile
from collections.abc import Iterator

from gibble.decks.deck import MAX_BYTES, DeckError
from gibble.decks.rows import HEADER_WITHIN_ROWS, NO_HEADER, Row, header_rank, under_header

Sheet = dict[int, list[str]]

WIDEST = 50
# Blank rows cost nothing to store but time to pass. This allows two sheets of Excel's full height.
MOST_ROWS_PASSED = 2 * 1_048_576
DAMAGED = "The file is not a workbook that can be opened: save it again as XLSX or CSV."


def workbook_rows(content: bytes) -> Iterator[Row]:
    sheets = _sheets_or_refusal(content)
    found = False
    for title, sheet in sheets.items():
        rows = list(sheet.items())
        ranks = {
            at: rank for at, row in enumerate(rows[:HEADER_WITHIN_ROWS]) if (rank := header_rank(row[1]))
        }
        if ranks:
            found = True
            at = max(ranks, key=ranks.__getitem__)
            where = f' of sheet "{title}"' if len(sheets) > 1 else ""
            body = ((f"Row {number}{where}", cells) for number, cells in rows[at + 1 :])
            yield from under_header(rows[at][1], body)
    if not found:
        raise DeckError(NO_HEADER)


def _sheets_or_refusal(content: bytes) -> dict[str, Sheet]:
    try:
        unpacked = _unpacked(content)
        with warnings.catch_warnings(action="ignore"):
            sheets = _sheets(unpacked, calculated=False)
            cells = (cell for sheet in sheets.values() for row in sheet.values() for cell in row)
            if any(cell.startswith("=") for cell in cells):
                _fill_in_results(sheets, _sheets(unpacked, calculated=True))
        return sheets
    except DeckError:
        raise
    except Exception as error:
        # zipfile, the XML parser and openpyxl each have their own many ways to fail on a damaged file.
        raise DeckError(DAMAGED) from error


def _unpacked(content: bytes) -> bytes:
    """The same workbook without compression, so that no part can turn out larger than it claims."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(copy, "w") as plain:
        if sum(part.file_size for part in packed.infolist()) > MAX_BYTES:
            raise DeckError("The workbook unpacks to more than 5 MB, the limit for a deck: save it as CSV.")
        for name in set(packed.namelist()):
            part = packed.getinfo(name)
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise DeckError(DAMAGED)
            with packed.open(part) as stream:
                data = stream.read(part.file_size)
            # XML entities are another way to unpack, and no spreadsheet program writes them.
            if b"<!ENTITY" in data.replace(b"\0", b""):
                raise DeckError(DAMAGED)
            plain.writestr(name, data)
    return copy.getvalue()


def _sheets(content: bytes, *, calculated: bool) -> dict[str, Sheet]:
    # Imported here because it is slow to load, and most evenings open no workbook.
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=calculated)
    sheets: dict[str, Sheet] = {}
    passed = 0
    for source in book.worksheets:
        if source.sheet_state != "visible":
            continue
        # Some programs record a wrong size, which would cut the sheet short.
        source.reset_dimensions()
        sheet = sheets[source.title] = {}
        for number, values in enumerate(source.iter_rows(max_col=WIDEST, values_only=True), 1):
            passed += 1
            if passed > MOST_ROWS_PASSED:
                raise DeckError("The workbook has too many rows: save the deck's sheet as CSV.")
            if values.count(None) < len(values):
                sheet[number] = ["" if value is None else str(value) for value in values]
    return sheets


def _fill_in_results(sheets: dict[str, Sheet], results: dict[str, Sheet]) -> None:
    """A formula reads as its saved result. Where there is none, it stays the text that was typed."""
    for title, sheet in results.items():
        for number, row in sheet.items():
            typed = sheets[title][number]
            sheets[title][number] = [result or cell for result, cell in zip(row, typed, strict=True)]
