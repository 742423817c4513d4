"""What a party needs from outside its own rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gibble.games.game import AnyBoard, AnyGame, Games, Match
from gibble.games.materials import Materials
from gibble.games.moves import Phonics, View


@dataclass(frozen=True)
class Resources:
    phonics: Phonics
    materials: Materials
    games: Games
    # Whether the host can be reached from the internet.
    public: bool = False
    # The devices on which something is half typed.
    writing: frozenset[str] = frozenset()
    # As a move is made: the devices that have a page open, those of them that hold the host's key,
    # and the home that each one's link named, if it named one.
    connected: frozenset[str] = frozenset()
    with_key: frozenset[str] = frozenset()
    invited_to: Mapping[str, int] = field(default_factory=dict)

    def game_of(self, match: Match) -> AnyGame:
        return self.games[match.game]

    def view(self, match: Match, seat: int) -> View[AnyBoard]:
        return self.game_of(match).view(match, seat, self.phonics)
