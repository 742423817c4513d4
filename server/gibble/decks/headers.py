"""What a column's name says about it, and which row is a table's header."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rapidfuzz.distance import OSA

from gibble.decks.deck import MAX_COLUMNS
from gibble.decks.rows import Row, Table, UnclearError, share
from gibble.decks.text import GLANCE, SAMPLED, is_name, keyword, length, tidy, usual_length

# gibble's own columns, by each way to spell them.
COLUMNS = {
    "definition": "definition", "definitions": "definition",
    "generation": "generation", "generations": "generation", "gen": "generation",
    "meanings": "meanings", "meaning": "meanings", "accepted meanings": "meanings",
    "card": "card", "card number": "card", "icons": "icons", "icon": "icons",
    "picture": "picture", "pictures": "picture", "emoji": "picture",
}  # fmt: skip
KNOWLEDGE_COLUMNS = ("generation", "meanings", "icons")
# What other people's lists call their columns, in order of precedence. Either "side" may be the definition.
ROLES = {
    "aside": "id guid no number index tag example sentence usage notetype deck author source url "
    "pos speech type class category level unit week pronunciation phonetic ipa image audio synonym antonym "
    "difficulty group topic theme timestamp date email",
    "definition": "definition def defn desc meaning mean description explanation gloss clue "
    "définition definición definizione significado sens bedeutung erklärung betekenis znaczenie",
    "word": "word term vocabulary vocab headword keyword phrase idiom expression spelling "
    "mot terme palabra término parola wort begriff woord słowo",
    "side": "front back question answer text prompt translation name title key value column field english "
    "side item concept detail note q a",
}
ROLE_OF_WORD = {word: role for role, words in ROLES.items() for word in words.split()}
HEADER_WITHIN_ROWS = 50
LONGEST_LABEL = 4


def column_named(cell: str) -> str | None:
    return COLUMNS.get(keyword(cell).replace("_", " "))


@lru_cache(maxsize=1024)
def role_of(cell: str) -> str | None:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:GLANCE])
    words = re.findall(r"[^\W\d_]+", re.sub(r"[(\[].*", "", keyword(spaced)))
    if not is_name(" ".join(words), LONGEST_LABEL):
        return None
    roles = {ROLE_OF_WORD.get(word) or ROLE_OF_WORD.get(re.sub(r"(?<=..)s$", "", word)) for word in words}
    roles |= {"definition" for word in words if OSA.distance(word, "definition") <= 2}
    return next((role for role in ROLES if role in roles), None)


def is_knowledge_header(cells: Sequence[str]) -> bool:
    own = set(map(column_named, cells))
    named = own.intersection(KNOWLEDGE_COLUMNS)
    # Beside a word, a meaning is its definition.
    enough = "generation" in named if "word" in map(role_of, cells) else len(named) == 2
    return len(named) == len(KNOWLEDGE_COLUMNS) or (enough and "definition" not in own)


def header_rank(cells: Sequence[str]) -> int:
    """How many columns it names, if it is surely a header, and otherwise 0."""
    filled = list(filter(str.strip, cells)) if len(cells) <= MAX_COLUMNS else []
    labels = {keyword(cell) for cell in filled if column_named(cell) or role_of(cell)}
    ours = "definition" in map(column_named, filled) and (len(labels) > 1 or max(map(length, filled)) <= 2)
    theirs = {"word", "definition"} <= {role_of(cell) for cell in filled if length(cell) <= 2}
    return len(labels) if ours or theirs or is_knowledge_header(filled) else 0


def with_header(table: Table, column: str | None) -> Table:
    """`column` is the one that the player chose, whose name may settle whether there is a header."""
    table = table.without(
        lambda row: "is a comment" if re.match("# |##|//", row.line) and len(row.filled) < 2 else ""
    )
    wide = [row for row in table.rows[:SAMPLED] if len(row.filled) > 1]
    if table.header or not wide:
        return table
    header = max(wide[:HEADER_WITHIN_ROWS], key=lambda row: header_rank(row.cells))
    if not (header_rank(header.cells) or _is_labels(header, wide[1:], column)):
        return table

    def reason(row: Row) -> str:
        if keyword(row.line) == name:
            return "is the header"
        # A sorted table may have its header among the cards.
        is_a_card = len(row.filled) >= len(header.filled) and not re.search(r"\d{4}|\d/\d", row.line)
        return "is a title" if row.number < header.number and not is_a_card else ""

    name = keyword(header.line)
    # A stray quotation mark above the header spoils no card.
    excused = [one._replace(bad=one.bad and one.number > header.number) for one in table.left_out]
    return replace(table, header=header.cells, left_out=excused).without(reason)


def _is_labels(first: Row, rest: Sequence[Row], column: str | None) -> bool:
    """Whether a first row names its columns in words of its own. If it is only unlike the rest, ask."""
    cells = list(map(tidy, first.filled))
    if first.heading == 1 or cells == [str(at) for at in range(len(cells))]:
        return True
    if not rest or len(cells) > MAX_COLUMNS or not all(is_name(cell, LONGEST_LABEL) for cell in cells):
        return False
    short = all(length(cell) <= 2 for cell in cells)
    known = share(role_of(cell) or column_named(cell) for cell in cells)
    if known > 0.5 or (short and (role_of(cells[0]) == "word" or role_of(cells[-1]))):
        return True
    for at, cell in reversed(list(enumerate(map(tidy, first.cells)))):
        below = [text for row in rest if (text := tidy(row.cell(at)[:GLANCE]))]
        if cell[:1].isalpha() and share(map(str.isdigit, below)) > 0.9:
            return True
        shorter = length(cell) <= 2 < usual_length(below) - 1 and share(length(b) <= 2 for b in below) < 0.05
        if cell and (shorter or (cell[0].isupper() and share(text[0].islower() for text in below) == 1)):
            if column:
                return not keyword(column).startswith("column")
            question = f'The first row, "{" | ".join(cells)}", may be a header or a card.'
            raise UnclearError(question, {"column": cell}, {"column": f"Column {at + 1}"})
    return False
