"""A word with its definition beside it or below it, as people type them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from gibble.decks.headers import role_of
from gibble.decks.rows import LeftOut, Row, Table, share
from gibble.decks.text import (
    BRACKETED,
    MARKER,
    PART_OF_SPEECH,
    is_name,
    is_word,
    keyword,
    length,
    unmarked,
    usual_length,
)

UNPAIRED = "has no definition"
MORE = "says more about the word above"
INTRODUCTION = "is above the first word"
LONGEST_TERM = 5
LONGEST_PAIR = 2000
# A page that was copied has wrapped its lines at about this many characters, or more.
NARROWEST_PAGE = 55

DASH = r"[-\u2013—\u2212]"
GRAMMAR = rf"(?:\((?:{PART_OF_SPEECH}\.?|a\.)\)|(?:n|v[ti]?|adj|adv)\.)"
# Lines may differ, since word processors change some hyphens to dashes.
BETWEEN = re.compile(
    rf"\s{DASH}+>?\s|(?:[\u2013—→\uff1a]|--+|=>?)(?!\d)|(?<=\w)-\s|\s-(?=[^\W\d])|:+=?(?![\d/])|\s(?={GRAMMAR}\s)"
)
LEAD_IN = re.compile(
    rf"(?:(?:{DASH}+>?|[:=•*|]|{GRAMMAR}[:,]?|{PART_OF_SPEECH}\.?\s?(?:{DASH}|[:;])|(?i:definition|meaning):)\s+)+"
)
WRAPPING = re.compile(r'"([^"]*)",?|\(?([^()]*)\)\.?|\*\*([^*]*)\*\*')
REMARK = re.compile(
    r"\W*(e\.g\.|(ex|eg|examples?|sentence|usage|synonyms?|antonyms?|origin|source|see also) ?[.:]"
    rf"|{PART_OF_SPEECH}\W*$)|/[^/]*/$",
    re.I,
)
LABELLED = re.compile(r"([^\W\d][\w ]{0,20}?) ?\d*[:.]\s+(\S.*)", re.DOTALL)
CUT_SHORT = re.compile(r" (an?|the|and|or)$")


def pair(text: str, longest: float = LONGEST_TERM) -> tuple[str, str] | None:
    """`longest` is for the first half, without what it has in brackets."""
    word, _, definition = text.strip().partition("\t")
    if not definition:
        masked = BRACKETED.sub(
            lambda found: found[0] if re.fullmatch(GRAMMAR, found[0]) else f"({'x' * (len(found[0]) - 2)})",
            word[:LONGEST_PAIR],
        )
        if not (mark := BETWEEN.search(masked)) or usual_length([word[: mark.start()]]) > longest:
            return None
        word, definition = word[: mark.start()], word[mark.end() :]
    word, definition = word.rstrip(" :-\u2013—"), definition.strip().removeprefix(": ")
    return (word, definition) if word and definition else None


def bare(text: str) -> str:
    """Without the punctuation and grammar that tied it to its other half."""
    text = text.strip()
    text = text[lead.end() :] if (lead := LEAD_IN.match(text)) else text
    return "".join(wrapped.groups("")) if (wrapped := WRAPPING.fullmatch(text)) else text


def goes_on(above: Row, row: Row) -> bool:
    """Whether a line is only the rest of the one above."""
    last, text = above.line.rstrip(), row.line
    if above.spaced or row.heading or MARKER.match(text) or REMARK.match(text):
        return False
    indented = text[0].isspace() and not last[0].isspace()
    wrapped = len(last) >= NARROWEST_PAGE and last[-1] not in ".!?" and text.lstrip()[0].islower()
    unfinished = last[-1] == "," or bool(CUT_SHORT.search(last))
    return indented or unfinished or (wrapped and (length(text) > 2 or text[-1] == "."))


def paired(table: Table) -> Table:
    return _labelled(table) or table.having(_pairs(table.rows))


def in_twos(table: Table) -> Table:
    """Every other line is a word, whatever it looks like."""
    found: list[Row | LeftOut] = []
    rows, ends = list(reversed(table.rows)), share(row.spaced for row in table.rows) < 0.7
    while rows:
        row = rows.pop()
        alone = not rows or (ends and row.spaced)
        found.append(row.left_out(UNPAIRED) if alone else row.holding(unmarked(row.line), rows.pop().line))
    return table.having(found)


def _labelled(table: Table) -> Table | None:
    """Such as "Q:" and "A:", or "Word:", "Definition:" and "Example:". Each label names a column."""
    lines = [LABELLED.match(unmarked(row.line)) for row in table.rows]
    counts = Counter(keyword(line[1]) for line in lines if line)
    labels = {label: role_of(label) for label, times in counts.most_common(8) if times > 1}
    named = sum(role not in (None, "aside") for role in labels.values())
    if named < 2 or sum(counts[label] for label in labels) < len(lines) / 2:
        return None
    cards: list[tuple[Row, dict[str, str]]] = []
    others, label = [], ""
    for at, (row, line) in enumerate(zip(table.rows, lines, strict=True)):
        if line and keyword(line[1]) in labels:
            label = keyword(line[1])
            if not cards or label in cards[-1][1]:
                cards.append((row, {}))
            cards[-1][1][label] = line[2]
        elif label and goes_on(table.rows[at - 1], row):
            cards[-1][1][label] += f" {row.line}"
        else:
            others.append(row.left_out("is a heading" if row.heading else MORE))
            label = ""
    header = tuple(dict.fromkeys(label for _, cells in cards for label in cells))
    rows = [row.holding(*(cells.get(label, "") for label in header)) for row, cells in cards]
    return replace(table.having([*rows, *others]), header=header)


def _pairs(rows: Sequence[Row]) -> Iterator[Row | LeftOut]:
    """A line is a pair, a word above its definition, the rest of the line above, or else left out."""
    beside, remarks = _on_one_line(rows)
    yield from (row.left_out("is a remark on its word") for row in remarks)
    rows = [row for row in rows if row not in remarks]
    below = _definitions_below(rows, beside)
    for row in _about_the_word_above(rows, below):
        beside.pop(row, None)
    card, above, taken = None, rows[0] if rows else None, set(below.values())
    for row in rows:
        if row in taken:
            pass
        elif cells := (unmarked(row.line), unmarked(below[row].line)) if row in below else beside.get(row):
            yield from [card] if card else []
            card = row.holding(*cells)._replace(heading=0)
        elif card and above and len(card.cells[1]) < LONGEST_PAIR and goes_on(above, row):
            card = card.holding(card.cells[0], f"{card.cells[1]} {row.line.strip()}")
        else:
            more = row.line[0].isspace() or (len(below) > len(beside) and not MARKER.match(row.line))
            why = INTRODUCTION if not card and row.spaced else MORE if card and more else UNPAIRED
            yield row.left_out("is a heading" if row.heading else why)
            row = row._replace(spaced=True)
        above = row
    yield from [card] if card else []


def _on_one_line(rows: Sequence[Row]) -> tuple[dict[Row, tuple[str, str]], set[Row]]:
    """The pairs, and the remarks. "Source:" is a label where it recurs, and otherwise a word."""
    longest = LONGEST_TERM + 2 * usual_length(found[0] for row in rows if (found := pair(row.line, 99)))
    beside = {row: found for row in rows if row.heading < 2 and (found := pair(unmarked(row.line), longest))}
    words = {row: keyword(word) for row, (word, _) in beside.items()}
    times = Counter(words.values())
    labelled = {row for row, word in words.items() if times[word] > max(2, len(rows) / 12)}
    terms = {row for row, word in words.items() if times[word] == 1 and row.line[0].isalpha()}
    remarks = {row for row in rows if REMARK.match(unmarked(row.line))} - terms
    remarks |= {row for row in labelled if role_of(words[row]) != "definition"}
    return {row: beside[row] for row in beside.keys() - remarks - labelled}, remarks


def _about_the_word_above(rows: Sequence[Row], below: dict[Row, Row]) -> Iterator[Row]:
    """What follows a word's heading, stands in its paragraph or ends its sentence is no pair of its own."""
    headed = any(row.heading > 1 for row in below)
    in_paragraphs, within = share(row.spaced for row in rows) > 0.2, False
    for above, row in pairwise(rows):
        within = above in below or (within and not above.spaced)
        if headed or (within and in_paragraphs) or (CUT_SHORT.search(above.line) and not above.spaced):
            yield row


