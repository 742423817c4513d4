"""A game of Gibberers. Field names are part of the save format."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, TypeAlias, TypeVar, cast

from gibble.games.cards import SCHEDULE, SHORT_SCHEDULE, Card, Drawing, Entry
from gibble.games.gibberers.board import Coining, GreatWord, Hint, Lesson, Term, Token
from gibble.games.gibberers.phases import Coined, Disclose, Enlighten, Phase, Prepare, Round, WarmUp
from gibble.games.moves import Player, Word

FEWEST_PLAYERS = 2
REQUIRED_MEANINGS = ("yes", "no", "I", "know")
TOKENS_ADDED = (5, 4, 3, 2, 1)
MOST_TOKENS = 5
HINT_COSTS: dict[Hint, int] = {"ancestor": 1, "telepathy": 2, "inspiration": 3}
# The app, when it is Mentor for the first round only. It takes none of the room's seats.
ELDER = Player(9999, "The Elder", bot=True)

Strictness = Literal["gentle", "strict", "off"]
Now = TypeVar("Now", bound=Phase, covariant=True)
Next = TypeVar("Next", bound=Phase)


@dataclass(frozen=True)
class Options:
    short: bool = False
    referee: Strictness = "gentle"
    # Of Enlighten; 0 is no limit.
    minutes: int = 0
    gestures: bool = True
    open_cards: bool = False
    # The app is Mentor in every round, or in the first.
    app_mentor: bool = False
    app_first: bool = False

    @property
    def schedule(self) -> tuple[int, ...]:
        return SHORT_SCHEDULE if self.short else SCHEDULE

    @property
    def generations(self) -> tuple[int, ...]:
        """That of each round."""
        return tuple(number for number, rounds in enumerate(self.schedule, 1) for _ in range(rounds))


@dataclass(frozen=True)
class Familiarity:
    strength: int
    # When the word last came up.
    round: int


@dataclass(frozen=True)
class Gibberers(Generic[Now]):
    seed: int
    players: tuple[Player, ...]
    roster: tuple[Player, ...]
    options: Options
    drawings: tuple[Drawing, ...]
    deck: tuple[Card, ...]
    now: Now
    civilization: str = ""
    dictionary: tuple[Term, ...] = ()
    generation: int = 0
    round_number: int = 0
    tokens: int = 0
    development: tuple[Token, ...] = ()
    lessons: tuple[Lesson, ...] = ()
    great_words: tuple[GreatWord, ...] = ()
    has_slipped: bool = False
    # Whether the app tells each word as it first comes up, and the last generation that had a warm-up.
    taught: bool = False
    warmed_up: int = 0
    # These two go by spelling: how well the table knows each word, and the Support Words' secret meanings.
    familiar: Mapping[str, Familiarity] = field(default_factory=dict)
    mysteries: Mapping[str, str] = field(default_factory=dict)
    # How many more words than the rules allow a kept language began with.
    head_start: int = 0
    # A sample of a player's own deck, which is all that a bot Student can know of it.
    own_cards: tuple[Card, ...] = ()
    game: Literal["gibberers"] = "gibberers"

    @property
    def phase(self) -> str:
        return self.now.phase

    def at(self, now: Next) -> "Gibberers[Next]":
        return replace(cast("Gibberers[Next]", self), now=now)

    def with_now(self, **changes: Any) -> "Gibberers[Now]":
        return replace(self, now=replace(self.now, **changes))

    @property
    def coining(self) -> Coining | None:
        return self.now.coining if isinstance(self.now, Coined) else None

    @property
    def proposing(self) -> bool:
        """Whether the host is offering to teach: so, until the table makes a start on words of its own."""
        return not self.dictionary and self.coining is not None and not self.coining.draft

    def player(self, seat: int) -> Player:
        return next(player for player in self.players if player.seat == seat)

    @property
    def mentor(self) -> Player:
        return self.player(self.now.mentor) if isinstance(self.now, Round | WarmUp) else self.players[0]

    @property
    def students(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player != self.mentor)

    @property
    def gestures(self) -> bool:
        return self.options.gestures and self.generation <= 2

    @property
    def coming_generation(self) -> int | None:
        """That of the next round, if there is one."""
        return next(iter(self.options.generations[self.round_number :]), None)

    @property
    def possible_answers(self) -> tuple[Entry, ...]:
        """While one is being kept secret. With an open card the app does not know which of the five."""
        if not isinstance(now := self.now, Prepare | Enlighten):
            return ()
        return (now.entry,) if now.entry else now.cards[0].entries

    @property
    def keeps_secrets(self) -> bool:
        return isinstance(self.now, Prepare | Enlighten) and not self.now.open_card

    def basic(self, meaning: str) -> Word:
        """The word for one of the required meanings."""
        return next(
            term.word for term in self.dictionary if term.origin == "basic" and meaning in term.meanings
        )

    @property
    def terms(self) -> tuple[Term, ...]:
        """Every word that may be said: the dictionary, and this round's word before it joins."""
        if isinstance(self.now, Enlighten | Disclose):
            return (*self.dictionary, Term(self.now.word, (), "lesson", self.generation))
        return self.dictionary

    @property
    def names(self) -> tuple[str, ...]:
        seated = (player.name for player in self.players if player != ELDER)
        return tuple(name for name in (*seated, self.civilization) if name)

    @property
    def unused_drawings(self) -> tuple[Drawing, ...]:
        used = {meaning.casefold() for term in self.dictionary for meaning in term.meanings}
        return tuple(drawing for drawing in self.drawings if drawing.meaning.casefold() not in used)

    def picture_for(self, meaning: str) -> str:
        found = (drawing for drawing in self.drawings if drawing.meaning.casefold() == meaning.casefold())
        return next((drawing.picture for drawing in found), "")


AnyPhase: TypeAlias = Gibberers[Phase]
Enlightening: TypeAlias = Gibberers[Enlighten]
