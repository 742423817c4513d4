"""What a viewer is shown of Flibble. Only `hand` differs between viewers."""

from dataclasses import dataclass

from gibble.games.evening import Highlight
from gibble.games.moves import Word

RECENT_ENTRIES = 8


@dataclass(frozen=True)
class Guess:
    """The definition number that `seat` gave; in a hand, the number given to `seat`'s word."""

    seat: int
    number: int


@dataclass(frozen=True)
class Standing:
    seat: int
    name: str
    cubes: int
    # This round's, once it is known.
    score: int | None = None
    top: bool = False
    disqualified: bool = False
    # The parts of `score`. Others' guesses at one's word count against it if wrong, or with open cards
    # for it if right.
    matched: int = 0
    misread: int = 0
    understood: int = 0
    # Wants to move on.
    ready: bool = False


@dataclass(frozen=True)
class Challenge:
    # A seat, or 0 for the table.
    by: int
    # The votes, once all are in.
    allow: int = 0
    forbid: int = 0


@dataclass(frozen=True)
class ShownWord:
    author: int
    word: Word
    # Both stay empty until the word is revealed.
    number: int | None = None
    guesses: tuple[Guess, ...] = ()
    # Once revealed: who wrote its definition, if a player did.
    written_by: str = ""
    # Whether the table has voted on it.
    judged: bool = False
    challenge: Challenge | None = None
    stars: int = 0
    # Whether the app made it in a person's place.
    stand_in: bool = False
    # Once revealed: who its author expected to get it, if they said. One of "none", "some" and "all".
    forecast: str = ""


@dataclass(frozen=True)
class ShownHand:
    cards: tuple[str, ...]
    rack: str
    picked: str | None
    word: Word | None
    warned: Word | None
    number: int | None
    guesses: tuple[Guess, ...]
    locked: bool


@dataclass(frozen=True)
class Mistake:
    """A wrong definition that a word was taken for."""

    definition: str
    names: tuple[str, ...]


@dataclass(frozen=True)
class Coinage:
    """A finished word, for the record."""

    round: int
    author: str
    word: Word
    definition: str
    matched: int
    disqualified: bool = False
    # Who matched it, and how many did not.
    readers: tuple[str, ...] = ()
    misread: int = 0
    seat: int = 0
    stars: int = 0
    mistakes: tuple[Mistake, ...] = ()
    # The app made it in its author's place. Its guesses in anyone's place are counted, but not named.
    stand_in: bool = False


@dataclass(frozen=True)
class Award:
    kind: str
    names: tuple[str, ...]
    count: int
    # Where it is for a word.
    word: Word | None = None
    definition: str = ""
    stand_in: bool = False


@dataclass(frozen=True)
class Board:
    """docs/boards.md lists the phases, and explains each field."""

    round: int
    goal: int
    standings: tuple[Standing, ...]
    # Numbered from 1.
    definitions: tuple[str, ...] = ()
    words: tuple[ShownWord, ...] = ()
    # The author whose word is being revealed or voted on; in the open-card game, whose turn it is.
    spotlight: int | None = None
    # Open-card only, where the rack is public.
    rack: str = ""
    hand: ShownHand | None = None
    winners: tuple[int, ...] = ()
    # Filled when the game is over.
    coinages: tuple[Coinage, ...] = ()
    awards: tuple[Award, ...] = ()
    # One for each definition.
    key_words: tuple[str, ...] = ()
    # The latest entries of the dictionary.
    recent: tuple[Coinage, ...] = ()
    # The seats that took a cube as the last round ended.
    cubed: tuple[int, ...] = ()
    # Filled when the game is over.
    reel: tuple[Highlight, ...] = ()
