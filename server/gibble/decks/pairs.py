"""A word with its definition beside it or below it, as people type them."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from statistics import mode

from gibble.decks.rows import LeftOut, Row, Table
from gibble.decks.text import BRACKETED, GLANCE, MARKER, PART_OF_SPEECH, is_name, is_word, length, unmarked

ALONE, ODD = "has no definition", "is not laid out as the cards are"
# A page that was copied has wrapped its lines at about this many characters, or more.
NARROWEST_PAGE = 55

DASH = r"[-\u2013—\u2212]"
GRAMMAR = rf"(?:\((?:{PART_OF_SPEECH}\.?|a\.)\)|(?:n|v[ti]?|adj|adv)\.)"
# Lines may differ, since word processors change some hyphens to dashes.
BETWEEN = rf"\s{DASH}+>?\s|(?:[\u2013—→\uff1a]|--+|=>?)(?!\d)|(?<=\w)-\s|\s-(?=[^\W\d])|:+=?(?![\d/])"
WORD = re.compile(rf"((?:{BRACKETED.pattern}|[^(\[{{]){{1,120}}?)(?:{BETWEEN}|\s(?={GRAMMAR}\s))")
WORD_LABEL = re.compile(r"^(q|question|front|word|term) ?\d*(:|\. )\s*", re.I)
LABEL = r"(?i:a|answer|back|def|definition|meaning) ?\d*:"
LEAD_IN = re.compile(rf"(?:(?:{DASH}+>?|[:=•*|]|{GRAMMAR}[:,]?|{PART_OF_SPEECH} ?(?:{DASH}|:))\s+)+")
WRAPPING = re.compile(r'"([^"]*)",?|\(?([^()]*)\)\.?|\*\*([^*]*)\*\*')
REMARK = re.compile(rf"\W*(e\.g\.|(ex|example|see also):|{PART_OF_SPEECH}\W*$)|/[^/]*/$", re.I)

Starts = Mapping[Row, tuple[str, ...]]


def pair(text: str) -> tuple[str, ...]:
    """The line's two halves, or nothing."""
    word, _, definition = unmarked(text).partition("\t")
    if not definition and (found := WORD.match(word, endpos=GLANCE)):
        word, definition = found[1], word[found.end() :]
    word, definition = word.rstrip(" :-\u2013—"), definition.strip()
    return (word, definition) if word and definition else ()


def bare(text: str) -> str:
    """Without the label, punctuation and grammar that tied it to its word."""
    text = re.sub(f"^{LABEL}", "", text.strip()).strip()
    text = text[lead.end() :] if (lead := LEAD_IN.match(text)) else text
    return "".join(wrapped.groups("")) if (wrapped := WRAPPING.fullmatch(text)) else text


def gathered(lines: Table, starts: Starts, width: int = 2) -> Table:
    """Each start opens a card with those cells. Any other line fills or continues it, or is left out."""
    found: list[Row | LeftOut] = []
    for above, row in pairwise([*lines.rows[:1], *lines.rows]):
        card = found[-1] if found and not row.heading else None
        if row in starts:
            found.append(Row(row.number, row.place, starts[row]))
        elif isinstance(card, Row) and len(card.cells) < width:
            found[-1] = card.holding(*card.cells, unmarked(row.line))
        elif isinstance(card, Row) and len(card.line) < GLANCE and _goes_on(above, row):
            found[-1] = card.holding(*card.cells[:-1], f"{card.cells[-1]} {row.line.strip()}")
        else:
            why = ALONE if width > 1 and is_word(row.line) else ODD
            found.append(row.left_out("is a heading" if row.heading else why))
    return lines.having(found)


def paired(lines: Table) -> Table:
    """A definition beside its word. Among such lines, some words may stand above theirs."""
    lines, pairs = _without_remarks(lines)
    words: dict[Row, tuple[str, ...]] = {}
    for row, below in pairwise(lines.rows):
        if below in pairs and not is_word(pairs[below][0]) and _goes_on(row, below):
            del pairs[below]
        elif not (row in pairs or below in pairs or row.heading > 1 or below.heading):
            words |= {row: row.cells} if is_word(row.line) and length(below.line) > 3 else {}
    return gathered(lines, pairs | words if min(len(pairs), len(words)) > 1 else pairs)


def stacked(lines: Table) -> Table:
    """A word above its definition. Of the lines that could be words, those of the usual style are."""
    lines, _ = _without_remarks(lines)
    styles = {row: style for row in lines.rows if (style := _style_of_word(row))}
    styles = dict.fromkeys(lines.rows[::2], "plain") if in_twos(lines) else styles
    sure = [styles[row] for row, below in pairwise(lines.rows) if row in styles and below not in styles]
    usual = mode(sure or ["plain"])
    starts = {}
    # From the end, since of two words in a row it is the second that has a definition.
    for below, row in pairwise(reversed(lines.rows)):
        if styles.get(row) == usual and below not in starts and not below.heading:
            starts[row] = (WORD_LABEL.sub("", unmarked(row.line)).rstrip(":"),)
    return gathered(lines, starts)


def in_twos(lines: Table) -> bool:
    """Whether every paragraph has two lines, and starts at the margin."""
    regular = all(row.spaced == at % 2 for at, row in enumerate(lines.rows[:-1]))
    return regular and len(lines.rows) > 4 and not any(row.line[:1].isspace() for row in lines.rows[::2])


def _style_of_word(row: Row) -> str:
    """Empty for a line that could not be one."""
    text = unmarked(row.line)
    if row.heading > 1:
        return f"heading {row.heading}"
    if WORD_LABEL.match(text):
        return "labelled"
    if row.heading or text.endswith("?") or (is_name(text) and not text.endswith(".") and not pair(text)):
        return "indented" if row.line[:1].isspace() else "plain"
    return ""


def _without_remarks(lines: Table) -> tuple[Table, dict[Row, tuple[str, ...]]]:
    """Gives the pairs too. A word that recurs before them, such as "Synonym:", is only a label."""
    pairs = {row: found for row in lines.rows if row.heading < 2 and (found := pair(row.line))}
    times = Counter(word for word, _ in pairs.values())
    sides = {row for row in pairs if WORD_LABEL.match(unmarked(row.line)) or re.match(LABEL, row.line)}
    sides = sides if len(sides) > 2 else set()
    remarks = {row for row, (word, _) in pairs.items() if times[word] > max(2, len(pairs) / 12)} - sides
    lines = lines.without(lambda row: "is a remark" if row in remarks or REMARK.match(row.line) else "")
    return lines, {row: pairs[row] for row in lines.rows if row in pairs and row not in sides}


def _goes_on(above: Row, row: Row) -> bool:
    """Whether a line is only the rest of the one above."""
    last, text = above.line.rstrip(), row.line
    indented = text[:1].isspace() and not last[:1].isspace()
    wrapped = len(last) >= NARROWEST_PAGE and last[-1] not in ".!?" and text[:1].islower() and " " in text
    unfinished = last.endswith((",", " a", " an", " the", " and", " or"))
    return not (above.spaced or MARKER.match(text)) and (indented or wrapped or unfinished)
