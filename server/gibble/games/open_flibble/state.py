"""A game of open-card Flibble."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from gibble.games.credit import Credit
from gibble.games.flibble import scoring
from gibble.games.flibble.board import Coinage, Guess
from gibble.games.flibble.stars import Stars
from gibble.games.moves import Player, Word, name_of
from gibble.games.readiness import Readiness

DEFINITIONS = 4
CUBES_TO_WIN = 2


@dataclass(frozen=True)
class OpenFlibble:
    """Field names are part of the save format."""

    seed: int
    players: tuple[Player, ...]
    roster: tuple[Player, ...]
    deck: tuple[str, ...]
    discards: tuple[str, ...] = ()
    round: int = 1
    turn: int = 0
    phase: Literal["coin", "call", "tell", "reveal", "over"] = "coin"
    rack: str = ""
    definitions: tuple[str, ...] = ()
    word: Word | None = None
    calls: tuple[Guess, ...] = ()
    number: int | None = None
    # A seat appears once for each point of this round, and once for each cube.
    points: tuple[int, ...] = ()
    cubes: tuple[int, ...] = ()
    coinages: tuple[Coinage, ...] = ()
    # The names to credit, for the definitions that players wrote.
    writers: Mapping[str, str] = field(default_factory=dict)
    # Whether the coiner has been read the letters a second time.
    reminded: bool = False
    # Who took a cube in the last round.
    cubed: tuple[int, ...] = ()
    # The points of this round that came from one's own word.
    understood: tuple[int, ...] = ()
    stars: Stars = ()
    # By seat, the names that `coinages` and `writers` use.
    names: Mapping[int, str] = field(default_factory=dict)
    # The seats for which the app made this turn's word or call.
    stood_in: tuple[int, ...] = ()
    # To move on from the reveal.
    readiness: Readiness = field(default_factory=Readiness)
    # Seconds for inventing, or 0 for no limit.
    clock: int = 0
    game: Literal["open_flibble"] = "open_flibble"

    @property
    def coiner(self) -> Player:
        return self.players[self.turn]

    def credited(self, seat: int) -> Credit:
        return Credit(seat, name_of(self.players, seat), seat in self.stood_in)

    @property
    def open_to_stars(self) -> tuple[Coinage, ...]:
        """The words so far of this round or, until there are any, the last round's."""
        return tuple(made for made in self.coinages if made.round == self.coinages[-1].round)

    @property
    def yet_to_call(self) -> tuple[int, ...]:
        done = {self.coiner.seat, *(call.seat for call in self.calls)}
        return tuple(player.seat for player in self.players if player.seat not in done)

    @property
    def ends_round(self) -> bool:
        return self.phase in ("reveal", "over") and self.turn + 1 == len(self.players)

    @property
    def top_scorers(self) -> tuple[int, ...]:
        return scoring.top_scorers({player.seat: self.points.count(player.seat) for player in self.players})

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(player.seat for player in self.players if self.cubes.count(player.seat) >= CUBES_TO_WIN)