def _definitions_below(rows: Sequence[Row], beside: dict[Row, tuple[str, str]]) -> dict[Row, Row]:
    """By the line of its word. Where this is the list's own way, a definition may hold any punctuation."""
    under = {row: after for row, after in pairwise(rows) if not after.heading}
    under = {row: after for row, after in under.items() if row not in beside}
    sure = {
        row: after
        for row, after in under.items()
        if (row.heading or is_word(row.line) or row.line.endswith("?"))
        if length(unmarked(after.line)) > 2 and not (is_word(after.line) or after.line.endswith("?"))
    }
    # Of Markdown's headings, those of one level are the words.
    levels = Counter(row.heading for row in sure)
    level = max(levels, key=levels.__getitem__, default=0)
    sure = {row: after for row, after in sure.items() if row.heading == level or max(row.heading, level) < 2}
    apart = {row: after for row, after in sure.items() if after not in beside}
    if level < 2 and sum(is_word(row.line) for row in under if not row.heading) > 2 * len(sure):
        # It is a list of words, with a few phrases among them.
        return {}
    if len(apart) < max(2, len(sure) / 2) or (level < 2 and len(sure) < len(beside)):
        return apart if len(apart) > 1 and level < 2 else {}
    found: dict[Row, Row] = {}
    taken = set(sure.values())
    for row, after in under.items():
        text = unmarked(row.line)
        term = row.heading == level if level > 1 else row.heading < 2 and is_name(text, LONGEST_TERM)
        if row in sure or (term and row not in taken and after not in sure and not text.endswith(".")):
            found[row] = after
            taken.add(after)
    return found
