"""Who did something, as it happened: a new name is the same person, and a stand-in is not its player."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from gibble.games.moves import Line, Player, line, verbatim


@dataclass(frozen=True)
class Credit:
    """Two are equal when they are one author's, under whatever names."""

    seat: int
    name: str = field(compare=False)
    # A bot did it, playing for this person.
    stand_in: bool = False

    @property
    def label(self) -> Line:
        return line("common.stand_in", name=self.name) if self.stand_in else verbatim(self.name)

    def renamed(self, players: Sequence[Player]) -> "Credit":
        """Whoever is no longer among `players` keeps the name that they last had."""
        return replace(self, name=next((one.name for one in players if one.seat == self.seat), self.name))


def credit(players: Sequence[Player], seat: int) -> Credit:
    """For whoever is playing that seat now."""
    player = next(one for one in players if one.seat == seat)
    return Credit(seat, player.name, player.stand_in)
