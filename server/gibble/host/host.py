"""A host: its rooms, and the pulse that keeps their timers, bots and microphones going.

Locks are taken in this order, and never against it: a socket's, the host's, a room's, then its microphones'
or the store's.
"""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path

from gibble.decks.library import Library
from gibble.games.game import Games
from gibble.games.moves import Refusal
from gibble.games.party.state import Party
from gibble.host import limits
from gibble.host.key import ensure_key
from gibble.host.limits import Allowance
from gibble.host.listening.engines import Engines
from gibble.host.listening.microphones import RoomMicrophones
from gibble.host.rooms import codes
from gibble.host.rooms.automatic_moves import AutomaticMoves
from gibble.host.rooms.room import Room
from gibble.host.rooms.surroundings import Surroundings
from gibble.host.storage.database import StoreError
from gibble.host.storage.materials import DiskMaterials
from gibble.host.storage.save_checks import is_sound
from gibble.host.storage.saves import Save, UnreadableSaveError
from gibble.host.storage.shared_decks import SharedDecks
from gibble.host.storage.store import Store, timestamp
from gibble.lines.catalogue import include, plain, render
from gibble.voice.meanings import IN_A_HURRY, StillThinkingError
from gibble.voice.speech import Speech

PULSE_SECONDS = 0.05
REST_AFTER_A_FAULT_SECONDS = 5
UNLOAD_AFTER_SECONDS = 600
UNLOAD_WHEN_FULL_SECONDS = 10
KEEP_EMPTY_ROOMS = timedelta(days=1)
SWEEP_SECONDS = 3600
# A room that has rested for this long begins a new evening.
OVERNIGHT = timedelta(hours=8)

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class OpenRoom:
    room: Room
    automatic_moves: AutomaticMoves
    microphones: RoomMicrophones
    # The store's phrasebooks as its lobby last listed them. Another room's game may change them.
    phrasebooks: object
    resting_until: float = float("-inf")


@dataclass(frozen=True)
class SavedRoom:
    code: str
    saved: str
    game: str | None = None
    players: tuple[str, ...] = ()
    finished: bool = False
    # Why it cannot be opened.
    problem: str | None = None
    table_cards: int = 0


def _is_in_use(party: Party) -> bool:
    return bool(party.seats or party.playing or party.table_cards)


def _is_busy(room: Room) -> bool:
    """With a move that is waiting for the sentence model, say. The other rooms' clocks must not wait too."""
    if is_free := room.lock.acquire(timeout=PULSE_SECONDS):
        room.lock.release()
    return not is_free


