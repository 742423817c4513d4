"""What a viewer is shown of Gibberers. Only `cards`, `entry`, `support_meaning` and `coining` differ."""

from dataclasses import dataclass
from typing import Literal

from gibble.games.cards import Card, Drawing, Entry, Icon
from gibble.games.moves import Word

Hint = Literal["ancestor", "telepathy", "inspiration"]
Origin = Literal["basic", "lesson", "support", "inspiration", "bonus"]


@dataclass(frozen=True)
class Term:
    """A word of the dictionary with its public meanings: none, while they are secret."""

    word: Word
    meanings: tuple[str, ...]
    origin: Origin
    generation: int
    picture: str = ""


@dataclass(frozen=True)
class Talk:
    """One turn of Enlighten: a sentence (spellings), a judged answer, or a nudge to the app."""

    kind: Literal["sentence", "right", "wrong", "nudge"]
    # TABLE when a shared microphone heard it.
    seat: int
    words: tuple[str, ...] = ()
    answer: str = ""
    # While its words are only the listener's best guess: its number among the round's doubts. Otherwise 0.
    doubt: int = 0


@dataclass(frozen=True)
class Answer:
    """Open with no text, then heard, then confirmed (paid for) and waiting for the Mentor."""

    seat: int
    text: str = ""
    alternatives: tuple[str, ...] = ()
    confirmed: bool = False
    spoken: bool = False


@dataclass(frozen=True)
class Proposal:
    what: Hint | Literal["give_up"]
    agreed: tuple[int, ...]


@dataclass(frozen=True)
class Coining:
    """A word in the making: first its meaning, then drafts until the coiner keeps one."""

    origin: Origin
    seat: int
    # None until chosen; empty when only the coiner's head holds it.
    meanings: tuple[str, ...] | None = None
    picture: str = ""
    draft: Word | None = None
    # The word that the draft could be mistaken for, and a safer one.
    confused_with: str = ""
    safer: Word | None = None


@dataclass(frozen=True)
class Token:
    """A badge, which the printed rules call a Development token."""

    icon: Icon
    flipped: bool = False


@dataclass(frozen=True)
class Lesson:
    """A finished round."""

    generation: int
    mentor: str
    word: Word
    entry: Entry
    success: bool
    sentences: tuple[tuple[str, ...], ...]
    slips: int
    # Who gave the right answer, if the app could tell, and the answers that were turned down.
    solver: str = ""
    wrong: tuple[str, ...] = ()


@dataclass(frozen=True)
class Addend:
    """One line of the tally's sum."""

    what: Literal["plain", "wonders", "sets"]
    count: int
    each: int


@dataclass(frozen=True)
class GreatWord:
    word: Word
    meaning: str
    # The ideas that it helped to teach, and the table's own note.
    taught: tuple[str, ...]
    note: str = ""


@dataclass(frozen=True)
class Call:
    """Of practice: say the word back, give the word for its meaning, or say whether it means `claim`'s."""

    kind: Literal["echo", "recall", "check"]
    term: Term
    claim: Term | None = None
    # It was missed before.
    again: bool = False


@dataclass(frozen=True)
class Practice:
    terms: tuple[Term, ...]
    call: Call
    # How many of the calls are done, and whether the last reply was right, if it could be wrong.
    number: int
    count: int
    last: bool | None


@dataclass(frozen=True)
class HintPrice:
    hint: Hint
    cost: int
    # Why it cannot be bought now.
    barred: Literal["", "bought", "last_token", "no_support"]


@dataclass(frozen=True)
class Board:
    """docs/boards.md explains each field."""

    civilization: str
    generation: int
    # From 1; 0 in Generation 0.
    round: int
    # How many rounds each generation has.
    schedule: tuple[int, ...]
    mentor: int
    # Every seat in the round, and those of them that the app plays.
    seats: tuple[int, ...]
    bots: tuple[int, ...]
    tokens: int
    gestures: bool
    # Alphabetical, with this round's word and Support Word.
    dictionary: tuple[Term, ...]
    # Names, which may be said too.
    names: tuple[str, ...]
    development: tuple[Token, ...]
    score: int
    level: int
    # The scores that Levels 1 to 3 need.
    levels: tuple[int, ...]
    open_card: bool = False
    cards: tuple[Card, ...] = ()
    entry: Entry | None = None
    word: Word | None = None
    support: Word | None = None
    support_meaning: str = ""
    coining: Coining | None = None
    talk: tuple[Talk, ...] = ()
    answer: Answer | None = None
    proposal: Proposal | None = None
    hints: tuple[Hint, ...] = ()
    pointed: Drawing | None = None
    slips: int = 0
    success: bool | None = None
    # Whether each past round succeeded; `lessons` has the detail, with its sentences from the tally on.
    results: tuple[bool, ...] = ()
    lessons: tuple[Lesson, ...] = ()
    great_words: tuple[GreatWord, ...] = ()
    # What `score` is the sum of.
    addends: tuple[Addend, ...] = ()
    # The part of them that this round won.
    gains: tuple[Addend, ...] = ()
    # Of every hint, whether or not it can be bought now.
    hint_prices: tuple[HintPrice, ...] = ()
    overtime: bool = False
    practice: Practice | None = None
    # Of a table that is being taught: the basic words that have not come up, and those that did this round.
    unmet: tuple[str, ...] = ()
    newly_met: tuple[str, ...] = ()
    # Whether the app is Mentor in every round.
    app_teaches: bool = False
