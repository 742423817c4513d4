"""Reads the table of recordings that `gibble listen --lessons` learns from."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from gibble.games.resemblance import fold
from gibble.text_files import read_small_file
from gibble_speech.errors import SpeechError
from gibble_speech.sounds import Pronounced

COLUMNS = ("file", "said")


def read_lessons(
    table: Path, words: Sequence[Pronounced], encoding: str | None
) -> list[tuple[Path, tuple[str, ...]]]:
    """Each recording, and the dictionary's words that it holds."""
    text = read_small_file(table, "table of lessons", encoding)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter="\t")
    try:
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader if "".join(row).strip()]
    except csv.Error as error:
        raise SpeechError(f"The table of lessons {table} cannot be read: {error}.") from error
    header = [cell.casefold() for cell in rows[0][1]] if rows else []
    if any(header.count(name) != 1 for name in COLUMNS):
        raise SpeechError(
            f'{table} must start with a line that names the columns "file" and "said", between tabs.'
        )
    spellings, lessons = {fold(word.spelling): word.spelling for word in words}, []
    for number, row in rows[1:]:
        file, said = (dict(zip(header, row, strict=False)).get(name) for name in COLUMNS)
        if not (file and said) or any(row[len(header) :]):
            raise SpeechError(f"Line {number} of {table} needs a file and what is said in it, between tabs.")
        parts = [fold(part.strip(".,!?")) for part in said.split()]
        if stray := [part for part in parts if part not in spellings]:
            raise SpeechError(f'Line {number} of {table} says "{stray[0]}", which is not in the dictionary.')
        lessons.append((table.parent / file, tuple(spellings[part] for part in parts)))
    if not lessons:
        raise SpeechError(f"{table} lists no recordings.")
    return lessons
