"""The vocabulary that every game shares: moves go in, views and lines come out."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, Protocol, TypeAlias, TypeVar

# Players' seats count from 1. These two also view and move.
TABLE = 0
REFEREE = -1
MOST_SEATS, MOST_NAMED = 8, 3
# In words of a table's own language.
# In a doubtful sentence, a stretch that fits no word.
GAP = "…"
LONGEST_SENTENCE = 30

State = TypeVar("State", covariant=True)
Board = TypeVar("Board", covariant=True)


@dataclass(frozen=True)
class Player:
    seat: int
    name: str
    bot: bool = False
    # The bot is standing in for the person of this name.
    stand_in: bool = False
    # False for a person who plays through the table.
    phone: bool = True


@dataclass(frozen=True)
class Word:
    """An invented word: the voice and the listener both go by `sounds` (ARPAbet)."""

    spelling: str
    sounds: str


Argument: TypeAlias = "str | int | Word | Line | tuple[Argument, ...]"


@dataclass(frozen=True)
class Line:
    """A key of the catalogue, and what fills its blanks."""

    key: str
    arguments: Mapping[str, Argument] = field(default_factory=dict)


def line(key: str, /, **arguments: Argument) -> Line:
    return Line(key, arguments)


def verbatim(text: Argument) -> Line:
    return line("common.verbatim", text=text)


class Refusal(Exception):
    """Why a move changed nothing, in words fit to say aloud.

    A secret reason is for its seat alone; the catalogue has one for others under `<key>_public`.
    """

    def __init__(self, key: str, /, *, secret: bool = False, **arguments: Argument) -> None:
        super().__init__(key)
        self.reason = Line(key, arguments)
        self.public = Line(f"{key}_public") if secret else self.reason


Takes = Literal["nothing", "choice", "word", "letters", "sounds", "name", "english", "sentence"]


@dataclass(frozen=True)
class Choice:
    value: str
    label: Line
    picture: str = ""
    # What to say instead of the label when the choice is secret: a colour, shuffled for each offer.
    code: str = ""


@dataclass(frozen=True)
class Voicing:
    """All that the voice needs to know about an offer, beyond what a page does."""

    # The value that a plain yes, no or "never mind" gives it while its question is open.
    yes: str | None = None
    no: str | None = None
    cancel: str | None = None
    # Invented words that take it.
    words: tuple[Word, ...] = ()
    # It is read back however well it was heard.
    costly: bool = False
    # The game reads it back itself.
    checked: bool = False
    # Nothing else would tell the speaker what was heard.
    # If it has an `about`, that is the seat whose number it gives, by name.
    echoed: bool = False
    # Its question must be heard out, and the reply may be long in coming.
    solemn: bool = False
    # Its question may stay open while play goes on, so it excuses no other English.
    lingers: bool = False
    # An aside that the question invites, so that it needs no wake word.
    invited: bool = False
    # A player with a phone makes it aloud, to the room.
    aloud: bool = False
    # Its first choice is meant unless another is named.
    presumed: bool = False
    # Its value is a person's name.
    person: bool = False
    # Its value is a whole remark, written down word for word once it has been asked for.
    remark: bool = False
    # For whoever changes their mind at once: the kinds of offer that take it back, and that change its value.
    # Without the first, whatever comes next is about the next question.
    undone_by: str = "undo"
    amended_by: str = ""
    # The kind of offer to take, if there is one, when its own question gets a no.
    otherwise: str = ""
    # Help would only be longer for naming it.
    rare: bool = False
    # The referee takes it on hearing English.
    on_english: bool = False
    # The referee takes it, with the word's spelling, when a look-up has been answered for all to hear.
    on_look_up: bool = False
    # Its choices are words of the table's language, for the referee to hear. Any other word is its `no`.
    in_language: bool = False
    # Names the utterance that it says was misheard. If it has a `no`, only that value says so.
    disputes: str = ""


COSTLY, RARE = Voicing(costly=True), Voicing(rare=True)
ON_YES, ON_CANCEL, INVITED = Voicing(yes=""), Voicing(cancel=""), Voicing(invited=True)


@dataclass(frozen=True)
class Offer:
    """A move that may be made now. docs/protocol.md explains each field."""

    kind: str
    label: Line
    takes: Takes = "nothing"
    choices: tuple[Choice, ...] = ()
    about: str = ""
    letters: str = ""
    current: str = ""
    confirm: Line | None = None
    secret: bool = False
    personal: bool = False
    aside: bool = False
    voice: Voicing = Voicing()
    # The party fills these in.
    id: str = ""
    seat: int = TABLE


@dataclass(frozen=True)
class BestReading:
    """The listener's best reading, in the table's language, of speech that it doubts or takes for English."""

    seat: int
    sentence: str


@dataclass(frozen=True)
class Move:
    seat: int
    kind: str
    value: str = ""
    about: str = ""
    sounds: str = ""
    spoken: bool = False
    alternatives: tuple[str, ...] = ()
    guess: BestReading | None = None


@dataclass(frozen=True)
class Timer:
    """After `seconds` of quiet the referee makes the move `kind`. A new `name` restarts the count."""

    name: str
    kind: str
    seconds: int
    shown: bool = False
    # Added in a room with no voice, whose players must read what they would have heard before the quiet.
    reading: int = 0


@dataclass(frozen=True)
class View(Generic[Board]):
    phase: str
    # Changes whenever earlier offers must lapse.
    stage: str
    # Fit for anyone to overhear; whatever is not goes in `secrets`.
    prompt: Line
    board: Board
    offers: tuple[Offer, ...] = ()
    waiting: tuple[int, ...] = ()
    secrets: tuple[Line, ...] = ()
    timers: tuple[Timer, ...] = ()
    # Everyone was asked at once, so the room nudges whoever is the last in `waiting`.
    together: bool = False
    # Those who have said that they are ready to move on.
    ready: tuple[int, ...] = ()
    # The room offers to stop here for the day.
    good_to_stop: bool = False


@dataclass(frozen=True)
class Step(Generic[State]):
    """A move's result. `news` is public: it is said to the whole table."""

    state: State
    news: tuple[Line, ...] = ()
    undoable: bool = False
    # No player made it or hears of it, so it has no news, and whatever could be undone still can.
    bookkeeping: bool = False
    # What the mover's own home heard for itself. The other homes are told it, before the news.
    relayed: tuple[Line, ...] = ()


