"""One room's single writer: a move is checked, saved, and only then shown."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from gibble.games.moves import LONGEST_SENTENCE, Line, Offer, Refusal, Step, line
from gibble.games.party import evening, rules, seating, sharing, views
from gibble.games.party.rules import Action
from gibble.games.party.state import FIRST_HOME, REFEREE_DEVICE, Party
from gibble.games.party.views import PartyView
from gibble.games.resources import Resources
from gibble.host.network.messages import PresentSeat, Surrounding, TimeLeft, as_json, sent_fields
from gibble.host.rooms import codes
from gibble.host.rooms.connection import Connection
from gibble.host.rooms.homes import Home, Homes
from gibble.host.rooms.keepsakes import Keepsakes, carrying_on
from gibble.host.rooms.surroundings import Surroundings
from gibble.host.storage.database import StoreError
from gibble.host.storage.saves import Save, Sayings
from gibble.voice import boards
from gibble.voice.address import directions
from gibble.voice.announcer import Spoken
from gibble.voice.narrator import Narrator

# A page that says it is playing and never says it has finished must not stop the game for good.
LONGEST_PLAYBACK_SECONDS = 120
# Bots and timers keep trying a disk that refuses, and the table need not hear of each try.
DISK_COMPLAINT_SECONDS = 20
# More than are made while an utterance is said and decoded.
REMEMBERED_MOVES = 40
# After a break this long, the table is reminded where its game had got to.
BREAK_SECONDS = 300

_log = logging.getLogger(__name__)


class Room:
    def __init__(self, code: str, save: Save, around: Surroundings) -> None:
        self.code, self.uid, self.party, self.around = code, save.uid, save.party, around
        self.sayings: Mapping[str, tuple[str, ...]] = save.sayings
        self._by_host, self._browsers = save.by_host, save.browsers
        self._secret = save.secret or codes.new_secret()
        self.long_code = codes.long_code(code, self._secret)
        self._keepsakes = Keepsakes(around.store, self.uid, self._secret)
        # When play was last seen to be going on. A room that has just been read from disk cannot say.
        self._last_in_play = float("-inf")
        self.lock = threading.RLock()
        # Replaced, never changed, so that it can be read without the lock.
        self.connections: list[Connection] = []
        self.narrator = Narrator(save.learnt)
        self.last_sound = self.last_visit = around.clock()
        self._homes = Homes(self.party, self.connections, public=bool(around.public_url))
        # Each party, and when it came to be.
        self._past = deque([(self.last_sound, self.party)], REMEMBERED_MOVES)
        self.closed = False
        self._views: dict[str, PartyView] = {}
        self._complained_at = float("-inf")
        # The seat under which each device's live caption is showing.
        self._captioned: dict[str, int] = {}
        # Told of each accepted move, under the lock: its offer, its value, and the view that offered it.
        self.on_move: Callable[[Offer, str, PartyView], None] = lambda *_: None
        self.countdowns = self._countdowns(self.view(REFEREE_DEVICE), save.countdowns)

    @property
    def shown_code(self) -> str:
        return self.long_code if self.around.public_url else self.code

    @property
    def homes(self) -> Homes:
        """Needs no lock."""
        homes, party, pages = self._homes, self.party, self.connections
        if homes.party is not party or homes.pages is not pages:
            homes = self._homes = Homes(party, pages, public=bool(self.around.public_url))
        return homes

    @property
    def resources(self) -> Resources:
        around, opener = self.around, self._browsers.get(next(iter(self.party.tables), ""))
        allowed = around.resources if self._by_host else around.resources_for_a_guest(self.uid, opener)
        return replace(allowed, writing=frozenset(page.device for page in self.connections if page.writing))

    def party_at(self, time: float) -> Party:
        with self.lock:
            return next((party for since, party in reversed(self._past) if since <= time), self._past[0][1])

    def view(self, device: str, party: Party | None = None) -> PartyView:
        """Of the party as it is, or as it was."""
        with self.lock:
            if party is not None and party is not self.party:
                return views.view(party, device, self.resources)
            if device not in self._views:
                self._views[device] = views.view(self.party, device, self.resources)
            return self._views[device]

    def directions(self) -> tuple[Line, ...]:
        return directions(
            self.shown_code,
            self.around.urls,
            phones_came=any(seat.device for seat in self.party.seats),
            public=bool(self.around.public_url),
        )

    def knows(self, device: str) -> bool:
        party = self.party
        others = (*(asking.device for asking in party.requests), *(page.device for page in self.connections))
        return party.role(device) != "watcher" or party.left_by(device) is not None or device in others

    def submit(self, action: Action, *, quietly: bool = False) -> None:
        """Raises a Refusal, having changed nothing, or returns with the move on disk."""
        # Whoever heard a spoken move says its refusal.
        with self.lock, self._using_disk(aloud=not action.spoken):
            view, pages = self.view(action.device), self.connections
            resources = replace(
                self.resources,
                connected=frozenset(page.device for page in pages),
                with_key=frozenset(page.device for page in pages if page.has_key),
                invited_to={page.device: page.invited_to for page in pages if page.invited_to is not None},
            )
            home = self.party.home_of(action.device)
            self._commit(rules.apply(self.party, action, resources), made_in=home, quietly=quietly)
            with self._logging_faults():
                self.on_move(next(one for one in view.offers if one.id == action.offer), action.value, view)

    def save(self) -> None:
        """For what changes between moves, such as the clock. A move saves that too, so the disk may fail."""
        with self.lock, suppress(StoreError):
            if not self.closed:
                self.around.store.save(self.code, self._as_saved(self.party, self.countdowns, self.sayings))

    def keep_sayings(self, sayings: Mapping[str, tuple[str, ...]]) -> None:
        with self.lock:
            self.sayings = dict(sayings)
            self.save()

    def connect(self, connection: Connection, *, trusted_table: bool = False) -> None:
        with self.lock:
            self._require_open()
            device = connection.device
            if connection.browser:
                self._browsers = {**self._browsers, device: connection.browser}
            # A look at a guest's room must not hand it the host's decks.
            opened_it = self.party.tables[:1] == (device,) or self._by_host is None
            if trusted_table and opened_it and not self._by_host:
                self._by_host, self._views = True, {}
                self.save()
            if trusted_table and self.party.role(device) == "watcher":
                with self._using_disk(aloud=False):
                    self._commit(Step(seating.trust_as_table(self.party, device, connection.invited_to)))
            # A table that reloads or restarts would read its secrets afresh, to whoever is back in the room.
            if device in self.party.tables and self.party.loan and self.party.loan.device == device:
                with self._using_disk(aloud=False):
                    self._commit(sharing.hand_back(self.party))
            was_shown = any(map(self._is_loudspeaker, self.connections))
            self.connections = [*self.connections, connection]
            self._views.pop(device, None)
            self.narrator.ask_again(device)
            self.publish(self._reminder() if self._is_loudspeaker(connection) and not was_shown else ())

    def _reminder(self) -> tuple[Line, ...]:
        """For whenever play goes on again: the game's "previously", if the break was a long one."""
        if self.party.paused:
            return ()
        now = self.around.clock()
        since, self._last_in_play = self._last_in_play, now
        return evening.previously(self.party, self.resources) if now - since > BREAK_SECONDS else ()

    def disconnect(self, connection: Connection) -> None:
        with self.lock:
            if self._is_loudspeaker(connection) and not self.party.paused:
                self._last_in_play = self.around.clock()
            self.connections = [other for other in self.connections if other is not connection]
            self._views = {}
            self._browsers = {one: browser for one, browser in self._browsers.items() if self.knows(one)}
            self.last_visit = self.around.clock()
            self.publish()

    def set_playing(self, connection: Connection, on: bool, text: str | None = None) -> None:
        now = self.around.clock()
        connection.playing_until = (
            now + LONGEST_PLAYBACK_SECONDS if on else min(now, connection.playing_until)
        )
        connection.playback.reported(on, text, now)
        if self._is_loudspeaker(connection):
            self.last_sound = now
            if on and not connection.has_played:
                connection.has_played = True
                self.publish(quietly=True)

    def set_voice(self, connection: Connection, on: bool) -> None:
        """A page that can make sound asks to play its home's lines, or gives that up."""
        with self.lock:
            connection.voice_rank = max(page.voice_rank for page in self.connections) + 1 if on else 0
            self.publish(quietly=True)

    def set_writing(self, connection: Connection, on: bool) -> None:
        with self.lock:
            connection.writing, self._views = on, {}
            self.publish(quietly=True)

    def set_example(self, connection: Connection, on: bool) -> None:
        """A table says whether it shows a game's example. It is skipped when all its players have asked."""
        device, home = connection.device, self.homes.of(connection.device)
        if self._is_loudspeaker(connection):
            if on != home.shows_example:
                for page in home.pages:
                    page.knows_the_game = False
            connection.shows_example = on
            self.publish(quietly=True)
        elif not on and self.view(device).role != "watcher" and home.shows_example:
            connection.knows_the_game = True
            agreed = {page.device for page in home.pages if page.knows_the_game}
            # Those with no phone are in the room all the same.
            present = {"", *(page.device for page in home.pages)}
            watching = (one for one in self.party.people if one.home == home.number and not one.away)
            if all(one.device in agreed for one in watching if one.device in present):
                self.hush(device)

    def _is_loudspeaker(self, connection: Connection) -> bool:
        return self.party.is_loudspeaker(connection.device)

    @property
    def speaking(self) -> bool:
        """In any home, since play waits for the slowest."""
        now = self.around.clock()
        return any(home.is_speaking(now) for home in self.homes.every)

    @property
    def clock_is_held(self) -> bool:
        """A time limit waits for the host's own lines, but the players' talk is what it limits."""
        now = self.around.clock()
        return self.party.paused or any(home.holds_the_clock(now) for home in self.homes.every)

    @property
    def voiced(self) -> bool:
        """In every home."""
        homes = self.homes.playing
        return bool(homes) and all(map(self.has_a_voice, homes))

    def has_a_voice(self, home: Home) -> bool:
        return self.around.has_a_voice(home)

    def say(self, spoken: Sequence[Spoken], device: str) -> None:
        """What is said to a table is for its whole home, whose voice may be another table."""
        self._send(spoken, (page for page in self.connections if page.device == device))
        if device in self.party.tables:
            beside = (page for page in self.homes.of(device).loudspeakers if page.device != device)
            self._send([one for one in spoken if not one.private], beside)

    def _send(self, spoken: Sequence[Spoken], pages: Iterable[Connection]) -> None:
        if not spoken:
            return
        payload, now = {"lines": as_json(spoken)}, self.around.clock()
        for page in pages:
            page.send("say", payload)
            plays_all = self._is_loudspeaker(page) and self.homes.of(page.device).is_voice(page)
            page.playback.sent([one for one in spoken if plays_all or one.private], now)
            if self._is_loudspeaker(page):
                self.last_sound = now

    def hush(self, device: str) -> None:
        """Cuts short whatever is being said in this device's home."""
        for connection in self.homes.of(device).loudspeakers:
            connection.send("hush", {})

    def fill(self, offer: str, value: str, device: str) -> None:
        """Gives a page what was dictated to it."""
        for connection in self.connections:
            if connection.device == device:
                connection.send("heard", {"offer": offer, "value": value})

    def caption(self, device: str, words: Sequence[str]) -> None:
        """Shows the pages what a microphone has heard so far. Only the dictionary's words get out."""
        with self.lock:
            view = self.view(device)
            seat = next((offer.seat for offer in view.offers if offer.takes == "sentence"), None)
            shown = () if seat is None else boards.in_dictionary(words, view)[-LONGEST_SENTENCE:]
            if seat is not None and shown:
                self._captioned[device] = seat
            elif (seat := self._captioned.pop(device, None)) is None:
                return
            # Until it has ended, nobody can tell a clue from a private question about the same word.
            private = view.telling.keeps_a_secret(view.seat)
            for connection in self.connections:
                if connection.device == device or not private:
                    connection.send("caption", {"seat": seat, "words": list(shown)})

    def tell(self, text: Line, device: str) -> None:
        with self.lock:
            pace, private = self.view(device).settings["pace"], device not in self.party.tables
            told = self.narrator.announcer.say([text], pace, private=private)
            self.say([replace(one, harmless=True) for one in told], device)

    def tell_home(self, text: Line, home: int) -> None:
        with self.lock:
            pace = self.view(REFEREE_DEVICE).settings["pace"]
            self._send(self.narrator.announcer.say([text], pace), self.homes[home].pages)

    def refresh(self) -> None:
        """After the decks or languages have changed, which views show too."""
        with self.lock:
            self._views = {}
            self.publish()

    def publish(
        self,
        news: Sequence[Line] = (),
        relayed: Sequence[Line] = (),
        *,
        made_in: int = FIRST_HOME,
        quietly: bool = False,
    ) -> None:
        """Never raises: by now the move is saved, and must be acknowledged."""
        with self.lock:
            # The table comes first, since everyone is looking at it.
            for connection in sorted(self.connections, key=self._is_loudspeaker, reverse=True):
                with self._logging_faults():
                    if (message := self._message(connection)) != connection.shown:
                        connection.send("view", message)
                        connection.shown = message
            if not quietly:
                with self._logging_faults():
                    self._narrate(news, relayed, made_in)

    def _narrate(self, news: Sequence[Line], relayed: Sequence[Line], made_in: int) -> None:
        pages, homes = self.connections, self.homes
        listening = any(page.microphone and self._is_loudspeaker(page) for page in pages)
        shown = {page.device: self.view(page.device) for page in pages}
        alone = set(filter(self.party.is_alone, shown))
        retold = self.narrator.announcer.say(relayed, self.view(REFEREE_DEVICE).settings["pace"])
        for device, spoken in self.narrator.narrate(news, shown, listening=listening, alone=alone).items():
            elsewhere = homes.of(device).number != made_in
            own = (page for page in pages if page.device == device)
            self._send([*retold, *spoken] if elsewhere else spoken, own)

    @contextmanager
    def _logging_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            _log.exception("Room %s could not be shown", self.code)

    @contextmanager
    def _using_disk(self, *, aloud: bool) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            now = self.around.clock()
            if aloud and now - self._complained_at >= DISK_COMPLAINT_SECONDS:
                self._complained_at = now
                for home in self.party.homes:
                    self.tell_home(line("host.not_saved", cause=str(error)), home)
            raise Refusal("host.not_saved", cause=str(error)) from error

    def _require_open(self) -> None:
        if self.closed:
            raise Refusal("host.no_such_room", code=self.code)

    def _commit(self, step: Step[Party], *, made_in: int = FIRST_HOME, quietly: bool = False) -> None:
        self._require_open()
        before, after, resources = self.party, step.state, self.resources
        same_game = after.games == before.games
        record = book = None
        if before.playing and not after.playing:
            ended = after if after.match else before
            record = self._keepsakes.record(after, self._browsers, resources) if after.match else None
            book = self._keepsakes.phrasebook(ended, self._browsers, self.sayings, resources)
            after = carrying_on(after, book) if book and record else after
        # Built first, so that a state which cannot be shown is never saved.
        shown = views_for(after, (REFEREE_DEVICE, *(page.device for page in self.connections)), resources)
        countdowns = self._countdowns(shown[REFEREE_DEVICE], self.countdowns if same_game else {})
        drawn = _cards_in_play(after, resources)
        drawn -= _cards_in_play(before, resources) if same_game else set()
        sayings = self.sayings if same_game else self._keepsakes.with_kept_sayings(after, self.sayings)
        self.around.store.save(self.code, self._as_saved(after, countdowns, sayings), drawn, record, book)
        self._past.append((self.around.clock(), after))
        # The views of a finished game offer its language, which has only now been stored.
        self.party, self.countdowns, self._views = after, countdowns, {} if record or book else shown
        self.sayings, self._complained_at = sayings, float("-inf")
        reminder = self._reminder() if before.paused else ()
        if not before.paused:
            self._last_in_play = self.around.clock()
        self.publish(reminder + step.news, step.relayed, made_in=made_in, quietly=quietly)

    def _as_saved(self, party: Party, countdowns: Mapping[str, float], sayings: Sayings) -> Save:
        learnt = self.narrator.announcer.learnt
        return Save(self.uid, party, countdowns, learnt, sayings, self._by_host, self._secret, self._browsers)

    def _countdowns(self, referee: PartyView, running: Mapping[str, float]) -> dict[str, float]:
        return {
            timer.name: running.get(timer.name, timer.seconds + (0 if self.voiced else timer.reading))
            for timer in referee.timers
        }

    def _message(self, page: Connection) -> dict[str, Any]:
        view, home = self.view(page.device), self.homes.of(page.device)
        present = {connection.device for connection in self.connections}
        absent = {seat.seat for seat in self.party.seats if seat.device and seat.device not in present}
        timer = next((timer for timer in self.view(REFEREE_DEVICE).timers if timer.shown), None)
        writing = {self.view(one.device).seat for one in self.connections if one.writing}
        is_over = view.phase == "over"
        surrounding = Surrounding(
            seats=tuple(
                PresentSeat(**vars(seat), connected=seat.seat not in absent, writing=seat.seat in writing)
                for seat in view.seats
            ),
            timer=TimeLeft(max(0, round(self.countdowns[timer.name])), not self.clock_is_held)
            if timer
            else None,
            record=self._keepsakes.record_id(self.party) if is_over else None,
            phrasebook=self._keepsakes.phrasebook_id(self.party) if is_over else None,
            room=self.around.status(self.shown_code, page, home, alone=self.party.is_alone(page.device)),
        )
        return sent_fields(view) | vars(surrounding)


def views_for(party: Party, devices: Iterable[str], resources: Resources) -> dict[str, PartyView]:
    return {device: views.view(party, device, resources) for device in set(devices)}


def _cards_in_play(party: Party, resources: Resources) -> set[str]:
    return set(resources.game_of(party.match).cards_in_play(party.match)) if party.match else set()
