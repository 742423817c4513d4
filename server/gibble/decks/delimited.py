"""A table from CSV, TSV, Anki's export, Markdown or plain text. A file's name says little about which."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from gibble.decks.headers import HEADER_WITHIN_ROWS, header_rank
from gibble.decks.markup import without_markdown
from gibble.decks.pairs import pair
from gibble.decks.rows import LeftOut, Row, Table, share, within_limit
from gibble.decks.text import SAMPLED, keyword, tidy, unmarked

SEPARATORS = ("\t", ",", ";", "|")
NAMED_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
# A table of one column is split on a character that nobody types, so its commas need no quotes.
NO_SEPARATOR = "\x1f"
LONGEST_HEADER = 2000
MOST_LINES_IN_A_ROW = 50
# Anki's, and the line by which Excel is told a separator.
SETTING = re.compile(
    r'"?(?:#(separator|html|tags|columns|notetype|deck|if matches|\w+ column) *:|sep=)(.*)', re.I
)
FRONT_MATTER = re.compile(r"---\n(?:title|id|layout|description|tags|date|sidebar\w+):.{0,2000}?\n---", re.S)
QUOTED = re.compile(r'\s*"([^"]|"")*+"\s*')
QUOTED_PART = re.compile(r'"[^"]*"')
TABLE_RULE = re.compile(r"[\s|:]*+-[-\s:]*+\|[-\s|:]*")
BOLD = re.compile(r"(\*\*|__)[^*_]+\1")


def text_table(text: str, extension: str, *, whole_lines: bool) -> Table:
    """`whole_lines` is for a player who has said how they are split."""
    every_line = enumerate(text.split("\n"), 1)
    lines = dict(within_limit((at, line) for at, line in every_line if tidy(line).strip(' ,;|"')))
    if len(lines) == 1 and len(cards := _cards_in_a_line(*lines.values())) > 2:
        lines = dict(enumerate(cards, 1))
    spreadsheet = extension in (".csv", ".tsv", ".tab")
    noun = "Row" if spreadsheet else "Line"
    rows = [Row(at, f"{noun} {at}", (line,), at + 1 not in lines) for at, line in lines.items()]
    settings = list(takewhile(bool, map(SETTING.fullmatch, lines.values())))
    said = {(one[1] or "separator").lower(): one[2] for one in settings if one}
    top = front[0].count("\n") + 1 if (front := FRONT_MATTER.match(text)) else 0
    table = Table(rows).without(
        lambda row: "is a setting" * (row.number <= top or row in rows[: len(settings)])
    )
    texts = [row.line for row in table.rows[:SAMPLED]]
    bold = share(BOLD.match(unmarked(text)) for text in texts) > 0.3
    if extension in (".md", ".markdown") or any(map(TABLE_RULE.fullmatch, texts)) or (bold and not said):
        return _markdown(table, whole_lines)
    named = NAMED_SEPARATORS.get(said.get("separator", "").strip(' "\t,;').lower(), said.get("separator"))
    # A spreadsheet may have saved an export again, with a separator of its own.
    still_true = named and len(named) == 1 and any(named in text for text in texts)
    if separator := named if still_true else _separator(texts):
        cut = delimited(table, separator)
        if not whole_lines or all(len(row.filled) < 2 for row in cut.rows):
            return replace(cut, header=_anki_columns(said, separator))
    quoted = (spreadsheet and not separator) or share(map(QUOTED.fullmatch, texts)) > 0.5
    return delimited(table, NO_SEPARATOR) if quoted else table


def delimited(table: Table, separator: str) -> Table:
    return replace(table.having(_cut(table.rows, separator)), split=separator.replace("\t", "tab"))


def _cards_in_a_line(line: str) -> list[str]:
    """Quizlet can put a semicolon between cards, in place of a new line."""
    cards: list[str] = []
    for part in within_limit(filter(str.strip, line.split(";"))):
        if pair(part) or re.search(r",\S", part) or not cards:
            cards.append(part.strip())
        else:
            cards[-1] += f";{part}"
    return cards


def _anki_columns(said: dict[str, str], separator: str) -> tuple[str, ...]:
    names = dict(enumerate(said["columns"].split(separator), 1)) if "columns" in said else {}
    for key, value in said.items():
        if key.endswith(" column") and (number := re.match(r" *([1-9][0-9]?)\b", value)):
            names[int(number[1])] = key.removesuffix(" column")
    return tuple(names.get(number, "") for number in range(1, max(names, default=0) + 1))


def _markdown(table: Table, whole_lines: bool) -> Table:
    """Line by line, since a parser of whole documents drops what it cannot place, such as a surplus cell."""
    rules = {row.number for row in table.rows if TABLE_RULE.fullmatch(row.line)}
    is_table = not whole_lines and share("|" in row.line for row in table.rows) > (0.3 if rules else 0.6)

    def read(row: Row) -> Row:
        cells = re.split(r"(?<!\\)\|", row.line.strip().removeprefix("|")) if is_table else [row.line]
        heading = row.number + 1 in rules or BOLD.fullmatch(unmarked(row.line))
        return row.holding(*map(without_markdown, cells))._replace(heading=bool(heading))

    return replace(table.having(map(read, table.rows)), split="|" if is_table else "")


def _cells(line: str, separator: str) -> list[str]:
    return next(
        csv.reader([line[:LONGEST_HEADER].replace("\n", " ")], delimiter=separator, skipinitialspace=True)
    )


def _separator(texts: Sequence[str]) -> str:
    """Only one that a program put there: people put a space after theirs."""
    tops = ((one, _cells(text, one)) for text in texts[:HEADER_WITHIN_ROWS] for one in SEPARATORS)
    if ranked := [(rank, one) for one, cells in tops if len(cells) > 1 and (rank := header_rank(cells))]:
        return max(ranked, key=lambda found: found[0])[1]
    bare = [QUOTED_PART.sub("q", unmarked(text)) for text in texts if not text.startswith(("# ", "##", "//"))]
    if share("\t" in text for text in bare) >= 0.5:
        return "\t"
    if texts and keyword(texts[0]) == "definition":
        return ""
    marks = {"|": r"\|", ";": r";(?! )(?<!&nbsp;)", ",": r",(?! |\d{3}\b)"}
    fits = {
        one: share(re.search(mark, text) and not pair(text.split(one)[0], 3) for text in bare)
        for one, mark in marks.items()
    }
    # A spreadsheet pads even a table of one column.
    fits |= {one: 1 for one in ";," if share(text.endswith(one * 2) for text in bare) > 0.9}
    return max(fits, key=fits.__getitem__) if max(fits.values()) > 0.6 else ""


def _cut(rows: Sequence[Row], separator: str) -> Iterator[Row | LeftOut]:
    texts = [row.cell(0) for row in rows]
    width, at = _width(texts[:SAMPLED], separator), 0
    while at < len(rows):
        row, text = rows[at], texts[at]
        # Strict, or an unclosed quote would silently swallow the rows below it.
        ahead = (line.rstrip() + "\n" for line in texts[at : at + MOST_LINES_IN_A_ROW])
        reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, at = next(reader), at + reader.line_num
        except csv.Error:
            # Flashcard apps and people quote nothing, so their quotation marks are part of the text.
            cells, at = text.split(separator), at + 1
            if separator in ",;" and any(cell.count('"') % 2 for cell in cells):
                yield row.left_out("has a quotation mark that is stray or never closed", bad=True)
                continue
        if len(cells) > width and separator in ",;" and f'{separator}"' not in f"{separator}{text}":
            # Typed by hand, with commas in its text and no quotes.
            tight = re.split(rf"{separator}(?! )", text.rstrip())
            cells = tight if len(tight) == width else text.split(separator, 1) if width == 2 else cells
        yield row.holding(*cells)


def _width(texts: Sequence[str], separator: str) -> int:
    """How many cells a row has, if none of its separators is mere punctuation."""
    for text in texts[:HEADER_WITHIN_ROWS]:
        if len(cells := _cells(text, separator)) > 1 and header_rank(cells):
            return len(cells)
    widths = Counter(len(_cells(text, separator)) for text in texts)
    if len(widths) == 1:
        return max(2, *widths)
    tight = Counter(len(re.findall(rf"{re.escape(separator)}(?! )", text)) + 1 for text in texts)
    return max(2, min(max(count, key=count.__getitem__, default=0) for count in (widths, tight)))
