"""Which game a table is for, and which of its columns holds the cards."""

import re
from functools import cached_property
from typing import NamedTuple

from gibble.decks.deck import DeckError
from gibble.decks.headers import (
    KNOWLEDGE_COLUMNS,
    column_named,
    column_nearly_named,
    is_knowledge_header,
    role_of,
)
from gibble.decks.markup import CLOZE
from gibble.decks.rows import Table, UnclearError, share
from gibble.decks.text import OPENS_A_PHRASE, SAMPLED, is_word, keyword, length, name_in, tidy, usual_length
from gibble.games.cards import DEFINITIONS, ICONS, KNOWLEDGE, DeckKind

EVERY_CELL = -1
FEWEST_WORDS = 3
# Wider than this, it is a run of words, and nobody wants one column of it.
WIDEST_GRID = 20
NEEDED = f"a {KNOWLEDGE.title()} table needs columns named generation, meanings and icons"


class Choice(NamedTuple):
    game: DeckKind
    at: int


def _is_prose(cell: str) -> bool:
    return sum(map(str.isalpha, cell)) > sum(map(str.isdigit, cell)) and "://" not in cell.split(" ")[0]


class Columns:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.width = max([len(table.header), *(len(row.cells) for row in table.rows)])
        self._header = [*map(tidy, table.header), *[""] * self.width][: self.width]
        self._roles = [role_of(name) for name in self._header]
        # From all through the table, since the top of a sorted one is not typical.
        sample = table.rows[:: len(table.rows) // SAMPLED + 1]
        self._texts = [[tidy(row.cell(at)) for row in sample] for at in range(self.width)]
        self._own = [column_named(name) for name in self._header]
        self.is_own = "definition" in self._own or is_knowledge_header(self._header)

    @cached_property
    def names(self) -> dict[int, str]:
        """Of the columns that hold anything, by their position."""
        if self.width > WIDEST_GRID and self._is_grid:
            return {EVERY_CELL: "Every cell"}
        header = self._header
        if self.table.split in ("pairs", "lines") and not any(header):
            header = (
                ["Definition", "Word"] if self._choices[0] == (DEFINITIONS, 0) else ["Word", "Definition"]
            )
        names = {
            at: header[at] if header.count(header[at]) == 1 and header[at] else f"Column {at + 1}"
            for at in range(self.width)
            if any(row.cell(at).strip() for row in self.table.rows)
        }
        several = len(self._prose) > 1 and not self.is_own and all(map(self.holds_words, self._prose))
        return names | ({EVERY_CELL: "Every cell"} if several or self._is_grid else {})

    def find(self, column: str) -> int | None:
        """By its name, or else its number."""
        named = (at for at, name in self.names.items() if keyword(name) == keyword(column))
        numbered = (at for at in self.names if keyword(column).removeprefix("column ") == str(at + 1))
        return next(named, next(numbered, None))

    @property
    def game(self) -> DeckKind:
        return self._choices[0].game

    def choose(self, game: DeckKind | None, at: int | None) -> Choice:
        """What the player has said, and of the rest the one reading that fits."""
        if at is not None:
            words = at == EVERY_CELL or (self.game == KNOWLEDGE and (self.is_own or self.holds_words(at)))
            return Choice(game or (KNOWLEDGE if words else DEFINITIONS), at)
        choices = [choice for choice in self._choices if game in (None, choice.game)]
        if game == KNOWLEDGE:
            return choices[0] if choices else Choice(game, self._words)
        if len(choices) < 2:
            return choices[0] if choices else Choice(DEFINITIONS, self._choices[0].at)
        if len(self.names) == 1:
            raise UnclearError(
                "These may be words to teach, or definitions.", *({"game": c.game} for c in choices)
            )
        answers = ({"game": choice.game, "column": self.names[choice.at]} for choice in choices)
        raise UnclearError("More than one column could hold the cards.", *answers)

    def holds_words(self, at: int) -> bool:
        cells = list(filter(None, self._texts[at]))
        return share(map(is_word, cells)) >= 0.8 and share(length(name_in(cell)) == 1 for cell in cells) > 0.4

    def quotes_the_word(self, at: int, then: str = "") -> bool:
        if at == self._words:
            return False
        pairs = zip(self._texts[self._words], self._texts[at], strict=True)
        return (
            share(re.search(rf"\b{re.escape(word)}{then}", text, re.I) for word, text in pairs if word) > 0.5
        )

    @cached_property
    def is_paired(self) -> bool:
        """Whether it was made for something else, and so may hold markup and rows that are no cards."""
        return "word" in self._roles or (not self.is_own and len(self.names) > 1)

    @cached_property
    def is_word_list(self) -> bool:
        """As a Knowledge deck, whether the app is to propose what it lacks."""
        if is_knowledge_header(self._header):
            return "meanings" not in self._own and "word" in self._roles
        is_a_run = len(self.table.rows) < 2 and not self.table.header
        if "definition" in self._own or self.width < 2 or is_a_run:
            return True
        # Whatever its header says, a table of generations and icons was meant as a Knowledge deck.
        near = set(map(column_nearly_named, self._header))
        words = [[set(re.findall(r"\w+", cell.lower())) for cell in cells] for cells in self._texts]
        icons = any(share(one and one <= {*ICONS, "and", "life"} for one in cells) > 0.5 for cells in words)
        return not ((icons and self.width > 2) or ("generation" in near and near & {"meanings", "icons"}))

    def fields(self, choice: Choice) -> dict[str, int]:
        """The position of each of gibble's columns."""
        own = {name: at for at, name in enumerate(self._own) if name}
        for name in own if self.is_own else ():
            if self._own.count(name) > 1:
                raise DeckError(f"The header has two {name} columns: rename or remove one.")
        if choice.game == DEFINITIONS:
            return {"definition": choice.at}
        own.pop("definition", None)
        if self.is_word_list:
            return (own if "generation" in own else {}) | {"meanings": choice.at}
        missing = [column for column in KNOWLEDGE_COLUMNS if column not in own]
        if not missing:
            return own | {"meanings": choice.at}
        where = f' of sheet "{self.table.title}"' if self.table.title else ""
        if not self.table.header:
            raise DeckError(f"The table{where} has no header row: {NEEDED}.")
        near = {column_nearly_named(name): name for name in self._header if not column_named(name)}
        renamings = ", ".join(f'"{near[column]}" to {column}' for column in missing if column in near)
        advice = f"rename {renamings}" if renamings else NEEDED
        raise DeckError(f"The header{where} has no column named {' or '.join(missing)}: {advice}.")

    @cached_property
    def _prose(self) -> list[int]:
        """The columns that could be cards: not numbers, links, examples or categories."""
        written = [at for at, cells in enumerate(self._texts) if share(map(_is_prose, cells)) >= 0.3]
        cards = [at for at in written if self._roles[at] != "aside" and not self._holds_categories(at)]
        if [self._roles[at] for at in cards] == ["word"]:
            cards += [at for at in written if keyword(self._header[at]) in ("note", "notes")]
        return cards or written or [0][: self.width]

    def _holds_categories(self, at: int) -> bool:
        cells = list(filter(None, self._texts[at]))
        return (
            not self._roles[at] and len(set(cells)) * 2 <= len(cells) and usual_length(cells) <= FEWEST_WORDS
        )

    @cached_property
    def _words(self) -> int:
        if "meanings" in self._own and not self.is_word_list:
            return self._own.index("meanings")
        named = [at for at in self._prose if self._roles[at] == "word"]
        return min(named or self._prose, key=lambda at: not self.holds_words(at), default=0)

    @cached_property
    def _is_grid(self) -> bool:
        """Different words in three columns or more, as for charades."""
        words = [cell for cells in self._texts for cell in cells if cell]
        plain = share(map(is_word, words)) > 0.85 and len(set(words)) >= 0.8 * len(words)
        return plain and not any(self._roles) and len(words) > 2.2 * len(self._texts[0]) if words else False

    @cached_property
    def _choices(self) -> list[Choice]:
        """Every plausible reading, the likeliest first."""
        if not self.is_word_list or is_knowledge_header(self._header) or not self.width:
            return [Choice(KNOWLEDGE, self._words)]
        named = [at for at, role in enumerate(self._roles) if role == "definition"]
        exact = [at for at in named if self._own[at] == "definition"] or [at for at in named if self._own[at]]
        blanks = [at for at in self._prose if share(map(CLOZE.search, self._texts[at])) > 0.5]
        filled = [at for at in named if any(self._texts[at])]
        if found := exact[:1] or blanks[:1] or self._phrases(filled) or named[:1]:
            return [Choice(DEFINITIONS, at) for at in found]
        if self._is_grid:
            scripts = {share(map(str.isascii, filter(None, self._texts[at]))) > 0.8 for at in self._prose}
            return [Choice(KNOWLEDGE, at) for at in [EVERY_CELL, self._words][: len(scripts)]]
        if len(self._prose) < 3:
            return self._of_one(*self._prose) if len(self._prose) == 1 else self._of_two(*self._prose)
        others = [at for at in self._prose if self._roles[at] != "word"]
        if found := self._phrases([at for at in others if not self._holds_examples(at)]):
            return [Choice(DEFINITIONS, at) for at in found]
        words = Choice(KNOWLEDGE, self._words)
        every_cell = [Choice(KNOWLEDGE, EVERY_CELL)] if EVERY_CELL in self.names else []
        return [words] if "word" in self._roles else [words, *every_cell, Choice(DEFINITIONS, self._prose[1])]

    def _phrases(self, among: list[int]) -> list[int]:
        lengths = {at: usual_length(filter(None, self._texts[at])) for at in among}
        return [at for at in among if lengths[at] >= max(2, min(max(lengths.values()) / 2, 5))]

    def _holds_examples(self, at: int) -> bool:
        return self.quotes_the_word(at) and not self.quotes_the_word(at, r"\w*\W+(\(|is|are|refers|means)")

    def _of_one(self, at: int) -> list[Choice]:
        words, definitions = Choice(KNOWLEDGE, at), Choice(DEFINITIONS, at)
        if self._roles[at] == "word":
            return [words] if usual_length(self._texts[at]) <= FEWEST_WORDS else [words, definitions]
        if len(self._texts[at]) < FEWEST_WORDS or share(map(is_word, filter(None, self._texts[at]))) < 0.5:
            return [definitions]
        return [words] if self.holds_words(at) else [words, definitions]

    def _of_two(self, first: int, second: int) -> list[Choice]:
        """The definition comes second unless it plainly does not: an idiom is often the longer of the two."""
        if self._roles[second] == "word" != self._roles[first]:
            first, second = second, first
        texts = [list(filter(None, self._texts[at])) for at in (first, second)]
        usual, turned = Choice(DEFINITIONS, second), Choice(DEFINITIONS, first)
        before, after = map(usual_length, texts)
        opens = [share(OPENS_A_PHRASE.match(text) or text.endswith("?") for text in side) for side in texts]
        if self.holds_words(first) and self.holds_words(second):
            both = [] if any(self._roles) or self.table.split == "pairs" else [Choice(KNOWLEDGE, EVERY_CELL)]
            return [usual, Choice(KNOWLEDGE, first), *both]
        hints = (
            self._header[second]
            and share(";" in text and is_word(text.split(";")[0]) for text in texts[1]) > 0.8
        )
        if not self._roles[second] and (hints or self._holds_examples(second)):
            return [Choice(KNOWLEDGE, first), usual]
        if opens[1] > opens[0] or before <= max(after, 2) or self._roles[first] == "word":
            return [usual]
        plainly = before >= 2 * after and (opens[0] >= 0.3 or before > 2 * FEWEST_WORDS)
        return [turned] if plainly else [usual, turned]
