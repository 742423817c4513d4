"""A table from CSV, TSV, Anki's export, Markdown or plain text. A file's name says little about which."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from statistics import mode

from gibble.decks.deck import MAX_ROWS, DeckError
from gibble.decks.headers import HEADER_WITHIN_ROWS, header_rank
from gibble.decks.markup import without_markdown
from gibble.decks.rows import LeftOut, Row, Table, share
from gibble.decks.text import GLANCE, SAMPLED, keyword, unmarked

# As a program writes each. People put a space after theirs.
SEPARATORS = {"\t": r"\t", "|": r"\|", ";": r";(?! )(?<!&nbsp;)", ",": r",(?! |\d{3}\b)"}
NAMED_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
# A table of one column is split on a character that nobody types, so its commas need no quotes.
NO_SEPARATOR = "\x1f"
MOST_LINES_IN_A_ROW = 50
# Its parser is slow.
MOST_LINES_OF_MARKDOWN = 25_000
# Anki's, and the line by which Excel is told a separator.
SETTING = re.compile(r'"?(?:#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):|sep=)(.*)')
FRONT_MATTER = re.compile(r"---\n(title|id|layout|description|tags|date):.{0,2000}?\n---", re.S)
# Quizlet can put a semicolon between cards, in place of a new line.
BETWEEN_CARDS = re.compile(r";(?=[^;,\t]{1,60}(?:\t|,\S| - ))")
TABLE_RULE = re.compile(r"[\s|:]*+-[-\s:]*+\|[-\s|:]*")
BOLD = re.compile(r"(\*\*|__)[^*_]+\1")


def text_table(text: str, extension: str, *, whole_lines: bool) -> Table:
    """`whole_lines` is for a player who has said how they are split."""
    spreadsheet = extension in (".csv", ".tsv", ".tab")
    every_line = enumerate(text.split("\n") if "\n" in text.strip() else BETWEEN_CARDS.split(text.strip()), 1)
    lines = dict(islice(((at, line) for at, line in every_line if line.strip(' \t,;|"')), MAX_ROWS + 1))
    noun = "Row" if spreadsheet else "Line"
    table = Table([Row(at, f"{noun} {at}", (line,), at + 1 not in lines) for at, line in lines.items()])
    settings = dict(zip(lines, takewhile(bool, map(SETTING.fullmatch, lines.values())), strict=False))
    said = {one[1] or "separator": one[2] for one in settings.values() if one}
    top = front[0].count("\n") + 1 if (front := FRONT_MATTER.match(text)) else 0
    table = table.without(lambda row: "is a setting" if row.number in settings or row.number <= top else "")
    texts = [row.line[:GLANCE] for row in table.rows[:SAMPLED]]
    bold = share(BOLD.match(unmarked(text)) for text in texts) > 0.3
    if extension in (".md", ".markdown") or any(map(TABLE_RULE.fullmatch, texts)) or (bold and not said):
        return _markdown(table)
    named = NAMED_SEPARATORS.get(said.get("separator", "").strip(' "\t,;').lower(), said.get("separator", ""))
    # A spreadsheet may have saved an export again, with a separator of its own.
    separator = named if len(named) == 1 and any(named in text for text in texts) else _separator(texts)
    if separator and not whole_lines:
        return replace(delimited(table, separator), header=_anki_columns(said, separator))
    quoted = (spreadsheet and not separator) or share(re.fullmatch('"[^"]*"', text) for text in texts) > 0.5
    return replace(delimited(table, NO_SEPARATOR), split="") if quoted else table


def delimited(table: Table, separator: str) -> Table:
    return replace(table.having(_cut(table.rows, separator)), split=separator.replace("\t", "tab"))


def _anki_columns(said: dict[str, str], separator: str) -> tuple[str, ...]:
    names = dict(enumerate(said["columns"].split(separator), 1)) if "columns" in said else {}
    for key, value in said.items():
        if key.endswith(" column") and (number := re.match(r" *([1-9][0-9]?)\b", value)):
            names[int(number[1])] = key.removesuffix(" column")
    return tuple(names.get(number, "") for number in range(1, max(names, default=0) + 1))


def _markdown(table: Table) -> Table:
    """Line by line, since a parser of whole documents drops what it cannot place, such as a surplus cell."""
    if len(table.rows) > MOST_LINES_OF_MARKDOWN:
        raise DeckError(f"The file has more than {MOST_LINES_OF_MARKDOWN:,} lines, the limit for Markdown.")
    rules = {row.number for row in table.rows if TABLE_RULE.fullmatch(row.line)}
    is_table = share("|" in row.line for row in table.rows) > (0.3 if rules else 0.6)

    def read(row: Row) -> Row:
        cells = re.split(r"(?<!\\)\|", row.line.strip().removeprefix("|")) if is_table else [row.line]
        heading = row.number + 1 in rules or BOLD.fullmatch(unmarked(row.line))
        return row.holding(*map(without_markdown, cells))._replace(heading=bool(heading))

    return replace(table.having(map(read, table.rows)), split="|" if is_table else "")


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:GLANCE].replace("\n", " ")], delimiter=separator, skipinitialspace=True))


def _separator(texts: Sequence[str]) -> str:
    """The one that gives a header, or else that most lines have."""
    tops = [(_cells(text, one), one) for text in texts[:HEADER_WITHIN_ROWS] for one in SEPARATORS]
    if ranked := [(rank, one) for cells, one in tops if len(cells) > 1 and (rank := header_rank(cells))]:
        return max(ranked)[1]
    # What follows a colon or a dash is a definition, with punctuation of its own.
    starts = [
        re.sub(r'^[\w" ]{1,20}(: | - ).*|"[^"]*"', "q", unmarked(text)) for text in texts if text[0] != "#"
    ]
    fits = {one: share(re.search(mark, text) for text in starts) for one, mark in SEPARATORS.items()}
    best = "\t" if fits["\t"] >= 0.5 else max(fits, key=lambda one: (fits[one], "".join(starts).count(one)))
    return best if fits[best] > 0.6 and keyword(texts[0]) != "definition" else ""


def _cut(rows: Sequence[Row], separator: str) -> Iterator[Row | LeftOut]:
    texts = [row.cell(0) for row in rows]
    # Typed by hand, a comma before a space is part of the text.
    tight, at = re.compile(f"{separator}(?! )") if separator in ",;" and texts else None, 0
    width = mode(len(tight.split(text)) for text in texts[:SAMPLED]) if tight else 0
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
            if tight and any(cell.count('"') % 2 for cell in cells):
                yield row.left_out("has a quotation mark that is stray or never closed", bad=True)
                continue
        has_surplus = 1 < width < len(cells) and f'{separator}"' not in f"{separator}{text}"
        yield row.holding(*(tight.split(text.rstrip()) if tight and has_surplus else cells))
