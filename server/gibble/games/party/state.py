"""A room as a value: who is there, on which devices, and what they are playing.

A device is a browser, known by a digest of its token. A home is a number for the people and devices
that can hear one another. Field names are part of the save format.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from gibble.games.evening import Played
from gibble.games.game import Match
from gibble.games.moves import MOST_SEATS, Player

REFEREE_DEVICE = "referee"
# Where the room was opened, and where someone is who has yet to be given a home.
FIRST_HOME, NEW_HOME = 0, -1

Role = Literal["table", "player", "passed", "watcher"]


def bot_device(seat: int) -> str:
    return f"bot:{seat}"


@dataclass(frozen=True)
class Seat:
    seat: int
    name: str
    picture: str
    # Empty for a player with no phone.
    device: str = ""
    bot: bool = False
    # A bot plays on: for the rest of the round if skipped, else until the player is back.
    away: Literal["", "skipped", "replaced"] = ""
    home: int = FIRST_HOME

    @property
    def player(self) -> Player:
        stand_in = bool(self.away)
        return Player(self.seat, self.name, self.bot or stand_in, stand_in, self.bot or bool(self.device))


@dataclass(frozen=True)
class AccessRequest:
    """A device asking to be trusted with a seat's number, "join", "table" or "passed"."""

    device: str
    wants: str
    # Whether the phone that has the seat was connected at the time.
    contested: bool = False
    # Who would join.
    name: str = ""
    # The home that the device's link named.
    home: int | None = None


@dataclass(frozen=True)
class Loan:
    """A shared device that holds one seat's secrets for now."""

    seat: int
    device: str


@dataclass(frozen=True)
class Kept:
    """The game as it was before a move that `device` may undo."""

    match: Match
    device: str


@dataclass(frozen=True)
class TableCard:
    """A definition that a player wrote. `writer` is the name to credit if the seat has gone."""

    text: str
    seat: int
    writer: str
    played: bool = False


@dataclass(frozen=True)
class Party:
    seed: int
    tables: tuple[str, ...]
    passed: str = ""
    seats: tuple[Seat, ...] = ()
    seats_given: int = 0
    owner: int | None = None
    requests: tuple[AccessRequest, ...] = ()
    loan: Loan | None = None
    # Only those that differ from the default.
    settings: Mapping[str, str] = field(default_factory=dict)
    paused: bool = False
    games: int = 0
    match: Match | None = None
    kept: tuple[Kept, ...] = ()
    # How often each offer was taken, which makes its next id a new one.
    taken: Mapping[str, int] = field(default_factory=dict)
    table_cards: tuple[TableCard, ...] = ()
    # The latest seats that were given up, kept in case their players return.
    departed: tuple[Seat, ...] = ()
    # The homes of the tables and of the passed phone.
    shared_homes: Mapping[str, int] = field(default_factory=dict)
    # The games that it has ever played, and those of this evening.
    games_known: tuple[str, ...] = ()
    evening: tuple[Played, ...] = ()
    # The room has rested overnight, so its next move begins a new evening.
    evening_is_over: bool = False
    # The id of the kept language that its game began from or, once that is over, left.
    language: str = ""
    # Everyone who has played in its game, by seat, under the name that they last had.
    cast: Mapping[int, str] = field(default_factory=dict)
    # The occasion on which the last player was last nudged.
    hurried: str = ""

    def seat(self, number: int) -> Seat:
        return next(seat for seat in self.seats if seat.seat == number)

    def seat_of(self, device: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.device == device), None)

    def left_by(self, device: str) -> Seat | None:
        return next((seat for seat in self.departed if seat.device == device), None)

    @property
    def claimable(self) -> tuple[Seat, ...]:
        return self.people + (self.departed if len(self.seats) < MOST_SEATS else ())

    def with_seat(self, changed: Seat) -> "Party":
        return replace(
            self, seats=tuple(changed if seat.seat == changed.seat else seat for seat in self.seats)
        )

    def role(self, device: str) -> Role:
        if device in self.tables:
            return "table"
        if device == self.passed:
            return "passed"
        return "player" if self.seat_of(device) else "watcher"

    def home_of(self, device: str) -> int:
        seat = self.seat_of(device)
        return seat.home if seat else self.shared_homes.get(device, FIRST_HOME)

    @property
    def homes(self) -> set[int]:
        return {*map(self.home_of, self.tables), *(seat.home for seat in self.people)}

    def is_alone(self, device: str) -> bool:
        """Whether it is a phone in a home with no table, and so has the show and the voice itself."""
        seat = self.seat_of(device)
        return seat is not None and all(self.home_of(table) != seat.home for table in self.tables)

    def is_loudspeaker(self, device: str) -> bool:
        return device in self.tables or self.is_alone(device)

    def keeps_the_door(self, device: str) -> bool:
        """Whether it may let people in and put them out, which another home's table may not."""
        own = self.seat_of(device)
        return own.seat == self.owner if own else device in self.tables and self.home_of(device) == FIRST_HOME

    @property
    def playing(self) -> Match | None:
        return self.match if self.match and self.match.phase != "over" else None

    @property
    def roster(self) -> tuple[Player, ...]:
        return tuple(seat.player for seat in self.seats)

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.bot)

    @property
    def in_round(self) -> tuple[Seat, ...]:
        """The people who are playing this round themselves."""
        seats = {player.seat for player in self.playing.players if not player.bot} if self.playing else ()
        return tuple(seat for seat in self.seats if seat.seat in seats)
