"""A room's open pages, by the home that each is in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gibble.games.party.state import FIRST_HOME, NEW_HOME, Party
from gibble.host.rooms.connection import Connection


@dataclass(frozen=True)
class Home:
    number: int
    pages: tuple[Connection, ...] = ()
    # The pages of its tables or, if it has none, of its players.
    loudspeakers: tuple[Connection, ...] = ()

    def is_voice(self, page: Connection) -> bool:
        """Whether this page plays the lines that are for everyone. Until one asks to, any may."""
        highest = max((one.voice_rank for one in self.loudspeakers), default=0)
        return not highest or (page.voice_rank == highest and page in self.loudspeakers)

    @property
    def has_played(self) -> bool:
        return any(page.has_played for page in self.loudspeakers)

    @property
    def shows_example(self) -> bool:
        return any(page.shows_example for page in self.loudspeakers)

    @property
    def others(self) -> tuple[Connection, ...]:
        """The pages whose sound is for their own holder."""
        return tuple(page for page in self.pages if page not in self.loudspeakers)

    def is_speaking(self, now: float) -> bool:
        return any(page.playing_until > now for page in self.loudspeakers)

    def holds_the_clock(self, now: float) -> bool:
        return any(page.playing_until > now and not page.playback.is_only_talk for page in self.loudspeakers)

    def is_reading_to_a_seat(self, now: float) -> bool:
        return any(page.playing_until > now for page in self.others)


class Homes:
    """Of one party and one list of pages. Watchers who may be anywhere are kept apart, as NEW_HOME."""

    def __init__(self, party: Party, pages: Sequence[Connection], *, public: bool) -> None:
        self.party, self.pages = party, pages
        numbers = {page: _number(party, page, public=public) for page in pages}
        self._homes = {}
        for number in {*numbers.values(), *party.homes}:
            own = tuple(page for page in pages if numbers[page] == number)
            loudspeakers = tuple(page for page in own if party.is_loudspeaker(page.device))
            self._homes[number] = Home(number, own, loudspeakers)
        self._devices = {page.device: number for page, number in numbers.items()}

    def __getitem__(self, number: int) -> Home:
        return self._homes.get(number) or Home(number)

    def of(self, device: str) -> Home:
        return self[self._devices.get(device, self.party.home_of(device))]

    @property
    def every(self) -> Iterable[Home]:
        return self._homes.values()

    @property
    def playing(self) -> list[Home]:
        """Those that the game waits for."""
        return [home for home in self.every if home.pages and home.number != NEW_HOME]


def _number(party: Party, page: Connection, *, public: bool) -> int:
    if party.role(page.device) != "watcher":
        return party.home_of(page.device)
    return FIRST_HOME if not public and page.invited_to in (None, FIRST_HOME) else NEW_HOME
