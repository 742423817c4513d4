"""What a column's name says about it, and whether a row is a header."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gibble.decks.deck import MAX_COLUMNS
from gibble.decks.text import LONGEST_KEYWORD, is_name, keyword

SPELLINGS = {
    "definition": ("definition", "definitions"),
    "generation": ("generation", "generations", "gen"),
    "card": ("card", "card number"),
    "meanings": ("meanings", "meaning", "accepted meanings"),
    "icons": ("icons", "icon"),
    "picture": ("picture", "pictures", "emoji"),
}
COLUMNS = {spelling: column for column, spellings in SPELLINGS.items() for spelling in spellings}
KNOWLEDGE_COLUMNS = ("generation", "meanings", "icons")
# What other people's lists call their columns, in order of precedence. Either "side" may be the definition.
ROLES = {
    "aside": "id guid no number index # tag example sentence usage note notetype deck author source url "
    "pos speech type class category level unit week pronunciation phonetic ipa image audio synonym antonym "
    "difficulty group topic theme timestamp date email",
    "definition": "definition def defn desc meaning description explanation gloss clue "
    "définition definición definizione significado sens bedeutung erklärung betekenis znaczenie",
    "word": "word term vocabulary vocab headword keyword phrase idiom expression spelling "
    "mot terme palabra término parola wort begriff woord słowo",
    "side": "front back question answer text prompt translation name title key value column field english "
    "side item concept detail q a",
}
ROLE_OF_WORD = {word: role for role, words in ROLES.items() for word in words.split()}
# As a worksheet or a form puts it.
ASKS_THE_MEANING = re.compile(r"what (does )?(it|this|(the|your) word) means?\b.*|definition of the \w+")
PART = "week|unit|chapter|lesson|part|section|list|set|level|round|page|day"
SECTION = re.compile(rf"({PART}) \d+\w?|\[[^\]]*\]|([=*-]{{2}}).*\2", re.I)
HEADER_WITHIN_ROWS = 50
LONGEST_LABEL = 3
SHORTEST_MISSPELT = 8


def _words(cell: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:LONGEST_KEYWORD])
    return re.findall(r"[^\W\d_]+|^#$", re.sub(r"[(\[].*", "", keyword(spaced)))


def column_named(cell: str) -> str | None:
    """One of gibble's own."""
    return COLUMNS.get(keyword(cell).replace("_", " "))


def column_nearly_named(cell: str) -> str | None:
    for word in _words(cell):
        if near := process.extractOne(word, list(COLUMNS), scorer=OSA.distance, score_cutoff=len(word) // 4):
            return COLUMNS[near[0]]
    return None


@lru_cache(maxsize=1024)
def role_of(cell: str) -> str | None:
    words = _words(cell)
    if ASKS_THE_MEANING.fullmatch(keyword(cell)):
        return "definition"
    if not is_name(" ".join(words), LONGEST_LABEL):
        return None
    roles = {ROLE_OF_WORD.get(word) or ROLE_OF_WORD.get(re.sub(r"(?<=..)s$", "", word)) for word in words}
    if any(len(word) >= SHORTEST_MISSPELT and OSA.distance(word, "definition") <= 2 for word in words):
        roles.add("definition")
    return next((role for role in ROLES if role in roles), None)


def is_knowledge_header(cells: Sequence[str]) -> bool:
    named = {column_named(cell) for cell in cells}.intersection(KNOWLEDGE_COLUMNS)
    if len(named) == len(KNOWLEDGE_COLUMNS):
        return True
    if "definition" in map(column_named, cells):
        return False
    # Beside a word, a meaning is its definition.
    return "generation" in named if "word" in map(role_of, cells) else len(named) == 2


def _is_plain_label(cell: str) -> bool:
    return is_name(cell, 2) or bool(ASKS_THE_MEANING.fullmatch(keyword(cell)))


def header_rank(cells: Sequence[str]) -> tuple[int, int, int] | None:
    """None for a row that is not surely a header. A real header outranks a title such as "Definitions"."""
    filled = [cell for cell in cells if cell.strip()]
    if len(filled) > MAX_COLUMNS:
        return None
    labels = {keyword(cell) for cell in filled if column_named(cell) or role_of(cell)}
    short = all(is_name(cell, 2) for cell in filled)
    sure = (
        is_knowledge_header(filled)
        or (short and {"generation", "icons"} <= set(map(column_nearly_named, filled)))
        or ("definition" in map(column_named, filled) and (short or len(labels) > 1))
        or {"word", "definition"} <= {role_of(cell) for cell in filled if _is_plain_label(cell)}
    )
    return (len(labels), sum(keyword(cell) in SPELLINGS for cell in filled), len(filled)) if sure else None