class Host:
    def __init__(
        self,
        data: Path,
        speech: Speech,
        games: Games,
        clock: Callable[[], float] = time.monotonic,
        public_url: str = "",
    ) -> None:
        for game in games.values():
            include(game.package)
        self.store, self.library, self.speech, self.games = Store(data, games), Library(data), speech, games
        try:
            self.key = ensure_key(data)
        except OSError:
            self.store.close()
            raise
        materials, shared_decks = DiskMaterials(self.library, self.store), SharedDecks(self.store)
        self.around = Surroundings(self.store, materials, shared_decks, games, speech, clock, public_url)
        self.engines = Engines(speech)
        self.requests = Allowance(limits.REQUESTS, clock)
        self.spoken_characters = Allowance(limits.SPOKEN_CHARACTERS, clock)
        self._rooms: dict[str, OpenRoom] = {}
        self._lock = threading.RLock()
        self._stopped = threading.Event()

    @property
    def rooms(self) -> list[OpenRoom]:
        with self._lock:
            return list(self._rooms.values())

    def open_room(self, table: str, seed: int | None = None, *, by_host: bool) -> OpenRoom:
        party = Party(secrets.randbits(62) if seed is None else seed, (table,))
        save = Save(secrets.token_hex(8), party, by_host=by_host, secret=codes.new_secret())
        with self._lock:
            if len(self._rooms) >= limits.MOST_ROOMS:
                self._unload_idle(UNLOAD_WHEN_FULL_SECONDS)
            if len(self._rooms) >= limits.MOST_ROOMS:
                raise Refusal("host.too_many_rooms", count=limits.MOST_ROOMS)
            try:
                taken = self.store.saved_times()
                while (code := codes.new_code()) in taken:
                    pass
                self.store.save(code, save)
            except StoreError as error:
                raise Refusal("host.no_disk", cause=str(error)) from error
            return self._load(code, save)

    def find_room(self, code: str) -> OpenRoom:
        """By its short code or its long one."""
        code, short = codes.tidy(code), codes.short_code(code)
        with self._lock:
            opened = self._rooms.get(short) or self._load(short, self._read(short, called=code))
            if code not in (short, opened.room.long_code):
                raise Refusal("host.no_such_room", code=code)
            opened.room.last_visit = self.around.clock()
            return opened

    def delete_room(self, code: str) -> bool:
        """Whether there was one. Its pages are hung up on, and learn why when they enter again."""
        code = codes.short_code(code)
        with self._lock:
            opened = self._rooms.get(code)
            if not opened:
                return self.store.delete(code)
            # Under the room's lock, or a move could save it again.
            with opened.room.lock:
                self.store.delete(code)
                self._unload(opened)
        for page in opened.room.connections:
            page.hang_up()
        return True

    def saved_rooms(self) -> list[SavedRoom]:
        """The last played first, without those that are empty."""
        rooms = []
        for code, saved in self.store.saved_times().items():
            try:
                save = self._read(code, called=code)
            except Refusal as refusal:
                rooms.append(SavedRoom(code, saved, problem=plain(render(refusal.public))))
                continue
            if _is_in_use(party := save.party):
                if self.around.public_url and save.secret:
                    code = codes.long_code(code, save.secret)
                game = party.match.game if party.match else None
                names = tuple(seat.name for seat in party.seats)
                finished = bool(party.match and not party.playing)
                rooms.append(SavedRoom(code, saved, game, names, finished, None, len(party.table_cards)))
        return rooms

    def problems(self) -> list[str]:
        """A sentence for each stored thing that cannot be read, rooms aside."""
        return [*(plain(render(problem)) for problem in self.store.problems), *self.library.problems()]

    def is_connected(self, device: str) -> bool:
        return any(page.device == device for opened in self.rooms for page in opened.room.connections)

    def expect(self, device: str, wav: bytes) -> None:
        """Tells a page's room of a line that the page is about to play."""
        for opened in self.rooms:
            if any(page.device == device for page in opened.room.connections):
                opened.microphones.expect(wav, device)

    def refresh(self) -> None:
        """Shows every room again, after the decks or records have changed."""
        for opened in self.rooms:
            opened.room.refresh()

    def start(self) -> None:
        threading.Thread(target=self._pulse, name="pulse", daemon=True).start()
        threading.Thread(target=self._sweep_hourly, name="sweep", daemon=True).start()
        threading.Thread(
            target=self.engines.watch, args=(self._stopped,), name="engines", daemon=True
        ).start()

    def close(self) -> None:
        self._stopped.set()
        with self._lock:
            for opened in self.rooms:
                self._unload(opened)
            self.store.close()

    def tick(self) -> None:
        now = self.around.clock()
        for opened in self.rooms:
            if now < opened.resting_until or (IN_A_HURRY.get() and _is_busy(opened.room)):
                continue
            try:
                if opened.phrasebooks is not self.store.phrasebooks:
                    opened.phrasebooks = self.store.phrasebooks
                    opened.room.refresh()
                opened.microphones.tick()
                asking = opened.microphones.conversation.awaits_a_reply
                opened.automatic_moves.tick(opened.microphones.busy, asking=asking)
            except StillThinkingError:
                continue
            except Exception:
                _log.exception("Room %s missed a beat", opened.room.code)
                opened.resting_until = now + REST_AFTER_A_FAULT_SECONDS
        self._unload_idle(UNLOAD_AFTER_SECONDS)

    def sweep(self) -> None:
        """Deletes the rooms that have stood empty for a day."""
        with suppress(StoreError):
            for code, saved in self.store.saved_times().items():
                with self._lock, suppress(UnreadableSaveError):
                    if saved < timestamp(KEEP_EMPTY_ROOMS) and code not in self._rooms:
                        save = self.store.load(code)
                        if save and not _is_in_use(save.party):
                            self.store.delete(code)

    def _pulse(self) -> None:
        IN_A_HURRY.set(True)
        while not self._stopped.wait(PULSE_SECONDS):
            self.tick()

    def _sweep_hourly(self) -> None:
        self.sweep()
        while not self._stopped.wait(SWEEP_SECONDS):
            self.sweep()

    def _read(self, code: str, *, called: str) -> Save:
        try:
            save = self.store.load(code)
        except UnreadableSaveError as error:
            key = "host.save_newer" if error.written_by else "host.save_damaged"
            raise Refusal(key, code=code, version=error.written_by) from error
        except StoreError as error:
            raise Refusal("host.no_disk", cause=str(error)) from error
        if save is None:
            raise Refusal("host.no_such_room", code=called)
        if not is_sound(save.party, self.around.resources):
            raise Refusal("host.save_damaged", code=code)
        return save

    def _load(self, code: str, save: Save) -> OpenRoom:
        if save.party.evening and self.store.saved_times()[code] < timestamp(OVERNIGHT):
            # A finished game is still on the screen, and so is its evening.
            save = replace(save, party=replace(save.party, evening_is_over=True))
        room = Room(code, save, self.around)
        if self.around.public_url and not save.secret:
            room.save()  # Its long code is new, and is about to be shown.
        opened = self._rooms[code] = OpenRoom(
            room, AutomaticMoves(room), RoomMicrophones(room, self.library), self.store.phrasebooks
        )
        return opened

    def _unload_idle(self, seconds: float) -> None:
        with self._lock:
            since = self.around.clock() - seconds
            for opened in self.rooms:
                if not opened.room.connections and opened.room.last_visit < since:
                    self._unload(opened)

    def _unload(self, opened: OpenRoom) -> None:
        del self._rooms[opened.room.code]
        with opened.room.lock:
            opened.room.closed = True
        opened.microphones.close()
