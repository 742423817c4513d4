"""Finding a table's header, and the rows that only lay it out: rules, titles and headings."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gibble.decks.headers import HEADER_WITHIN_ROWS, SECTION, column_named, header_rank, role_of
from gibble.decks.pairs import LONGEST_TERM, pair
from gibble.decks.rows import Row, Table, UnclearError, share
from gibble.decks.text import SAMPLED, is_name, keyword, length, tidy, unmarked, usual_length
from gibble.games.cards import DECK_KINDS

LINES_OF_A_TITLE, LONGEST_TITLE = 3, 8
GAMES = "|".join(DECK_KINDS)
RULE = re.compile(r"[-=_*~+:|,;#\s\u2013—]*")
FORM = re.compile(r"((name|date|class|period|score)\W*+__[\s_/]*+)+", re.I)
# But "#1 fan" is a card, and "#REF!" a spreadsheet's error.
HASHES = re.compile(r"(#++(?!\d|[A-Z/0]+[!?]|N/A)|//)\s*(?=\S)")
NAMES_A_LIST = rf"\b(deck|list|words|terms|spellings|vocab(ulary)?|glossary|definitions|{GAMES})\b"
TITLE = re.compile(
    rf"{NAMES_A_LIST}|\d{{4}}|\d/\d|\b(cards|gibble|export(ed)?|report|generated|created|"
    r"compiled|updated|version|(week|unit|year|grade|class|period|chapter) \d+)",
    re.I,
)
NAMES_DEFINITIONS = re.compile(r"(\w+ )?definitions( ?[(\[].*| \d+)?")


def without_layout(table: Table) -> Table:
    def reason(row: Row) -> str:
        text = tidy(row.line)
        if RULE.fullmatch(text):
            return "is only a rule"
        if FORM.fullmatch(text):
            return "is a line to fill in"
        return "is a total" if re.fullmatch(r"(?i)total:? \d+", text) else ""

    if all(len(row.filled) == 2 and row.filled[0] == str(at) for at, row in enumerate(table.rows, 1)):
        # A word processor puts a tab after each number, which makes no table of its list.
        table = table.having(row.holding(row.filled[1]) for row in table.rows) if not table.header else table
    underlined = {row.number - 1 for row in table.rows if row.line.startswith("===")}
    table = table.having(row._replace(heading=2) if row.number in underlined else row for row in table.rows)
    return table.without(reason)


def as_lines(table: Table) -> Table:
    """With one cell in each row, its titles left out and its headings marked."""
    rows = [row.holding(row.line) for row in table.rows]
    names = [keyword(row.line) for row in rows[: LINES_OF_A_TITLE + 1]]
    top = names.index("definition") if "definition" in names else 0
    label = bool(rows) and not table.header and _is_label(rows[top].line)
    titles = _titles_above(rows, top) if label else _opening_titles(rows)
    table = replace(table, rows=rows, header=(tidy(rows[top].line),) if label else table.header)
    table = table.without(lambda row: "is a title" if row in titles else "")
    table = table.without(lambda row: "is the header" if label and keyword(row.line) == names[top] else "")
    return table.having(_marked(table.rows, at) for at in range(len(table.rows)))


def _is_label(text: str) -> bool:
    alone = role_of(text) in ("definition", "word") or keyword(text) in ("text", "prompt", "card", "cards")
    return alone and length(text) == 1 and not NAMES_DEFINITIONS.fullmatch(keyword(text))


def _titles_above(rows: Sequence[Row], header: int) -> list[Row]:
    """Those that are not like the rows below. A sorted table may have its header among the cards."""
    usual = min(LONGEST_TERM - 1, usual_length(row.line for row in rows[header + 1 :][:SAMPLED]))
    wide = len(rows[header].filled) > 1
    return [
        row
        for row in rows[:header]
        if (wide and len(row.filled) < 2)
        or (header <= 2 * LINES_OF_A_TITLE and (TITLE.search(row.line) or length(row.line) < usual))
    ]


def _opening_titles(rows: Sequence[Row]) -> Sequence[Row]:
    """With no header to go by, a title must be short, and be set apart or sound like one."""
    gaps = [at for at, row in enumerate(rows[:-1], 1) if row.spaced]
    top = rows[: gaps[0] if gaps and gaps[0] <= LINES_OF_A_TITLE else 1]
    text = tidy(top[0].line) if top else ""
    if len(rows) <= 2 * len(top) or length(text) > LONGEST_TITLE or re.match("(?i)(an?|to) |#", text):
        return ()
    named = length(text) <= LONGEST_TERM and re.search(NAMES_A_LIST, text, re.I) and not pair(top[0].line)
    set_apart = gaps[:1] == [len(top)] and gaps[1:2] != [2]
    alone = len(gaps) == len(top) == 1 and not pair(top[0].line)
    if set_apart and (alone or TITLE.search((pair(top[0].line) or [text])[0])):
        return top
    return top[:1] if named else ()


def _marked(rows: Sequence[Row], at: int) -> Row:
    row, text = rows[at], tidy(rows[at].line)
    if hashes := HASHES.match(text):
        return row.holding(text[hashes.end() :].rstrip(" #") or text)._replace(heading=len(hashes[1]) + 1)
    if length(text) > LONGEST_TERM:
        return row
    opens = (at == 0 or rows[at - 1].spaced) and not row.spaced and is_name(text, 3) and not pair(row.line)
    below = [unmarked(one.line) for one in rows[at + 1 : at + 3] if opens and not rows[at + 1].spaced]
    shouted = text.isupper() and not any(map(str.isupper, below))
    capital = text[:1].isupper() and all(one[:1].islower() for one in below)
    named = NAMES_DEFINITIONS.fullmatch(keyword(text)) or SECTION.fullmatch(text) or text.endswith(":")
    letter = re.fullmatch("[B-HJ-Z]", text)
    stands_out = below and (shouted or capital) and (at or any(one.spaced for one in rows[:-1]))
    return row._replace(heading=1) if named or letter or stands_out else row


def with_header(table: Table, column: str | None) -> Table:
    """`column` is the one that the player chose, whose name may settle whether there is a header."""
    if table.header:
        return table
    ranks = {row: rank for row in table.rows[:HEADER_WITHIN_ROWS] if (rank := header_rank(row.cells))}
    table = table.without(
        lambda row: "is a heading or a comment" if row not in ranks and HASHES.match(row.cell(0)) else ""
    )
    titles = _opening_titles(table.rows)
    wide = [
        row for row in table.rows[:SAMPLED] if len(row.filled) > 1 and (row not in titles or row in ranks)
    ]
    # A lone "Definitions" above a column of words is a title.
    ranks = {row: rank for row, rank in ranks.items() if row in wide or len(wide) * 2 < len(table.rows)}
    header = max(ranks, key=ranks.__getitem__, default=None)
    if not header and len(wide) > 1 and _is_labels(wide[0], wide[1:], column, table.split):
        header = wide[0]
    if header:
        titles = _titles_above(table.rows, table.rows.index(header))
        # A stray quotation mark above the header spoils no card.
        excused = [one._replace(bad=one.bad and one.number > header.number) for one in table.left_out]
        names = list(map(keyword, header.filled))
        table = replace(table, header=header.cells, left_out=excused)
        table = table.without(lambda row: "is the header" if list(map(keyword, row.filled)) == names else "")
    return table.without(lambda row: "is a title" if row in titles else "")


def _is_labels(first: Row, rest: Sequence[Row], column: str | None, split: str) -> bool:
    """Whether a first row names its columns, in any words."""
    cells = first.filled
    if first.heading == 1 or cells == [str(at) for at in range(len(cells))]:
        return True
    if not all(is_name(cell, LONGEST_TERM - 1) and (cell[-1] != "." or role_of(cell)) for cell in cells):
        return False
    known = [bool(role_of(cell) or column_named(cell)) for cell in cells]
    columns = [(tidy(cell), [tidy(row.cell(at)) for row in rest]) for at, cell in enumerate(first.cells)]
    columns = [(cell, below) for cell, below in columns if cell and any(below)]
    if any(not re.search(r"\d", cell) and share(map(str.isdigit, below)) > 0.9 for cell, below in columns):
        return True
    if split in ("pairs", "lines"):
        return all(known) or (role_of(cells[0]) == "word" and all(is_name(cell, 2) for cell in cells))
    named = role_of(cells[0]) == "word" or role_of(cells[-1])
    if sum(known) > 1 or (named and all(is_name(cell, 2) for cell in cells)):
        return True
    lower = any(
        all(one[:1].islower() for one in below if one) and cell[0].isupper() for cell, below in columns
    )
    if lower and len(rest) > 1 and all(cell[0].isupper() and length(cell) < 3 for cell in cells):
        return True
    short = [
        cell
        for cell, below in columns
        if usual_length(below) >= LONGEST_TERM - 1 and share(length(one) <= 2 for one in below) < 0.05
        if length(cell) <= 2 and cell[0].isupper()
    ]
    if not short or column:
        return bool(short) and not keyword(column or "").startswith("column")
    at = [*map(tidy, first.cells)].index(short[0])
    question = f'The first row, "{" | ".join(cells)}", may be a header or a card.'
    raise UnclearError(question, {"column": short[0]}, {"column": f"Column {at + 1}"})
