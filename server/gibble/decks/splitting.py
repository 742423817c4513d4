"""How the lines of a typed list are split into cells: as the player says, or as they plainly are."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gibble.decks.delimited import SEPARATORS, delimited
from gibble.decks.headers import SECTION, role_of
from gibble.decks.pairs import INTRODUCTION, LONGEST_TERM, MORE, UNPAIRED, goes_on, in_twos, pair, paired
from gibble.decks.rows import LeftOut, Row, Table, UnclearError, share
from gibble.decks.text import (
    LINK,
    LINKING_WORD,
    MARKER,
    OPENS_A_PHRASE,
    SAMPLED,
    is_name,
    is_word,
    keyword,
    length,
    unmarked,
    usual_length,
)

NONE, PAIRS, LINES, SPACE, TAB = "none", "pairs", "lines", "space", "tab"
SPLITS = (NONE, PAIRS, LINES, TAB, ",", ";", "|", SPACE)
BETWEEN_WORDS = (",", ";", "  ", "•")
# The first punctuation of a line, where it follows a term.
OWN_MARK = re.compile(r"[^,;]{0,60}?[\w)]( {2}| \(| means | ?[^\w\s'\u2019\"(){\[]{1,3} ?)")
CARRIES_ON = re.compile(rf"\s*(?!to |of |not )({LINK}) ", re.I)
AFTER_ITS_WORD = re.compile(r"([a-z]+|[A-Z]{3,}) ((?i:an?|the|to) |[A-Z][a-z])|[A-Z]{3,} [a-z]")
# A sentence would open with a capital, and go on without.
ONLY_WORDS = re.compile(r"[a-z][A-Za-z'-]*( +[A-Za-z'-]+){2,}|[A-Z][A-Za-z'-]*( +[A-Z][A-Za-z'-]*){2,}")
NUMBER_WITHIN = re.compile(r"\s\d+[.)]\s")
LABEL = re.compile(r"([^,;:]{1,40}):\s+(.*[,;].*)")


def is_typed(table: Table) -> bool:
    """Whether its rows are lines yet to be split. Pairs typed with tabs are too, as some may have a dash."""
    if table.header and (len(table.header) > 1 or role_of(table.header[0]) == "definition"):
        return False
    rows = [cells for row in table.rows if (cells := unmarked(row.line).split("\t"))]
    lone = [cells[0] for cells in rows if len(cells) == 1]
    if len(lone) == len(rows) or all(len(row.cells) == 1 for row in table.rows):
        return True
    ours = any(keyword(cells[0]) == "definition" and length(cells[-1]) < 3 for cells in rows[:LONGEST_TERM])
    ragged = lone or len({len(row.cells) for row in table.rows}) > 1
    by_hand = (table.split == TAB and ragged) or sum(bool(pair(text)) for text in lone) > 1
    return bool(by_hand) and not ours and max(map(len, rows)) == 2


def split(lines: Table, how: str) -> Table:
    if how == NONE:
        table = lines.having(_whole(lines.rows))
    elif how in (PAIRS, LINES):
        table = paired(lines) if how == PAIRS else in_twos(lines)
    else:
        table = _at_a_mark(lines, {TAB: "\t", r"\t": "\t", SPACE: " "}.get(how, how))
    return replace(table, split=how)


def usual_split(lines: Table) -> Table:
    rows = lines.rows[:SAMPLED]
    texts = [unmarked(row.line) for row in rows if not row.heading]
    pairs = split(replace(lines, rows=rows, left_out=()), PAIRS)
    fit = _fit(pairs)
    if mark := _between_words(texts):
        labels = [found[1] for text in texts if (found := LABEL.match(text))]
        if fit >= 0.5 and not (labels and all(map(SECTION.fullmatch, labels))):
            _ask("Each line may be a word and its definition, or a heading and its words.", PAIRS, mark)
        return split(lines, mark)
    if _are_in_twos(rows) and share(map(pair, texts)) < 0.5 and fit < 1:
        return split(lines, LINES)
    firsts, seconds = ([row.cell(at) for row in pairs.rows] for at in (0, 1))
    if fit < 0.9 and (mark := _own_mark(texts, max(fit + 0.1, 0.5))):
        return explained(split(lines, mark))
    # A dash or colon far into a line is punctuation, unless nearly every line has one.
    terms = len(pairs.rows) > 1 and (usual_length(firsts) < LONGEST_TERM - 1 or fit >= 0.8)
    if terms and fit >= 0.5:
        phrases = share(map(OPENS_A_PHRASE.match, firsts)) > 0.5 and share("\t" in t for t in texts) < 0.5
        if phrases and min(usual_length(firsts), usual_length(seconds)) > 2:
            _ask("Each line may be one definition, or two halves.", NONE, PAIRS)
        return explained(split(lines, PAIRS))
    beside = sum(bool(pair(text)) for text in texts) > 1
    if terms and fit >= 0.2 and (beside or usual_length(seconds) > LONGEST_TERM):
        _ask("Some lines look like a word and its definition, and the others do not.", PAIRS, NONE)
    return split(lines, _spaces(texts))


def _spaces(texts: Sequence[str]) -> str:
    """Whether mere spaces divide the cells of these lines."""
    if len(texts) > 2 and all(re.fullmatch(r"[a-z]+ [\d.]+", text) for text in texts):
        return SPACE
    plain = share(ONLY_WORDS.fullmatch(text) for text in texts) > 0.6
    if plain and share(LINKING_WORD.fullmatch(word) for text in texts for word in text.split()) < 0.05:
        _ask("Each line may be one card, or several words.", SPACE, NONE)
    firsts = [text.split(" ")[0] for text in texts]
    like_a_dictionary = len(texts) > 10 and firsts == sorted(set(firsts)) and "".join(firsts).islower()
    defined = len(texts) > 2 and share(map(AFTER_ITS_WORD.match, texts)) > 0.5
    if defined or (like_a_dictionary and usual_length(texts) > 3):
        _ask("Each line may be one definition, or begin with the word that it defines.", SPACE, NONE)
    return NONE


def explained(table: Table) -> Table:
    """The same, unless its split leaves much of the file unexplained."""
    if (fit := _fit(table)) < 0.75 and len(table.rows) * (1 - fit) > 2 * fit:
        _ask("Many lines do not split as the others do.", table.split, NONE)
    return table


def _ask(question: str, *splits: str) -> None:
    raise UnclearError(question, *({"split": how} for how in splits))


def _fit(table: Table) -> float:
    """The share of its lines that the split explains."""
    cut = sum(len(row.filled) > 1 for row in table.rows)
    loose = sum({UNPAIRED: 1, MORE: 1 / 4, INTRODUCTION: 1 / 4}.get(row.why, 0) for row in table.left_out)
    return cut / (len(table.rows) + loose) if cut else 0


def _are_in_twos(rows: Sequence[Row]) -> bool:
    """Words and phrases by turns, or two lines and then an empty one. This tells of short definitions too."""
    lone = [share(length(unmarked(row.line)) == 1 for row in rows[start::2]) for start in (0, 1)]
    if len(rows) >= 8 and lone[0] > 0.9 and lone[1] < 0.3:
        return True
    spaced = [True, *(row.spaced for row in rows)]
    firsts = [row.line for at, row in enumerate(rows[:-1]) if spaced[at : at + 3] == [True, False, True]]
    terms = share(is_name(text, 2) or text[0].islower() or text.endswith("?") for text in firsts)
    return len(firsts) >= max(3, 0.45 * len(rows)) and terms > 0.7


def _pieces(text: str, mark: str) -> list[str]:
    """A list number within a line divides it too."""
    return [piece.strip() for piece in NUMBER_WITHIN.sub(lambda _: mark, text).split(mark) if piece.strip()]


def _between_words(texts: Sequence[str]) -> str:
    """The mark between words that run on in lines, if they do."""
    runs = [found[2] if (found := LABEL.match(text)) else text for text in texts]
    for mark in BETWEEN_WORDS:
        words = [word for run in runs for word in _pieces(run, mark)]
        if len(words) >= max(3, 1.9 * len(runs)) and share(is_word(w) and not pair(w) for w in words) > 0.85:
            return mark
    return ""


def _own_mark(texts: Sequence[str], least: float) -> str:
    """Any punctuation that follows a term in most lines. It may be only part of a sentence."""
    for mark, _ in Counter(found[1] for text in texts if (found := OWN_MARK.match(text))).most_common(2):
        cut = (text.split(mark, 1) for text in texts if mark in text)
        halves = [(a, b) for a, b in cut if is_name(a, LONGEST_TERM - 1) and not CARRIES_ON.match(b)]
        if len(halves) < max(3, least * len(texts)) or usual_length(b.strip(")") for _, b in halves) < 3:
            continue
        # Which hyphen of "tea-creep-to edge towards" ends the word?
        hyphens = mark == "-" and (len(halves) < len(texts) or any("-" in b.split(" ")[0] for _, b in halves))
        columns = len({text.count(",") for text in texts}) == 1 and texts[0].count(",") > 1
        commas = mark == ", " and not columns and share(OPENS_A_PHRASE.match(b) for _, b in halves) < 0.3
        if hyphens or commas:
            _ask(f'"{mark.strip()}" may end a word, or be part of a definition.', mark.strip(), NONE)
        return mark.strip() if mark.strip() in SEPARATORS else mark
    return ""


def _whole(rows: Sequence[Row]) -> Iterator[Row | LeftOut]:
    """In a list with numbers or bullets, a line with neither is no card."""
    marked = share(MARKER.match(row.line) for row in rows if not row.heading) > 0.5
    card = None
    for above, row in zip([None, *rows], rows, strict=False):
        if marked and card and above and length(card.line) > LONGEST_TERM and goes_on(above, row):
            card = card.holding(f"{card.line} {row.line.strip()}")
            continue
        yield from [card] if card else []
        if row.heading or (marked and not MARKER.match(row.line)):
            card = None
            yield row.left_out("is a heading" if row.heading else "has no number or bullet, as the cards do")
        else:
            card = row.holding(unmarked(row.line) if marked else row.line)
    yield from [card] if card else []


def _at_a_mark(lines: Table, mark: str) -> Table:
    """At each one between words, or if all lines have as many. Otherwise the later ones are text."""
    lines = lines.without(lambda row: "is a heading" if row.heading else "")
    texts = [unmarked(row.line) for row in lines.rows]
    words = _between_words(texts) == mark
    if mark == " ":
        words = share(LINKING_WORD.fullmatch(word) for text in texts for word in text.split()) < 0.05
    if mark in SEPARATORS and not words:
        return delimited(lines.having(map(Row.holding, lines.rows, texts)), mark)
    even = mark != " " and len({text.count(mark) for text in texts}) == 1
    found: list[Row | LeftOut] = []
    for row, text in zip(lines.rows, texts, strict=True):
        if words and (label := LABEL.match(text)):
            found.append(row.holding(label[1]).left_out("begins with a heading"))
            text = label[2]
        cells = _pieces(text.rstrip("."), mark) if words else text.split(mark, -1 if even else 1)
        cells = list(filter(str.strip, cells))
        found.append(row.holding(*cells[:1], *(cell.lstrip(mark) for cell in cells[1:])))
    return lines.having(found)
