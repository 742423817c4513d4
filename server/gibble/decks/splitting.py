"""How the lines of a typed list are split into cells: as the player says, or by the one way that fits."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import mode

from gibble.decks import text
from gibble.decks.delimited import SEPARATORS, delimited
from gibble.decks.headers import column_named, role_of
from gibble.decks.layout import as_lines
from gibble.decks.pairs import ALONE, ODD, gathered, in_twos, pair, paired, stacked
from gibble.decks.rows import LeftOut, Row, Table, UnclearError, share
from gibble.decks.text import GLANCE, SAMPLED, is_name, is_word, unmarked

NONE, PAIRS, LINES, SPACE, TAB = "none", "pairs", "lines", "space", "tab"
SPLITS = (NONE, PAIRS, LINES, TAB, ",", ";", "|", SPACE)
# A split that explains this share of the lines is taken. One that explains less may be asked about.
CLEAR, PLAUSIBLE = 0.75, 0.25
# The first punctuation of a line, where it follows a term.
OWN_MARK = re.compile(r"[^,;]{0,60}?[\w)]( {2}| \(| means | ?[^\w\s'\u2019\"(){\[]{1,3} ?)")
# A word before its definition or its count. A sentence would open with a capital, and go on without.
WORD_FIRST = re.compile(r"[a-z]+ ((?i:an?|the|to) |[A-Z]|[\d.]+$)|[A-Z]{3,} [A-Za-z][a-z ]")


def in_cells(table: Table, how: str | None) -> Table:
    if how:
        return table if how == table.split else _split(as_lines(replace(table, header=())), how)
    if table.header or not _is_typed(table):
        return table
    lines = as_lines(table)
    ours = "definition" in map(role_of, lines.header)
    return _split(lines, NONE if ours else _usual_split(lines))


def _is_typed(table: Table) -> bool:
    """Whether its rows are lines yet to be split. So are pairs, if they were not all typed in one way."""
    if all(len(row.filled) < 2 for row in table.rows):
        return True
    rows = [unmarked(row.line).split("\t") for row in table.rows]
    ours = any(column_named(cell) == "definition" for cells in rows[:5] for cell in cells[:1])
    ragged = table.split == TAB and len({len(row.cells) for row in table.rows}) > 1
    mixed = sum(bool(pair(cells[0])) for cells in rows[:SAMPLED] if len(cells) == 1) > 1
    return (ragged or mixed) and not ours and max(map(len, rows)) <= 2


def _split(lines: Table, how: str) -> Table:
    if how == NONE:
        # In a list with numbers or bullets, a line with neither is no card.
        whole = {row: row.cells for row in lines.rows if not row.heading}
        marked = {row: (unmarked(row.line),) for row in whole if text.MARKER.match(row.line)}
        return replace(gathered(lines, marked if len(marked) > len(whole) / 2 else whole, 1), split=how)
    mark = {TAB: "\t", r"\t": "\t", SPACE: " "}.get(how, how)
    table = paired(lines) if how == PAIRS else stacked(lines) if how == LINES else _at_a_mark(lines, mark)
    return replace(table, split=how, header=())


def _usual_split(lines: Table) -> str:
    lines = Table([row.holding(row.line[:GLANCE]) for row in lines.rows[:SAMPLED]])
    texts = [unmarked(row.line) for row in lines.rows if not row.heading]
    if mark := next((mark for mark in (",", ";", "  ", "•") if _are_runs(texts, mark)), None):
        if share(map(pair, texts)) < 0.5:
            return mark
        raise _doubt("Each line may be a word and its definition, or a heading and its words.", PAIRS, mark)
    fits = {how: _fit(lines, how) for how in (PAIRS, LINES)}
    if max(fits.values()) < 0.9 and (mark := _own_mark(texts)):
        fit = _fit(lines, mark)
        # Any list has some commas.
        fits[mark] = 0 if mark == "," and fit < CLEAR else fit
    if ways := sorted((how for how in fits if fits[how] >= PLAUSIBLE), key=lambda how: -fits[how]):
        # A comma or a hyphen may always be part of a definition.
        if fits[ways[0]] >= CLEAR and ways[0] not in ("-", ","):
            return ways[0]
        raise _doubt("Its lines may be words with their definitions, or a card each.", *ways, NONE)
    firsts = [one.split(" ")[0] for one in texts]
    like_a_dictionary = len(texts) > 10 and firsts == sorted(set(firsts)) and text.usual_length(texts) > 3
    no_sentences = share(one[:1].islower() or one.istitle() or one.isupper() for one in texts) > 0.6
    grid = no_sentences and _are_runs(texts, " ")
    if grid or like_a_dictionary or (len(texts) > 2 and share(map(WORD_FIRST.match, texts)) > 0.5):
        raise _doubt("Each line may be one card, or its spaces may divide it.", SPACE, NONE)
    return NONE


def _doubt(question: str, *splits: str) -> UnclearError:
    return UnclearError(question, *({"split": how} for how in splits))


def _fit(lines: Table, how: str) -> float:
    """The share of the lines that this split reads as a word and its definition."""
    table = _split(lines, how)
    cards = [row.filled for row in table.rows if len(row.filled) > 1]
    loose = sum(row.why in (ALONE, ODD) for row in table.left_out)
    # One stray line casts no doubt on pairs.
    total = len(table.rows) + (max(loose - 1, 0) if how == PAIRS else loose)
    if how == LINES and not in_twos(lines):
        # Any line has another below it, so these must plainly differ.
        cards = [cells for cells in cards if is_word(cells[0]) or "?" in cells[0]]
        cards = [cells for cells in cards if pair(cells[1]) or not is_name(cells[1], 3)]
    elif how != PAIRS or len(cards) < CLEAR * total:
        cards = [cells for cells in cards if is_name(cells[0])]
    # Two cards may be an accident, but ten are not, however much else the file holds.
    many = len(cards) >= max(10, total / 8)
    return 0 if len(cards) < 2 else max(len(cards) / total, PLAUSIBLE if many else 0)


def _own_mark(texts: Sequence[str]) -> str:
    """The punctuation that most often follows a term, unless it merely joins words or clauses."""
    mark = mode([found[1] for one in texts if (found := OWN_MARK.match(one))] or [""])
    rests = [one.split(mark, 1)[1] for one in texts if mark and mark in one]
    if text.usual_length(rests) < 3 or (mark == ", " and share(map(text.CARRIES_ON.match, rests)) > 0.3):
        return ""
    return mark.strip() if mark.strip() in SEPARATORS else mark


def _run(line: str, mark: str) -> tuple[str, list[str]]:
    """Any heading that begins the line, and the words that follow. A list number divides them too."""
    heading = found[0] if (found := re.match(r"[^,;:]{1,40}: ", line)) else ""
    run = line.removeprefix(heading).rstrip(".")
    return heading, list(filter(str.strip, re.split(rf"{re.escape(mark)}|\s\d+[.)]\s", run)))


def _are_runs(texts: Sequence[str], mark: str) -> bool:
    """Whether they are words, several to a line, with this mark between."""
    words = [word for one in texts[:SAMPLED] for word in _run(one[:GLANCE], mark)[1]]
    plain = share(
        is_word(one) and not (pair(one) or text.LINKING_WORD.fullmatch(one)) for one in words[:GLANCE]
    )
    several, most = (2.8, 0.95) if mark == " " else (1.9, 0.85)
    return len(words) >= max(3, several * len(texts[:SAMPLED])) and plain > most


def _at_a_mark(lines: Table, mark: str) -> Table:
    """Between words, at each one. Otherwise at the first, unless all lines have as many."""
    lines = lines.without(lambda row: "is a heading" if row.heading else "")
    texts = [unmarked(row.line) for row in lines.rows]
    counts = {one.count(mark) for one in texts}
    if counts != {1} and _are_runs(texts, mark):
        return lines.having(_each_word(lines.rows, mark))
    if mark in SEPARATORS and (
        len(counts) == 1 or share(re.search(SEPARATORS[mark], one) for one in texts) > 0.5
    ):
        return delimited(lines.having(map(Row.holding, lines.rows, texts)), mark)
    # A mark such as a row of dots may be of any length.
    cut = re.compile(f"(?:{re.escape(mark)})+{re.escape(mark[-1])}*")
    most = 0 if len(counts) == 1 and mark != " " else 1
    return lines.having(row.holding(*cut.split(unmarked(row.line), most)) for row in lines.rows)


def _each_word(rows: Sequence[Row], mark: str) -> Iterator[Row | LeftOut]:
    for row in rows:
        heading, words = _run(unmarked(row.line), mark)
        yield row.holding(heading).left_out("begins with a heading")
        yield from map(row.holding, words)
