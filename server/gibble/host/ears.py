"""A room's microphones: their audio becomes utterances, which one thread hears in order."""

import logging
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial

from gibble.decks.library import Library
from gibble.games.moves import line
from gibble.games.party.state import Party
from gibble.host.rehearsal import Rehearsal
from gibble.host.room import Connection, Room
from gibble.voice.conversation import Conversation, Said
from gibble.voice.grammar import Request
from gibble_speech.errors import SpeechError
from gibble_speech.listening.microphones import Microphones, Utterance

# Past this many waiting utterances the verdicts would come too late to mean anything.
LONGEST_QUEUE = 8
READING_ECHO_SECONDS = 0.5
# An utterance starts a little before its first sound.
QUICK_REPLY_SECONDS = 0.5

_log = logging.getLogger(__name__)


class Ears:
    def __init__(self, room: Room, library: Library) -> None:
        around = room.around
        self._room, self._clock = room, around.clock
        self.conversation = Conversation(
            room, around.speech.ear, around.kit, around.clock, self._open_devices, library.meanings
        )
        self._microphones = Microphones()
        self._rehearsal = Rehearsal(room, self.conversation)
        self._lock = threading.RLock()
        self._thread = ThreadPoolExecutor(1, f"ears-{room.code}")
        self._queued = 0
        self._prepared_for: Party | None = None
        self._last_reading = float("-inf")

    @property
    def busy(self) -> bool:
        """Whether someone is talking, or has talked and not yet been answered."""
        with self._lock:
            return self._queued > 0 or self._microphones.talking(self._clock())

    def switch(self, page: Connection, *, on: bool, dictating: str = "") -> None:
        on = on and self._room.around.speech.ear is not None
        if not on:
            with self._lock:
                self._hear(self._microphones.close(_source(page), self._clock()))
        page.dictating = dictating if on else ""
        if page.microphone != on:
            with self._room.lock:
                page.microphone, self._prepared_for = on, None
                # A table that has just begun to listen has not yet been told what it can say.
                if on and self._room.view(page.device).phase == "lobby":
                    self._room.narrator.ask_again(page.device)
                self._room.publish()

    def feed(self, page: Connection, audio: bytes) -> None:
        if page.microphone:
            with self._lock:
                if self._room.reading_to_a_seat:
                    self._last_reading = self._clock()
                self._hear(self._microphones.feed(_source(page), audio, self._clock()))

    def request(self, page: Connection, name: str) -> None:
        with self._room.lock:
            self.conversation.exchange(page.device).answer(Request(name))

    def tick(self) -> None:
        room, now = self._room, self._clock()
        self._rehearsal.tick()
        if not self._open_devices():
            return
        with self._lock:
            (self._microphones.deafen if room.speaking else self._microphones.undeafen)(now)
            self._hear(self._microphones.poll(now))
            if self._prepared_for is not room.party and not self._queued:
                self._prepared_for = room.party
                self._enqueue(self._prepare)

    def wait(self) -> None:
        """Until all that was said so far has been answered."""
        self._thread.submit(int).result()

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _open_devices(self) -> list[str]:
        return [page.device for page in self._room.connections if page.microphone]

    def _hear(self, utterances: Iterable[Utterance]) -> None:
        pages = {_source(page): page for page in self._room.connections}
        for utterance in utterances:
            caught = [pages[source] for source in utterance.sources if source in pages]
            if caught and self._queued < LONGEST_QUEUE:
                page = next((page for page in caught if page.dictating), caught[0])
                excused = utterance.started < self._last_reading + READING_ECHO_SECONDS
                said = Said(utterance.audio, tuple(page.device for page in caught), excused)
                self._enqueue(partial(self._understand, said, utterance.started, page, page.dictating))

    def _enqueue(self, job: Callable[[], None]) -> None:
        def run() -> None:
            try:
                job()
            except Exception:
                _log.exception("Room %s could not act on what it heard", self._room.code)
            finally:
                with self._lock:
                    self._queued -= 1

        # Audio may still arrive for a room that has just been closed.
        with suppress(RuntimeError):
            self._thread.submit(run)
            self._queued += 1

    def _prepare(self) -> None:
        with suppress(SpeechError):
            self.conversation.prepare()

    def _understand(self, said: Said, started: float, page: Connection, dictating: str) -> None:
        said = replace(
            said,
            before_question=started + QUICK_REPLY_SECONDS < self._room.last_sound,
            before_phase=started < self._room.phase_began,
        )
        offer = next((offer for offer in self._room.view(page.device).offers if offer.id == dictating), None)
        try:
            if not offer or offer.takes in ("nothing", "choice", "sentence"):
                self.conversation.hear(said)
            elif take := self.conversation.dictate(said.audio, page.device, offer):
                page.send("heard", {"offer": offer.id, "value": take.value})
        except SpeechError as error:
            _log.warning("%s", error)
            self.conversation.exchange(page.device).tell(line("voice.listener_failed"))
        self._prepared_for = None


def _source(page: Connection) -> str:
    return str(id(page))
