"""The sheets of an XLSX workbook."""

import io
import warnings
import zipfile

from gibble.decks.deck import MAX_BYTES, MAX_COLUMNS, DeckError
from gibble.decks.rows import Row, Table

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
    try:
        unpacked = _unpacked(content)
        with warnings.catch_warnings(action="ignore"):
            sheets = _sheets(unpacked, calculated=False)
            if any(cell.startswith("=") for sheet in sheets for row in sheet.rows for cell in row.cells):
                return list(map(_with_results, sheets, _sheets(unpacked, calculated=True)))
        return sheets or [Table()]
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
            raise DeckError("The file is a ZIP archive: unpack it, and choose the list inside.")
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


def _sheets(content: bytes, *, calculated: bool) -> list[Table]:
    # Imported here because it is slow to load, and most evenings open no workbook.
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=calculated)
    tables, passed = [], 0
    for sheet in book.worksheets:
        # Some programs record a wrong size, which would cut the sheet short.
        sheet.reset_dimensions()
        grid = {}
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            passed += 1 + len(values) // MAX_COLUMNS
            if passed > MOST_ROWS_PASSED or any(value is not None for value in values[MAX_COLUMNS:]):
                raise DeckError(f"The workbook has too many rows, or more than {MAX_COLUMNS} columns.")
            if values.count(None) < len(values):
                grid[number] = tuple("" if value is None else str(value) for value in values[:MAX_COLUMNS])
        where = f' of sheet "{sheet.title}"' if len(book.worksheets) > 1 else ""
        rows = [Row(at, f"Row {at}{where}", cells, at + 1 not in grid) for at, cells in grid.items()]
        table = Table(rows, title=sheet.title if where else "")
        hidden = sheet.sheet_state != "visible"
        tables.append(table.without(lambda _: "is on a hidden sheet") if hidden else table)
    return tables


def _with_results(typed: Table, calculated: Table) -> Table:
    """A formula reads as its saved result. Where there is none, it stays the text that was typed."""
    results = {row.number: row for row in calculated.rows}
    return typed.having(
        row.holding(*(results.get(row.number, row).cell(at) or cell for at, cell in enumerate(row.cells)))
        for row in typed.rows
    )
