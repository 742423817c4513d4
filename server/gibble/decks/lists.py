"""A sheet of one column, as people type it: titles, headings, bullets, and words beside their definitions."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import median

from gibble.decks.headers import HEADER_WITHIN_ROWS, role_of
from gibble.decks.rows import Line, Record, Sheet, each_record, leaving_out, share
from gibble.decks.text import is_name, keyword, length, tidy

PAIR_COLUMNS = ("Word", "Definition", "Whole line")
LONGEST_TERM, LONGEST_HEADING, SHORTEST_PHRASE = 4, 5, 4
MOST_TITLES, LINES_OF_A_TITLE, LONGEST_TITLE = 5, 3, 8
FEWEST_IN_A_RUN = 5

MARKER = re.compile(r"(?:[-*+•·◦▪‣\u2013—]|\(?\d{1,4}[.):]|[a-z]\))\s+|\d{1,4}[.)](?=[^\W\d])")
SECTION = re.compile(
    r"(week|unit|chapter|lesson|part|section|list|set|level|round|page|day) \d+\w?"
    r"|\[[^\]]*\]|([=*-]{2,}).*\2",
    re.IGNORECASE,
)
NAMES_THE_LIST = re.compile(
    r"((\w+ ){0,2}(words|terms|vocabulary|vocab|spellings|word ?list)|word|term|spelling list)"
    r"( \W?\w+\W?){0,3}"
)
NAMES_A_DECK = re.compile(r"\b(deck|list|words|vocabulary|glossary|definitions|flibble|gibberers)\b", re.I)
TITLE = re.compile(
    rf"{NAMES_A_DECK.pattern}|\d{{4}}|\d/\d|\b(cards|terms|gibble|export(ed)?|report|generated|created|"
    r"compiled|updated|version|(week|unit|year|grade|class|chapter) \d+)",
    re.IGNORECASE,
)
PART_OF_SPEECH = r"(?:n|v|adj|adv|noun|verb|adjective|adverb)"
# Between a word and its definition. Lines may differ, since word processors change some hyphens to dashes.
BETWEEN = re.compile(
    r"\t+|\s[-\u2013—]+>?\s|\s?(?:[\u2013—→]|--+|=>?)(?!\d)\s?|(?<=\w)-\s|\s-(?=[^\W\d])|\s?:+(?![\d/])|:\s|"
    rf"\s(?:\({PART_OF_SPEECH}\.?\)|(?:n|v|adj|adv)\.)\s(?![-\u2013—:])"
)
# These are believed only when nearly every line has one.
FAINTLY_BETWEEN = (re.compile(r"(?<=\w)-(?=\w)"), re.compile(r"(?<=\S) {2,}+(?!.*  )"))


def read_list(sheet: Sheet) -> Sheet:
    """Its records get one cell each or, if they hold words with definitions, those of `PAIR_COLUMNS`."""
    records = sheet.records
    first = next((record for record in records[:HEADER_WITHIN_ROWS] if _names_definitions(record)), None)
    header = sheet.header or tuple(first.filled if first else ())
    if not header and len(records) > 1 and _is_label(records[0].filled[0]):
        first, header = records[0], tuple(records[0].filled)
    titles = titles_among(records, records.index(first)) if first else _opening_titles(records)

    def reason(record: Record) -> str:
        if record.place in titles:
            return "is a title"
        return "is a heading" if record is first or _is_heading(record) else ""

    sheet = replace(sheet, lines=leaving_out(sheet.lines, reason), header=header)
    sheet = _without_markers(sheet)
    paired = _alternating(sheet) or _paired(sheet)
    return replace(sheet, lines=paired, header=PAIR_COLUMNS) if paired else _spread(sheet)


def titles_among(records: Sequence[Record], header: int) -> set[str]:
    """The places of the records above a header that are not like those below it."""
    if header > MOST_TITLES:
        return set()
    texts = [max(record.filled, key=len, default="") for record in records]
    usual = median([length(text) for text in texts[header + 1 :]] or [SHORTEST_PHRASE])
    return {
        record.place
        for record, text in zip(records[:header], texts, strict=False)
        if TITLE.search(text) or length(text) < min(SHORTEST_PHRASE, usual)
    }


def _opening_titles(records: Sequence[Record]) -> set[str]:
    """With no header to go by, a title must be short, and be set apart or sound like one."""
    gaps = [at for at, record in enumerate(records[:-1], 1) if record.spaced]
    top = records[: gaps[0] if gaps and gaps[0] <= LINES_OF_A_TITLE else 1]
    text = tidy(top[0].cell(0)) if top else ""
    if len(records) <= 2 * len(top) or length(text) > LONGEST_TITLE or re.match("(?i)(an?|to) ", text):
        return set()
    set_apart, sounds_so = gaps[:1] == [len(top)], TITLE.search(text) and length(text) > 1
    named = is_name(text, LONGEST_HEADING) and (NAMES_A_DECK.search(text) and length(text) > 1)
    if named or (set_apart and (sounds_so or (len(gaps) == len(top) == 1 and not looks_paired(text)))):
        return {record.place for record in top}
    return set()


def looks_paired(text: str) -> bool:
    return _pair(text, BETWEEN, 2) is not None


def _names_definitions(record: Record) -> bool:
    return bool(re.fullmatch(r"definitions?( ?[(\[].*)?|(\w+ )?definitions( \d+)?", keyword(record.cell(0))))


def _is_label(text: str) -> bool:
    name = keyword(text)
    alone = role_of(text) == "definition" or name in ("text", "prompt", "prompts", "card", "cards")
    return (alone and length(name) == 1) or (bool(NAMES_THE_LIST.fullmatch(name)) and is_name(name, 6))


def _is_heading(record: Record) -> bool:
    text = tidy(record.cell(0))
    return length(text) <= LONGEST_HEADING and (
        _names_definitions(record) or text.endswith(":") or bool(SECTION.fullmatch(text))
    )


def _without_markers(sheet: Sheet) -> Sheet:
    """In a list that is numbered or has bullets, a line with neither is a heading."""
    if share(MARKER.match(record.cell(0).lstrip()) for record in sheet.records) <= 0.5:
        return sheet

    def unmarked(record: Record) -> Line:
        text = record.cell(0).lstrip()
        if marker := MARKER.match(text):
            return replace(record, cells=(text[marker.end() :],))
        return record.left_out("has no number or bullet, as the cards do")

    return replace(sheet, lines=each_record(sheet.lines, unmarked))


def _pair(text: str, between: re.Pattern[str], longest: int) -> tuple[str, str] | None:
    word, definition = [*between.split(text.strip(), maxsplit=1), ""][:2]
    # Markdown's bold may close after the colon.
    word, definition = word.strip("*_ "), definition.removeprefix("**").strip()
    return (word, definition) if word and definition and length(word) <= longest else None


def _paired(sheet: Sheet) -> list[Line] | None:
    texts = [record.cell(0) for record in sheet.records]
    fits = [(BETWEEN, LONGEST_TERM, 0.5, 2), *((faint, 1, 0.9, 3) for faint in FAINTLY_BETWEEN)]
    for between, longest, least, fewest in fits:
        pairs = [_pair(text, between, longest) for text in texts]
        if share(pairs) >= least and sum(map(bool, pairs)) >= fewest:
            return each_record(sheet.lines, partial(_cut, between=between))
    return None


def _cut(record: Record, between: re.Pattern[str]) -> Record:
    text = record.cell(0)
    return replace(record, cells=(*(_pair(text, between, length(text)) or (text, "")), text))


def _alternating(sheet: Sheet) -> list[Line] | None:
    """A word on one line and its definition on the next, as a flashcard site's page is copied."""
    records = sheet.records
    pairs = list(zip(records[len(records) % 2 :: 2], records[len(records) % 2 + 1 :: 2], strict=True))
    shaped = [is_name(word.cell(0), 2) and length(below.cell(0)) > 2 for word, below in pairs]
    if len(pairs) < 3 or share(shaped) < 0.8:
        return None
    words = {below.place: word.cell(0) for word, below in pairs}
    above = {word.place for word, _ in pairs}

    def joined(record: Record) -> Line:
        if record.place not in words:
            return record.left_out("is the word for the next line" if record.place in above else "is a title")
        return replace(record, cells=(words[record.place], record.cell(0), record.cell(0)))

    return each_record(sheet.lines, joined)


def _spread(sheet: Sheet) -> Sheet:
    """Words that run on in lines, with commas between, get a record each."""
    runs = {record.place: re.split("[,;]", record.cell(0).strip(" ,;.")) for record in sheet.records}
    words = [word for run in runs.values() for word in run]
    if len(words) < FEWEST_IN_A_RUN * len(runs) or not all(is_name(word, 2) for word in words):
        return sheet
    lines: list[Line] = []
    for line in sheet.lines:
        run = runs[line.place] if isinstance(line, Record) else []
        lines += [Record(line.place, (word,), word) for word in run] or [line]
    return replace(sheet, lines=lines)
