"""The sheets of an XLSX workbook."""

import io
import warnings
import zipfile

from gibble.decks.deck import MAX_BYTES, MAX_COLUMNS, DeckError
from gibble.decks.rows import Row, Table, within_limit

Grid = dict[int, list[str]]

# Blank rows cost nothing to store but time to pass. This allows two sheets of Excel's full height.
MOST_ROWS_PASSED = 2 * 1_048_576
DAMAGED = "The file is not a workbook that can be opened: save it again as XLSX or CSV."
# By a part that only they hold.
OTHER_ARCHIVES = {
    "word/": "a Word document: copy its list and paste it, or save it as plain text",
    "ppt/": "a PowerPoint presentation: copy its list and paste it",
    "collection.anki": "an Anki package: in Anki, export it as Notes in Plain Text",
    "content.xml": "an OpenDocument file: save it as XLSX, CSV or plain text",
    "Index/": "an Apple Numbers or Pages file: export it as XLSX, CSV or plain text",
}


def workbook_tables(content: bytes) -> list[Table]:
    grids, hidden = _grids_or_refusal(content)
    tables = []
    for title, grid in grids.items():
        where = f' of sheet "{title}"' if len(grids) > 1 else ""
        rows = (Row(at, f"Row {at}{where}", tuple(cells), at + 1 not in grid) for at, cells in grid.items())
        table = Table(list(within_limit(row for row in rows if row.filled)), title=title if where else "")
        tables.append(table.without(lambda _: "is on a hidden sheet") if title in hidden else table)
    return tables or [Table()]


def _grids_or_refusal(content: bytes) -> tuple[dict[str, Grid], set[str]]:
    """Each sheet's rows by their numbers, and the titles of the hidden sheets."""
    try:
        unpacked = _unpacked(content)
        with warnings.catch_warnings(action="ignore"):
            sheets, hidden = _grids(unpacked, calculated=False)
            cells = (cell for sheet in sheets.values() for row in sheet.values() for cell in row)
            if any(cell.startswith("=") for cell in cells):
                _fill_in_results(sheets, _grids(unpacked, calculated=True)[0])
        return sheets, hidden
    except DeckError:
        raise
    except Exception as error:
        # zipfile, the XML parser and openpyxl each have their own many ways to fail on a damaged file.
        raise DeckError(DAMAGED) from error


def _unpacked(content: bytes) -> bytes:
    """The same workbook without compression, so that no part can turn out larger than it claims."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(copy, "w") as plain:
        for part_name, kind in OTHER_ARCHIVES.items():
            if any(name.startswith(part_name) for name in packed.namelist()):
                raise DeckError(f"The file is {kind}.")
        if not any(name.startswith("xl/") for name in packed.namelist()):
            raise DeckError(
                "The file is a ZIP archive, not a workbook: unpack it, and choose the list inside."
            )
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


def _grids(content: bytes, *, calculated: bool) -> tuple[dict[str, Grid], set[str]]:
    # Imported here because it is slow to load, and most evenings open no workbook.
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=calculated)
    sheets: dict[str, Grid] = {}
    passed = 0
    for source in book.worksheets:
        # Some programs record a wrong size, which would cut the sheet short.
        source.reset_dimensions()
        sheet = sheets[source.title] = {}
        for number, values in enumerate(source.iter_rows(values_only=True), 1):
            passed += 1 + len(values) // MAX_COLUMNS
            if passed > MOST_ROWS_PASSED:
                raise DeckError("The workbook has too many rows: save the deck's sheet as CSV.")
            if any(value is not None for value in values[MAX_COLUMNS:]):
                raise DeckError(f"The workbook has more than {MAX_COLUMNS} columns, the limit for a deck.")
            if values.count(None) < len(values):
                sheet[number] = ["" if value is None else str(value) for value in values[:MAX_COLUMNS]]
    return sheets, {source.title for source in book.worksheets if source.sheet_state != "visible"}


def _fill_in_results(sheets: dict[str, Grid], results: dict[str, Grid]) -> None:
    """A formula reads as its saved result. Where there is none, it stays the text that was typed."""
    for title, sheet in results.items():
        for number, row in sheet.items():
            typed = sheets[title][number]
            sheets[title][number] = [result or cell for result, cell in zip(row, typed, strict=True)]
