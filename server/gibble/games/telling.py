"""What the voice reads off a board."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from gibble.games.moves import Argument, Line, Word, line

Board = TypeVar("Board")


class Glossed(Protocol):
    """A word with its public meanings: none, while they are secret."""

    @property
    def word(self) -> Word: ...

    @property
    def meanings(self) -> tuple[str, ...]: ...


@dataclass(frozen=True)
class Telling(Generic[Board]):
    """One viewer's board, as things to say and listen for. A game overrides whatever it has."""

    board: Board
    phase: str
    prompt: Line
    # By seat.
    players: Mapping[int, str]

    def terms(self) -> tuple[Glossed, ...]:
        """The table's own language."""
        return ()

    def names(self) -> tuple[str, ...]:
        """What may be said beside the language's words."""
        return ()

    def replies(self) -> Mapping[str, str]:
        """Which of the language's spellings say "yes" and "no"."""
        return {}

    def keeps_a_secret(self, seat: int | None) -> bool:
        """Whether what that seat says to its own phone could give something away."""
        return False

    def is_a_slip(self, seat: int | None, *, failed_look_up: bool, stray_english: bool) -> bool:
        """Whether such a request to the host, on that seat's own phone, breaks the language rule."""
        return False

    def definitions(self) -> tuple[str, ...]:
        """Numbered from 1."""
        return ()

    def ideas(self) -> tuple[str, ...]:
        """Those that an answer will be among, if everyone has heard them."""
        return ()

    def rack(self) -> str:
        return ""

    def words(self) -> tuple[Word, ...]:
        """Those that are being guessed."""
        return ()

    def last_clue(self) -> tuple[Word | str, ...]:
        return ()

    def turn(self) -> Line:
        """Whose move it is, when play waits for nobody."""
        return line("voice.turn_anyone")

    def score(self) -> list[Line]:
        return [line("voice.nothing_to_read")]

    def recap(self) -> list[Line]:
        return [self.prompt]

    def facts(self, settings: Mapping[str, str], seat: int | None) -> dict[str, Argument]:
        """What holds now, for the answers to its questions. `seat` asks, or is asked about."""
        return {}


class LobbyTelling(Telling[None]):
    def score(self) -> list[Line]:
        return [line("voice.no_score")]

    def recap(self) -> list[Line]:
        names = line("common.list", items=tuple(self.players.values()))
        return [line("voice.players", names=names) if self.players else self.prompt]


def numbered(definitions: tuple[str, ...]) -> tuple[Line, ...]:
    return tuple(
        line("common.definition", number=number, definition=text)
        for number, text in enumerate(definitions, 1)
    )


def rack_line(rack: str) -> Line:
    return line("common.rack", letters=tuple(rack.upper()))


def duration(minutes: int) -> Line:
    """As a person would put an estimate: to five minutes, and from two hours on to the hour."""
    if minutes >= 110:
        return line("common.hours", count=round(minutes / 60))
    return line("common.minutes", count=rounded(minutes))


def rounded(minutes: int) -> int:
    return max(1, minutes) if minutes < 10 else 5 * round(minutes / 5)