class Phonics(Protocol):
    """What the rules need to know about words: their sounds, and their meanings. Every method is pure."""

    def word(self, spelling: str, sounds: str = "") -> Word:
        """The word, sounded as spelt unless `sounds` is given. Refuses what cannot be said."""

    def readings(self, spelling: str) -> Sequence[Word]:
        """The one or two ways to sound it as spelt, the likelier first."""

    def english(self, text: str) -> Sequence[str]:
        """The ways to pronounce some English."""

    def is_english(self, word: str) -> bool: ...

    def distance(self, one: str, other: str) -> float:
        """From 0, the same, to 1."""

    def invent(self, chance: random.Random, taken: Sequence[Word]) -> Word: ...

    def invent_memorable(self, chance: random.Random, taken: Sequence[Word], *, short: bool) -> Word:
        """It begins unlike the words taken, as far as it can."""

    def confused_with(self, word: Word, taken: Sequence[Word]) -> str | None: ...

    def closeness(self, text: str, others: Sequence[str]) -> Sequence[float] | None:
        """How near each of `others` is to some English in meaning, from 0 to 1, the same.

        None when there is no sentence model to ask. It takes milliseconds a text, so no view may call it.
        """


def check_offered(view: View[object], move: Move) -> None:
    """Offers are the law: the rules' handlers may assume whatever their offer's condition says."""
    offer = next(
        (offer for offer in view.offers if (offer.kind, offer.about) == (move.kind, move.about)), None
    )
    if offer is None:
        raise Refusal("common.not_now")
    check_value(offer, move.value)


def check_value(offer: Offer, value: str) -> None:
    if offer.takes == "choice" and value not in {choice.value for choice in offer.choices}:
        raise Refusal("common.not_a_choice")
    if offer.takes not in ("nothing", "sounds") and not value.strip():
        raise Refusal("common.empty")


def name_of(players: Sequence[Player], seat: int) -> str:
    return next(player.name for player in players if player.seat == seat)


def names_of(players: Sequence[Player], seats: Sequence[int]) -> Line:
    return line("common.list", items=tuple(name_of(players, seat) for seat in seats))


def awaited(players: Sequence[Player], seats: Sequence[int]) -> Line:
    """A crowd is counted, and stragglers are named."""
    return names_of(players, seats) if len(seats) <= MOST_NAMED else line("common.crowd", count=len(seats))


def next_round_players(
    players: Sequence[Player], roster: Sequence[Player], fewest: int
) -> tuple[Player, ...]:
    """Between rounds the roster sits down, and stand-ins stay only while the game needs them."""
    wanted = {player.seat for player in roster}
    stand_ins = [player for player in players if player.seat not in wanted]
    return tuple(
        sorted((*roster, *stand_ins[: max(0, fewest - len(roster))]), key=lambda player: player.seat)
    )
