"""Which game a table is for, and which of its columns holds the cards."""

import re
from functools import cached_property
from typing import NamedTuple

from gibble.decks import headers, text
from gibble.decks.deck import MAX_COLUMNS, DeckError
from gibble.decks.markup import CLOZE, without_html
from gibble.decks.rows import Row, Table, UnclearError, share
from gibble.decks.text import GLANCE, SAMPLED, keyword, tidy, usual_length
from gibble.games.cards import DEFINITIONS, ICONS, KNOWLEDGE, DeckKind

EVERY_CELL = -1
# Fewer columns of words may well be a word and its translations.
NARROWEST_GRID = 4
DEFINES = re.compile(" (is|are|refers|means) ")
NAMES_ICONS = re.compile(rf"(({'|'.join(ICONS)})\W*)+", re.I)


class Choice(NamedTuple):
    game: DeckKind
    at: int


def _is_prose(cell: str) -> bool:
    return sum(map(str.isalpha, cell)) > sum(map(str.isdigit, cell)) and not cell.startswith("http")


class Columns:
    def __init__(self, table: Table) -> None:
        width = max([1, len(table.header), *(len(row.cells) for row in table.rows)])
        if width > MAX_COLUMNS:
            # It is a run of words, and nobody wants one column of it.
            table, width = table.each_cell(), 1
        self.table = table
        self._header = [*map(tidy, table.header), *[""] * width][:width]
        self._roles = [headers.role_of(name) for name in self._header]
        self._own = [headers.column_named(name) for name in self._header]
        self._filled = [at for at in range(width) if any(row.cell(at).strip() for row in table.rows)]
        self.is_own = "definition" in self._own or headers.is_knowledge_header(self._header)
        # Made for something else, so it may hold markup and rows that are no cards.
        self.is_foreign = "word" in self._roles or (not self.is_own and len(self._filled) > 1)
        # From all through the table, since the top of a sorted one is not typical.
        sample = table.rows[:: len(table.rows) // SAMPLED + 1]
        self._cells = [[tidy(self.cell(row, at)[:GLANCE]) for row in sample] for at in range(width)]
        self._texts = [list(filter(None, cells)) for cells in self._cells]
        self._prose = [at for at in self._filled if self._could_be_cards(at)] or self._filled[:1] or [0]
        labelled = [at for at in self._prose if self._roles[at] == "word"]
        self._words = min(labelled or self._prose[:2], key=lambda at: not self.holds_words(at))

    def cell(self, row: Row, at: int) -> str:
        return without_html(row.cell(at), row.cell(0) if at else "") if self.is_foreign else row.cell(at)

    @cached_property
    def names(self) -> dict[int, str]:
        """Of the columns that hold anything, by their position."""
        typed = self.table.split in ("pairs", "lines") and not self.table.header
        header = ["Word", "Definition"][:: -1 if self._words else 1] if typed else self._header
        unique = {at: name for at, name in enumerate(header) if name and header.count(name) == 1}
        names = {at: unique.get(at, f"Column {at + 1}") for at in self._filled}
        alike = len(self._prose) > 1 and not (typed or any(self._roles))
        return names | {EVERY_CELL: "Every cell"} if alike else names

    def find(self, column: str) -> int | None:
        """By its name, or else its number."""
        named = (at for at, name in self.names.items() if keyword(name) == keyword(column))
        numbered = (at for at in self.names if keyword(column).removeprefix("column ") == str(at + 1))
        return next(named, next(numbered, None))

    def choose(self, game: DeckKind | None, at: int | None) -> Choice:
        """What the player has said, and of the rest the one reading that fits."""
        if at is not None:
            words = self.choices[0].game == KNOWLEDGE and (self.is_own or self.holds_words(at))
            return Choice(game or (KNOWLEDGE if words else DEFINITIONS), at)
        choices = [choice for choice in self.choices if game in (None, choice.game)]
        if game and not choices:
            return Choice(game, self._words if game == KNOWLEDGE else self.choices[0].at)
        if len(choices) == 1 or game == KNOWLEDGE:
            return choices[0]
        if len(self.names) == 1:
            games = ({"game": choice.game} for choice in choices)
            raise UnclearError("These may be words to teach, or definitions.", *games)
        answers = [
            {"game": one.game, "column": self.names[one.at]} for one in choices if one.at in self.names
        ]
        whole = [] if self.table.header or self.holds_words(EVERY_CELL) else [{"split": "none"}]
        raise UnclearError("More than one column could hold the cards.", *answers[:5], *whole)

    def holds_words(self, at: int) -> bool:
        columns = self._prose if at == EVERY_CELL else [at]
        return share(text.is_word(cell) for one in columns for cell in self._texts[one]) >= 0.8

    def quotes_the_word(self, at: int) -> bool:
        pairs = zip(self._cells[self._words], self._cells[at], strict=True)
        return (
            at != self._words
            and share(f" {word}".lower() in f" {cell}".lower() for word, cell in pairs if word) > 0.5
        )

    @cached_property
    def is_word_list(self) -> bool:
        """As a Knowledge deck, whether the app is to propose what it lacks."""
        if headers.is_knowledge_header(self._header):
            return "meanings" not in self._own and "word" in self._roles
        # Whatever its header says, a table of generations and icons was meant as a Knowledge deck.
        icons = any(share(map(NAMES_ICONS.fullmatch, texts)) > 0.5 for texts in self._texts)
        return self.is_own or len(self._filled) < 3 or len(self.table.rows) < 2 or not icons

    def fields(self, choice: Choice) -> dict[str, int]:
        """The position of each of gibble's columns."""
        own = {name: at for at, name in enumerate(self._own) if name}
        if self.is_own and (twice := [name for name in own if self._own.count(name) > 1]):
            raise DeckError(f"The header has two {twice[0]} columns: rename or remove one.")
        if choice.game == DEFINITIONS:
            return {"definition": choice.at}
        own.pop("definition", None)
        missing = " or ".join(column for column in headers.KNOWLEDGE_COLUMNS if column not in own)
        if missing and not self.is_word_list:
            where = f' of sheet "{self.table.title}"' if self.table.title else ""
            raise DeckError(
                f"The header{where} has no column named {missing}, which {KNOWLEDGE.title()} needs."
            )
        return (own if "generation" in own else {}) | {"meanings": choice.at}

    @cached_property
    def choices(self) -> list[Choice]:
        """Every plausible reading, the likeliest first."""
        words, every_word = Choice(KNOWLEDGE, self._words), Choice(KNOWLEDGE, EVERY_CELL)
        if not self.is_word_list or headers.is_knowledge_header(self._header):
            return [Choice(KNOWLEDGE, self._own.index("meanings")) if "meanings" in self._own else words]
        ours = [at for at, name in enumerate(self._own) if name == "definition"]
        blanks = [at for at in self._prose if share(map(CLOZE.search, self._texts[at])) > 0.5]
        if named := ours[:1] or blanks[:1] or [at for at in self._filled if self._roles[at] == "definition"]:
            return [Choice(DEFINITIONS, at) for at in named]
        others = [Choice(DEFINITIONS, at) for at in self._prose if at != self._words]
        if not others:
            return self._of_one_column(self._words)
        if phrases := [choice for choice in others if not self.holds_words(choice.at)]:
            # Short phrases are no likelier than the words beside them.
            long = any(usual_length(self._texts[choice.at]) > 3 for choice in phrases)
            return self._of_phrases(phrases if long else others)
        if len(others) == 1:
            return [*others, words, every_word]
        if any(self._roles):
            return [words] if "word" in self._roles else [words, *others]
        is_grid = len(self._prose) >= NARROWEST_GRID or len(self.table.rows) == 1
        return [every_word] if is_grid else [every_word, words, *others]

    def _of_one_column(self, at: int) -> list[Choice]:
        texts, words, definitions = self._texts[at], Choice(KNOWLEDGE, at), Choice(DEFINITIONS, at)
        if self._roles[at] == "word":
            return [words]
        if len(texts) < 3 or share(map(text.is_word, texts)) < 0.5:
            return [definitions]
        single = share(text.length(text.name_in(cell)) == 1 for cell in texts) > 0.4
        return [words] if single and self.holds_words(at) else [words, definitions]

    def _of_phrases(self, phrases: list[Choice]) -> list[Choice]:
        """They may be examples of the words, idioms before their meanings, or halves of sentences."""
        meant = [choice for choice in phrases if not self._holds_examples(choice.at)]
        if not meant:
            return [Choice(KNOWLEDGE, self._words), *phrases]
        words, texts = self._texts[self._words], self._texts[meant[0].at]
        shorter = usual_length(words) <= min(usual_length(texts), text.LONGEST_TERM)
        terms = shorter and share(map(text.is_name, words)) > 0.5
        asks = self._roles[self._words] or share("?" in one for one in words) > 0.5
        in_order = meant[0].at > self._words or usual_length(texts) >= text.LONGEST_TERM
        if (terms or asks) and in_order and share(map(text.CARRIES_ON.match, texts)) < 0.5:
            return meant
        return [*meant, Choice(DEFINITIONS, self._words), Choice(DEFINITIONS, EVERY_CELL)]

    def _holds_examples(self, at: int) -> bool:
        return self.quotes_the_word(at) and share(map(DEFINES.search, self._texts[at])) < 0.5

    def _could_be_cards(self, at: int) -> bool:
        """Numbers, links, examples and categories could not."""
        texts, role = self._texts[at], self._roles[at]
        written = map(_is_prose, self._cells[at])
        categories = len(set(texts)) * 2 <= len(texts) and usual_length(texts) < 4 and role != "word"
        return share(written) >= 0.3 and role != "aside" and not categories
