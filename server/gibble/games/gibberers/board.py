"""What a viewer is shown of Gibberers. Only the Mentor's secrets and a Student's hunches differ."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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
    """Open with no text, then heard, then confirmed and waiting for the Mentor."""

    seat: int
    text: str = ""
    alternatives: tuple[str, ...] = ()
    confirmed: bool = False
    spoken: bool = False
    # A person judges an answer that has been paid for. The app judges first, and hands a close one back.
    paid: bool = False
    close: bool = False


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
class Hunch:
    """What somebody took the word to mean. With a `verdict`, it was given as an answer."""

    # None and no name for a shared microphone.
    seat: int | None
    name: str
    text: str
    verdict: Literal["", "right", "wrong"] = ""
    right: bool = False
    # To the idea, from 0 to 1.
    nearness: float = 0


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
    # None for a bot that stood in for someone, or where the app could not tell.
    mentor_seat: int | None = None
    solver_seat: int | None = None
    hunches: tuple[Hunch, ...] = ()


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
    taught: tuple[str, ...] = ()
    note: str = ""


@dataclass(frozen=True)
class Moment:
    """Of the ending's reel: a wild hunch, the most used word, the idea taught in fewest, or a Great Word."""

    kind: Literal["blunder", "busy", "brief", "great"]
    word: Word
    meaning: str
    picture: str = ""
    name: str = ""
    hunch: str = ""
    count: int = 0


@dataclass(frozen=True)
class Call:
    """Of practice: say the word back, give the word for its meaning, or say whether it means `claim`'s."""

    kind: Literal["echo", "recall", "check"]
    term: Term
    claim: Term | None = None


@dataclass(frozen=True)
class Reply:
    """To a call. TABLE answers for everyone without a phone."""

    seat: int
    word: str
    right: bool


@dataclass(frozen=True)
class Practice:
    terms: tuple[Term, ...]
    call: Call
    # How many of the calls are done.
    number: int
    count: int
    # Who has answered. What they said is shown only once the call is marked.
    replied: tuple[int, ...]
    marked: bool
    replies: tuple[Reply, ...] = ()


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
    pointed: Drawing | None = None
    slips: int = 0
    success: bool | None = None
    # Before the tally their sentences are empty, and but for this round's each keeps only its wildest hunch.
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
    # Of a table that is being taught: the words that have not come up, and those that did this round.
    unmet: tuple[str, ...] = ()
    newly_met: tuple[str, ...] = ()
    # By spelling, for each word that has come up: from 1, shaky, to 6.
    known: Mapping[str, int] = field(default_factory=dict)
    # Whether the app is Mentor in every round.
    app_teaches: bool = False
    # In Enlighten: the viewer's own hunches, the latest last, and the seats that have any.
    hunches: tuple[str, ...] = ()
    hunched: tuple[int, ...] = ()
    # After a round: whether those who are not ready have a last call, and whether its era ends.
    last_call: bool = False
    era_ends: bool = False
    reel: tuple[Moment, ...] = ()
    # How many more words than the rules allow a kept language began with.
    head_start: int = 0
    # For a bot Student: ideas of this era that a player's own deck holds.
    own_ideas: tuple[Entry, ...] = ()

    def has_bought(self, hint: Hint) -> bool:
        return any(price.hint == hint and price.barred == "bought" for price in self.hint_prices)
