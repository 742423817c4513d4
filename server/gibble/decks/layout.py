"""The rows that only lay a list out: rules, titles and headings."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gibble.decks.headers import header_rank, role_of
from gibble.decks.rows import Row, Table, share
from gibble.decks.text import LONGEST_TERM, is_word, keyword, length, tidy, unmarked

LINES_OF_A_TITLE, LONGEST_TITLE = 3, 8
NO_CARD = re.compile(r"[-=_*~+:|,;#\s\u2013—]*|total:?\s+\d+|((name|date|class)\W*+__[\s_/]*+)+", re.I)
NAMES_A_LIST = re.compile(r"\b(deck|list|words|terms|spellings|vocab(ulary)?|glossary|definitions)\b", re.I)
# But "#1 fan" is a card, and "#REF!" a spreadsheet's error.
HASHES = re.compile(r"(#++(?!\d|[A-Z/0]+[!?]|N/A)|//)\s*(?=\S)")
SECTION = r"(week|unit|chapter|lesson|part|section|list|set|level|round|page|day) \d+\w?"
HEADING = re.compile(rf"(?i:{SECTION}|(\w+ )?definitions( \W.*| \d+)?)|.*:|[B-HJ-Z]|\[.*\]|([=*-]{{2}}).*\4")


def without_layout(table: Table) -> Table:
    underlined = {row.number - 1 for row in table.rows if row.line.startswith("===")}
    table = table.having(row._replace(heading=2) if row.number in underlined else row for row in table.rows)
    table = table.without(lambda row: "only lays out the list" if NO_CARD.fullmatch(row.line) else "")
    titles = () if table.header else _titles(table.rows)
    return table.without(lambda row: "is a title" if row in titles else "")


def _titles(rows: Sequence[Row]) -> Sequence[Row]:
    """Short lines that are set apart at the top of a longer list, or a first line that names the list."""
    gaps = [at for at, row in enumerate(rows[:-1], 1) if row.spaced]
    top = rows[: gaps[0] if gaps and gaps[0] <= LINES_OF_A_TITLE else 1]
    if len(rows) <= 2 * len(top) or any(len(row.filled) > 1 and header_rank(row.cells) for row in top):
        return ()
    text = top[0].line
    if length(text) > LONGEST_TITLE or re.match(r"(?i)(an?|to) |#|definition\W*$", text):
        return ()
    if gaps[:1] == [len(top)] and (len(gaps) == 1 or gaps[1] - gaps[0] > 3 * len(top) + 2):
        return top if len(top) == 1 or re.search(r"\d", "".join(row.line for row in top)) else ()
    return top[:1] if NAMES_A_LIST.search(text) and not re.search(r"\t|: | [-\u2013—] ", text) else ()


def as_lines(table: Table) -> Table:
    """With one cell in each row, its headings marked, and any label of that one column as its header."""
    lines = [row.holding(row.line) for row in table.rows]
    table = table.having(_marked(lines, at) for at in range(len(lines)))
    for at, row in enumerate(lines[: LINES_OF_A_TITLE + 1]):
        label = at == 0 and keyword(row.line).isalpha() and role_of(row.line) in ("definition", "word")
        if keyword(row.line) == "definition" or (label and not table.rows[0].heading):
            top = [*(one.left_out("is a title") for one in lines[:at]), row.left_out("is the header")]
            return replace(table.having([*top, *table.rows[at + 1 :]]), header=(tidy(row.line),))
    return table


def _marked(rows: Sequence[Row], at: int) -> Row:
    row, text = rows[at], rows[at].line.strip()
    if hashes := HASHES.match(text):
        return row.holding(text[hashes.end() :].rstrip(" #") or text)._replace(heading=len(hashes[1]) + 1)
    # At the head of a paragraph, a name stands out by its capitals.
    opens = not row.spaced and (rows[at - 1].spaced if at else any(one.spaced for one in rows[:-1]))
    below = [unmarked(one.line) for one in rows[at + 1 : at + 3] if opens and text[:1].isupper()]
    quieter = share(one[:1].islower() or (text.isupper() and not one.isupper()) for one in below) == 1
    heading = length(text) <= LONGEST_TERM and (HEADING.fullmatch(text) or (quieter and is_word(text)))
    return row._replace(heading=1) if heading else row
