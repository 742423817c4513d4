"""What all of a host's rooms have in common, and how much of it each may use."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from gibble.games.game import Games
from gibble.games.party.state import FIRST_HOME, NEW_HOME
from gibble.games.resources import Resources
from gibble.host.network.messages import RoomStatus
from gibble.host.rooms.connection import Connection
from gibble.host.rooms.homes import Home
from gibble.host.storage.materials import DiskMaterials
from gibble.host.storage.shared_decks import SharedDecks
from gibble.host.storage.store import Store
from gibble.voice.speech import Speech


@dataclass(frozen=True)
class Surroundings:
    store: Store
    materials: DiskMaterials
    shared_decks: SharedDecks
    games: Games
    speech: Speech
    clock: Callable[[], float]
    # The address that leads here from the internet, if one does.
    public_url: str = ""
    urls: list[str] = field(default_factory=list)
    secure_urls: list[str] = field(default_factory=list)

    @property
    def resources(self) -> Resources:
        return Resources(self.speech.phonics, self.materials, self.games, bool(self.public_url))

    def resources_for_a_guest(self, room: str, opener: str | None) -> Resources:
        """The decks that are shared, and the languages of this room and of the browser that opened it."""
        materials = replace(
            self.materials,
            may_deal=self.shared_decks.has,
            may_play_on=lambda book: room in book.rooms or opener in book.viewers,
        )
        return replace(self.resources, materials=materials)

    def has_a_voice(self, home: Home) -> bool:
        return self.speech.speaker is not None and home.has_played

    def status(self, code: str, page: Connection, home: Home, *, alone: bool) -> RoomStatus:
        path = f"/play/{code}"
        if home.number not in (FIRST_HOME, NEW_HOME):
            path += f"?home={home.number}"
        return RoomStatus(
            code=code,
            urls=[url + path for url in self.urls],
            secure_urls=[url + path for url in self.secure_urls],
            public=bool(self.public_url),
            home=None if home.number == NEW_HOME else home.number,
            alone=alone,
            voice=home.is_voice(page),
            listening=self.speech.listener is not None,
            listening_help=self.speech.listening_help,
            speaking=self.speech.speaker is not None,
            voiced=self.has_a_voice(home),
            example=home.shows_example,
            microphones=sum(one.microphone for one in home.pages),
        )
