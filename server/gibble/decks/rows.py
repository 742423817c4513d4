"""What every file format is reduced to: rows of named cells, each knowing where it stood."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gibble.decks.deck import DeckError
from gibble.decks.text import is_blank, keyword

SPELLINGS = {
    "definition": ("definition", "definitions"),
    "generation": ("generation", "generations", "gen"),
    "card": ("card", "card number"),
    "meanings": ("meanings", "meaning", "accepted meanings"),
    "icons": ("icons", "icon"),
    "picture": ("picture", "pictures", "emoji"),
}
COLUMNS = {spelling: column for column, spellings in SPELLINGS.items() for spelling in spellings}
GIBBERERS_COLUMNS = ("generation", "meanings", "icons")
HEADER_WITHIN_ROWS = 50
NO_HEADER = (
    "The file has no header row: a Flibble deck needs a column named definition, "
    "and a Gibberers deck needs generation, meanings and icons."
)


@dataclass(frozen=True)
class Row:
    place: str
    cells: dict[str, str]

    def error(self, cause: str) -> DeckError:
        return DeckError(f"{self.place} {cause}.")


def column_named(cell: str) -> str | None:
    return COLUMNS.get(keyword(cell).replace("_", " "))


def header_rank(cells: Sequence[str]) -> tuple[int, int, int] | None:
    """None for a row that is no header. A real header outranks a title such as "Definitions"."""
    columns = {column_named(cell) for cell in cells} - {None}
    if "definition" not in columns and len(columns.intersection(GIBBERERS_COLUMNS)) < 2:
        return None
    exact = sum(1 for cell in cells if keyword(cell) in SPELLINGS)
    return len(columns), exact, sum(1 for cell in cells if cell.strip())


def under_header(header: Sequence[str], body: Iterable[tuple[str, Sequence[str]]]) -> Iterator[Row]:
    """Names the cells of each (place, cells), leaving out blank rows and unknown columns."""
    positions: dict[str, int] = {}
    for position, cell in enumerate(header):
        if column := column_named(cell):
            if column in positions:
                raise DeckError(f"The header has two {column} columns: rename or remove one.")
            positions[column] = position
    for place, cells in body:
        named = {column: cells[at] if at < len(cells) else "" for column, at in positions.items()}
        repeats_header = all(column_named(cell) == column for column, cell in named.items())
        if not (repeats_header or all(map(is_blank, cells))):
            yield Row(place, named)
