"""One room's single writer: a move is checked, saved, and only then shown."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gibble.games.moves import Line, Refusal, Step
from gibble.games.party import matches, rules, seating, views
from gibble.games.party.kit import Kit
from gibble.games.party.rules import Action
from gibble.games.party.state import REFEREE_DEVICE, Party
from gibble.games.party.views import PartyView
from gibble.host.records import make_record
from gibble.host.saves import Save
from gibble.host.store import Store, StoreError
from gibble.host.wire import as_json
from gibble.voice.announcer import Spoken
from gibble.voice.narrator import Narrator
from gibble.voice.speech import Speech

# A page that says it is playing and never says it has finished must not stop the game for good.
LONGEST_PLAYBACK_SECONDS = 120


@dataclass(frozen=True)
class Surroundings:
    """What all of a host's rooms have in common."""

    store: Store
    kit: Kit
    speech: Speech
    clock: Callable[[], float]
    urls: list[str] = field(default_factory=list)
    secure_urls: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Connection:
    """An open page. A device may have several."""

    device: str
    send: Callable[[str, Any], None]
    microphone: bool = False
    # The offer whose value its microphone is waiting for.
    dictating: str = ""
    playing_until: float = 0


class Room:
    def __init__(self, code: str, save: Save, around: Surroundings) -> None:
        self.code, self.uid, self.party, self.around = code, save.uid, save.party, around
        self.lock = threading.RLock()
        self.connections: list[Connection] = []
        self.countdowns = dict(save.countdowns)
        self.narrator = Narrator(save.learnt)
        self.last_sound = self.last_visit = self.phase_began = around.clock()
        self.closed = False
        self._views: dict[str, PartyView] = {}

    def view(self, device: str) -> PartyView:
        with self.lock:
            if device not in self._views:
                self._views[device] = views.view(self.party, device, self.around.kit)
            return self._views[device]

    def submit(self, action: Action) -> None:
        """Raises a Refusal, having changed nothing, or returns with the move on disk."""
        with self.lock:
            self._commit(rules.apply(self.party, action, self.around.kit))

    def connect(self, connection: Connection, *, trusted_table: bool = False) -> None:
        with self.lock:
            if trusted_table and self.party.role(connection.device) == "watcher":
                self._commit(Step(seating.trust_as_table(self.party, connection.device)))
            self.connections = [*self.connections, connection]
            self.narrator.ask_again(connection.device)
            self.publish()

    def disconnect(self, connection: Connection) -> None:
        with self.lock:
            self.connections = [other for other in self.connections if other is not connection]
            self.last_visit = self.around.clock()
            self.publish()

    def set_playing(self, connection: Connection, on: bool) -> None:
        now = self.around.clock()
        connection.playing_until = now + LONGEST_PLAYBACK_SECONDS if on else 0
        if self._is_loudspeaker(connection):
            self.last_sound = now

    def _is_loudspeaker(self, connection: Connection) -> bool:
        return self.party.role(connection.device) == "table"

    @property
    def speaking(self) -> bool:
        now = self.around.clock()
        return any(self._is_loudspeaker(page) and page.playing_until > now for page in self.connections)

    @property
    def reading_to_a_seat(self) -> bool:
        now = self.around.clock()
        return any(not self._is_loudspeaker(page) and page.playing_until > now for page in self.connections)

    def say(self, spoken: Sequence[Spoken], device: str) -> None:
        if spoken:
            payload = {"lines": as_json(spoken)}
            for connection in self.connections:
                if connection.device == device:
                    connection.send("say", payload)
                    if self._is_loudspeaker(connection):
                        self.last_sound = self.around.clock()

    def publish(self, news: Sequence[Line] = ()) -> None:
        with self.lock:
            self._views = {}
            # The table comes first, since everyone is looking at it.
            for connection in sorted(self.connections, key=self._is_loudspeaker, reverse=True):
                connection.send("view", self._message(connection.device))
            listening = any(page.microphone and self._is_loudspeaker(page) for page in self.connections)
            shown = {page.device: self.view(page.device) for page in self.connections}
            for device, spoken in self.narrator.narrate(news, shown, listening=listening).items():
                self.say(spoken, device)

    def _commit(self, step: Step[Party]) -> None:
        if self.closed:
            raise Refusal("host.no_such_room", code=self.code)
        before, after = self.party, step.state
        drawn, record = set[str](), None
        if after.match:
            drawn = matches.cards_in_play(after.match)
            drawn -= matches.cards_in_play(before.match) if before.match else set()
            if before.playing and not after.playing:
                record = make_record(f"{self.uid}-{after.games}", after.match, self.around.kit.phonics)
        timers = views.game_view(after, REFEREE_DEVICE, self.around.kit).timers
        running = self.countdowns if after.games == before.games else {}
        countdowns = {timer.name: running.get(timer.name, timer.seconds) for timer in timers}
        try:
            self.around.store.save(
                self.code, Save(self.uid, after, countdowns, self.narrator.announcer.learnt), drawn, record
            )
        except StoreError as error:
            raise Refusal("host.not_saved", cause=str(error)) from error
        if (before.match and before.match.phase) != (after.match and after.match.phase):
            self.phase_began = self.around.clock()
        self.party, self.countdowns = after, countdowns
        self.publish(step.news)

    def _message(self, device: str) -> dict[str, Any]:
        around, speech = self.around, self.around.speech
        message: dict[str, Any] = as_json(replace(self.view(device), timers=()))
        del message["timers"]
        present = {connection.device for connection in self.connections}
        devices = {seat.seat: seat.device for seat in self.party.seats}
        for seat in message["seats"]:
            seat["connected"] = not seat["phone"] or devices[seat["seat"]] in present
        shown = next((timer for timer in self.view(REFEREE_DEVICE).timers if timer.shown), None)
        running = not self.party.paused and not self.speaking
        finished = self.party.match and not self.party.playing
        return message | {
            "timer": shown and {"seconds": max(0, round(self.countdowns[shown.name])), "running": running},
            "record": f"{self.uid}-{self.party.games}" if finished else None,
            "room": {
                "code": self.code,
                "urls": [f"{url}/play/{self.code}" for url in around.urls],
                "secure_urls": [f"{url}/play/{self.code}" for url in around.secure_urls],
                "listening": speech.ear is not None,
                "listening_help": speech.listening_help,
                "speaking": speech.speaker is not None,
                "microphones": sum(connection.microphone for connection in self.connections),
            },
        }
