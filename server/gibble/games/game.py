"""A game as one value. The party, the host, the voice and the simulation know games by nothing else."""

import random
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar, runtime_checkable

from gibble.games.bots.world_facts import WorldFacts
from gibble.games.cards import Card, DeckKind
from gibble.games.chance import shuffled
from gibble.games.evening import Highlight, Played
from gibble.games.languages import Language
from gibble.games.materials import Materials
from gibble.games.moves import Line, Move, Phonics, Player, Step, View, line
from gibble.games.settings import Setting
from gibble.games.simulated import Simulated
from gibble.games.telling import Telling

Item = TypeVar("Item")
State = TypeVar("State")
Board = TypeVar("Board")

Row = tuple[str | int, ...]
Json = dict[str, Any]


@runtime_checkable
class Match(Protocol):
    """What every game's state has. It is a frozen dataclass, and its last phase is "over"."""

    @property
    def game(self) -> str: ...

    @property
    def phase(self) -> str: ...

    @property
    def players(self) -> tuple[Player, ...]: ...

    @property
    def roster(self) -> tuple[Player, ...]:
        """Who will play the next round."""


@runtime_checkable
class AnyBoard(Protocol):
    """What every game's board has."""

    @property
    def round(self) -> int: ...


@dataclass(frozen=True)
class Setup:
    """All that a game may begin from."""

    players: tuple[Player, ...]
    settings: Mapping[str, str]
    # Whether the table keeps no secrets, by choice or for lack of phones.
    open_cards: bool
    materials: Materials
    chance: random.Random
    # The cards that the players wrote, with whom to credit, and those of them that have been played.
    writers: Mapping[str, str] = field(default_factory=dict)
    played: frozenset[str] = frozenset()
    # Whether one person has the room to themself, but for the bot that the app plays as.
    alone: bool = False
    # Whether this room knows the game, so that the host can be brief.
    played_before: bool = False
    # This evening's games so far, the first first.
    earlier: tuple[Played, ...] = ()
    # The kept language to start from, for a game that has the setting `LANGUAGE`.
    language: Language | None = None

    def unseen_first(self, cards: Sequence[Item], name: Callable[[Item], str]) -> list[Item]:
        last_seen = self.materials.last_seen()
        return sorted(shuffled(cards, self.chance), key=lambda card: last_seen.get(name(card), 0))


@dataclass(frozen=True)
class Summary:
    """A finished game as a spreadsheet. Without a title, its record takes the game's."""

    facts: Mapping[str, str | int] = field(default_factory=dict)
    rows: Sequence[Row] = ()
    title: str = ""


@dataclass(frozen=True)
class DeckNeeds:
    kind: DeckKind
    # From a deck's definitions and cards, a sentence on what it is too small for, if anything.
    shortfall: Callable[[Sequence[str], Sequence[Card]], str | None]


@dataclass(frozen=True)
class Variant:
    """A game that is not listed in the lobby, but is played in place of another where it suits the table."""

    of: str
    suits: Callable[[Setup], bool]


@dataclass(frozen=True)
class Upgrade:
    """Brings a game's stored JSON from one format to the next: a save's state, and a record's board."""

    state: Callable[[Json], Json] = lambda stored: stored
    board: Callable[[Json], Json] = lambda stored: stored


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[State, Board]):
    name: str
    picture: str
    players: range
    # The package whose `lines` folder holds its catalogue.
    package: str
    # What saves hold, and what pages and records hold.
    state: type[State]
    board: type[Board]
    start: Callable[[Setup], Step[State]]
    apply: Callable[[State, Move, Phonics], Step[State]]
    view: Callable[[State, int, Phonics], View[Board]]
    # A seat's next move, or None when it has nothing to do.
    bot: Callable[[View[Board], int, Phonics, WorldFacts, random.Random], Move | None]

    settings: tuple[Setting, ...] = ()
    deck: DeckNeeds | None = None
    variant: Variant | None = None
    summary: Callable[[Board], Summary] = lambda _: Summary()
    telling: type[Telling[Board]] = Telling
    simulated: Simulated[State, Board] = field(default_factory=Simulated)
    # By the format that each converts from.
    upgrades: Mapping[int, Upgrade] = field(default_factory=dict)
    # About how long it takes. The lobby asks too, perhaps with too few players, so it reads no deck.
    minutes: Callable[[Setup], int] | None = None
    # What the host says when the game is taken up again after a break.
    previously: Callable[[State], Sequence[Line]] = lambda _: ()
    # From the table's board as the game finishes or is ended early: what the evening and the group keep.
    highlights: Callable[[Board], Sequence[Highlight]] = lambda _: ()
    language: Callable[[Board], Language | None] = lambda _: None
    # Whether someone on their own can play it with the app. Its line `alone` says so in the lobby.
    solo: bool = False
    # Whether a bot must be seated first.
    needs_the_app: Callable[[Setup], bool] = lambda _: False
    # After players have come or gone: something may have been waiting only for one who has gone.
    reseated: Callable[[State], Step[State]] = Step
    # After one of its live settings has changed.
    with_settings: Callable[[State, Mapping[str, str]], State] = lambda state, _: state
    # After the writer of these cards has been removed.
    without_cards: Callable[[State, Collection[str], Materials], State] = lambda state, *_: state
    # The cards that someone can see now, and those that are spent, by the text that stands for each.
    cards_in_play: Callable[[State], Collection[str]] = lambda _: ()
    cards_played: Callable[[State], Collection[str]] = lambda _: ()

    @property
    def listed_as(self) -> str:
        """The value of the `start` offer that leads to it."""
        return self.variant.of if self.variant else self.name

    @property
    def title(self) -> Line:
        return line(f"{self.listed_as}.title")


AnyGame = Game[Any, Any]
Games = Mapping[str, AnyGame]


def by_name(*games: AnyGame) -> Games:
    return {game.name: game for game in games}


def listed(games: Games) -> list[AnyGame]:
    """Those that the lobby offers."""
    return [game for game in games.values() if not game.variant]
