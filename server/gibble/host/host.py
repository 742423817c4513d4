"""A host: its rooms, and the pulse that keeps their timers, bots and microphones going."""

import hashlib
import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gibble.decks.library import Library
from gibble.games.moves import Refusal
from gibble.games.party.kit import Kit
from gibble.games.party.state import Party
from gibble.host.ears import Ears
from gibble.host.room import Room, Surroundings
from gibble.host.saves import Save, UnreadableSaveError
from gibble.host.shelf import DiskShelf
from gibble.host.stagehand import Stagehand
from gibble.host.store import Store, StoreError
from gibble.voice.speech import Speech

# No vowels, so that a code is never a word.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 4
MOST_ROOMS = 200
PULSE_SECONDS = 0.05
UNLOAD_AFTER_SECONDS = 600

_log = logging.getLogger(__name__)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def device_of(token: str) -> str:
    """Only digests are kept, so a save gives nobody a seat."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


@dataclass(frozen=True)
class OpenRoom:
    room: Room
    stagehand: Stagehand
    ears: Ears


class Host:
    def __init__(self, data: Path, speech: Speech, clock: Callable[[], float] = time.monotonic) -> None:
        self.store, self.library, self.speech = Store(data), Library(data), speech
        kit = Kit(speech.phonics, DiskShelf(self.library, self.store))
        self.around = Surroundings(self.store, kit, speech, clock)
        self._rooms: dict[str, OpenRoom] = {}
        self._lock = threading.RLock()
        self._stopped = threading.Event()

    @property
    def rooms(self) -> list[OpenRoom]:
        with self._lock:
            return list(self._rooms.values())

    def open_room(self, table: str, seed: int | None = None) -> OpenRoom:
        save = Save(secrets.token_hex(8), Party(secrets.randbits(62) if seed is None else seed, (table,)))
        with self._lock:
            if len(self._rooms) >= MOST_ROOMS:
                raise Refusal("host.too_many_rooms", count=MOST_ROOMS)
            try:
                taken = self.store.saved_times()
                while (code := "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))) in taken:
                    pass
                self.store.save(code, save)
            except StoreError as error:
                raise Refusal("host.not_saved", cause=str(error)) from error
            return self._load(code, save)

    def find_room(self, code: str) -> OpenRoom:
        code = code.strip().upper()
        with self._lock:
            if code in self._rooms:
                self._rooms[code].room.last_visit = self.around.clock()
                return self._rooms[code]
            try:
                save = self.store.load(code)
            except UnreadableSaveError as error:
                key = "host.save_newer" if error.written_by else "host.save_damaged"
                raise Refusal(key, code=code, version=error.written_by) from error
            if save is None:
                raise Refusal("host.no_such_room", code=code)
            return self._load(code, save)

    def delete_room(self, code: str) -> None:
        with self._lock:
            self._unload(code)
            self.store.delete(code)

    def is_connected(self, device: str) -> bool:
        return any(page.device == device for opened in self.rooms for page in opened.room.connections)

    def refresh(self) -> None:
        """Shows every room again, after the decks have changed."""
        for opened in self.rooms:
            opened.room.publish()

    def start(self) -> None:
        threading.Thread(target=self._pulse, name="pulse", daemon=True).start()

    def close(self) -> None:
        self._stopped.set()
        for opened in self.rooms:
            self._unload(opened.room.code)
        self.store.close()

    def tick(self) -> None:
        for opened in self.rooms:
            room = opened.room
            try:
                opened.ears.tick()
                opened.stagehand.tick(opened.ears.busy)
            except Exception:
                _log.exception("Room %s missed a beat", room.code)
            with self._lock:
                if not room.connections and self.around.clock() - room.last_visit > UNLOAD_AFTER_SECONDS:
                    self._unload(room.code)

    def _pulse(self) -> None:
        while not self._stopped.wait(PULSE_SECONDS):
            self.tick()

    def _load(self, code: str, save: Save) -> OpenRoom:
        room = Room(code, save, self.around)
        opened = self._rooms[code] = OpenRoom(room, Stagehand(room), Ears(room, self.library))
        return opened

    def _unload(self, code: str) -> None:
        with self._lock, suppress(KeyError):
            opened = self._rooms.pop(code)
            with opened.room.lock:
                opened.room.closed = True
            opened.ears.close()
