"""A room's microphones: their audio becomes utterances, which one thread hears in order."""

import logging
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from gibble.decks.library import Library
from gibble.games.moves import Offer, line
from gibble.games.party.state import REFEREE_DEVICE, Party
from gibble.games.party.views import PartyView
from gibble.host.listening.borrowing import Borrowers
from gibble.host.listening.prefetching import Prefetcher
from gibble.host.rooms.room import Connection, Room
from gibble.voice.breaths import Said
from gibble.voice.conversation import Conversation
from gibble.voice.dialogue import Manner
from gibble.voice.intents import Request
from gibble_speech.audio import decode_audio
from gibble_speech.errors import SpeechError
from gibble_speech.listening.capturing.microphones import MEMORY_SECONDS, Microphones, Utterance

# Past this many waiting utterances the verdicts would come too late to mean anything.
LONGEST_QUEUE = 8
READING_ECHO_SECONDS = 0.5
# How long the rest of an unfinished utterance may run on, or be held up by the network.
LONGEST_REST_SECONDS = 5

_log = logging.getLogger(__name__)


class RoomMicrophones:
    def __init__(self, room: Room, library: Library) -> None:
        around = room.around
        self._room, self._clock = room, around.clock
        self.conversation = Conversation(room, around.speech, around.clock, library.meanings)
        self._streams = Microphones()
        self._borrowers = Borrowers(room)
        self._prefetcher = Prefetcher(room, self.conversation)
        self._lock = threading.RLock()
        self._thread = ThreadPoolExecutor(1, f"microphones-{room.code}")
        self._queued = 0
        self._overwhelmed = self._following = False
        self._last_source = ""
        self._prepared_for: Party | None = None
        self._last_reading = float("-inf")
        self._too_loud_in_game: int | None = None
        room.on_move = self._notice

    @property
    def busy(self) -> bool:
        """Whether someone is talking, or has talked and not yet been answered."""
        with self._lock:
            waiting = self.conversation.waits_until is not None
            return waiting or self._queued > 0 or self._streams.talking(self._clock())

    def switch(self, page: Connection, *, on: bool, dictating: str = "") -> None:
        on = on and self._room.around.speech.listener is not None
        if not on:
            with self._lock:
                self._hear(self._streams.close(_source(page), self._clock()))
        if page.dictating:
            page.dictated = page.dictating, self._clock()
        page.dictating = dictating if on else ""
        if page.microphone != on:
            with self._room.lock:
                page.microphone, self._prepared_for = on, None
                # A table that has just begun to listen has not yet been told what it can say.
                if on and self._room.view(page.device).phase == "lobby":
                    self._room.narrator.ask_again(page.device)
                self._room.publish()

    def borrow(self, page: Connection, offer: str) -> None:
        """For a page that has no microphone: what another hears next is this offer's value. "" ends that."""
        with self._lock:
            self._borrowers.ask(page, offer, self._clock())

    def feed(self, page: Connection, audio: bytes) -> None:
        if page.microphone:
            captioned = any(offer.takes == "sentence" for offer in self._room.view(page.device).offers)
            with self._lock:
                if self._room.reading_to_a_seat:
                    self._last_reading = self._clock()
                    self._borrowers.skip_own_voices(self._clock(), READING_ECHO_SECONDS)
                self._hear(self._streams.feed(_source(page), audio, self._clock()))
                self._overhear(self._streams.lulls())
                if captioned:
                    self._follow()

    def expect(self, wav: bytes) -> None:
        """A table has fetched this line, so the microphones are about to catch it."""
        if self._room.around.speech.listener:
            audio = decode_audio(wav)
            with self._lock:
                self._streams.expect(audio, self._clock())

    def request(self, page: Connection, name: str) -> None:
        self.conversation.answer(Request(name), page.device)

    def say_too_loud(self) -> None:
        """Once in a game, and only while slips would be called."""
        room = self._room
        with room.lock:
            refereeing = any(offer.voice.on_english for offer in room.view(REFEREE_DEVICE).offers)
            if refereeing and self._too_loud_in_game != room.party.games:
                self._too_loud_in_game = room.party.games
                room.publish([line("voice.too_loud")])

    def tick(self) -> None:
        room, now = self._room, self._clock()
        self._prefetcher.tick()
        with self._lock:
            self._streams.playing(room.speaking, now)
            self._hear(self._streams.poll(now))
            until = self.conversation.waits_until
            if until is not None and self._has_waited(until, now) and not self._queued:
                self._enqueue(self.conversation.stop_waiting)
            too_loud = self._streams.too_loud
            if self._open_devices() and self._prepared_for is not room.party and not self._queued:
                self._prepared_for = room.party
                self._enqueue(self._prepare)
        # A phone that reads to its player is the host's own voice too.
        if too_loud and now - self._last_reading > MEMORY_SECONDS:
            self.say_too_loud()

    def wait(self) -> None:
        """Until all that was said so far has been answered."""
        self._thread.submit(int).result()

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _has_waited(self, until: float, now: float) -> bool:
        microphones = self._streams
        quiet = microphones.heard_until(self._last_source, now) > until and not microphones.talking(now)
        return quiet or now > until + LONGEST_REST_SECONDS

    def _open_devices(self) -> set[str]:
        return {page.device for page in self._room.connections if page.microphone}

    def _hear(self, utterances: Iterable[Utterance]) -> None:
        for page, said in filter(None, map(self._said, utterances)):
            self._last_source = _source(page)
            if self._queued < LONGEST_QUEUE:
                self._enqueue(partial(self._answer, said, page))
            elif not self._overwhelmed:
                self._overwhelmed = True
                self._enqueue(partial(self._own_up, page))

    def _overhear(self, lulls: Iterable[Utterance]) -> None:
        """This may be wasted, so it is for an idle listener, unless the host may have to stop talking."""
        for _, said in filter(None, map(self._said, lulls)):
            if self._queued <= 1 if said.manner.over else self._is_idle():
                self._enqueue(partial(self._listen_early, said))

    def _follow(self) -> None:
        if self._following or not self._is_idle():
            return
        for _, said in filter(None, map(self._said, self._streams.growing())):
            if not (said.manner.maybe_own_voice or said.manner.excused):
                # Not counted in the queue, so that it never costs a lull its turn.
                with suppress(RuntimeError):
                    self._following = True
                    self._thread.submit(self._attempt, partial(self._caption, said))

    def _is_idle(self) -> bool:
        listener = self._room.around.speech.listener
        return listener is not None and not self._queued and (self._following or not listener.busy)

    def _said(self, utterance: Utterance) -> tuple[Connection, Said] | None:
        pages = {_source(page): page for page in self._room.connections}
        caught = [pages[source] for source in utterance.sources if source in pages]
        if not caught:
            return None
        started, ended = utterance.started, utterance.ended
        caught.sort(key=lambda page: not page.dictating_at(started))
        playing, signal = self._room.playback.during(started, ended) if utterance.over else ((), False)
        manner = Manner(
            started,
            ended,
            over=bool(utterance.over),
            maybe_own_voice=utterance.over == "unknown",
            during_signal=signal,
            excused=started < self._last_reading + READING_ECHO_SECONDS,
            noisy=utterance.noisy,
        )
        dictating, meant_for = caught[0].dictating_at(started), caught
        if not dictating and (loan := self._borrowers.of(caught, started)):
            dictating, meant_for = loan.offer, [loan.page, *caught]
        devices = tuple(dict.fromkeys(page.device for page in meant_for))
        return caught[0], Said(utterance.audio, devices, manner, playing, dictating)

    def _enqueue(self, job: Callable[[], None]) -> None:
        def run() -> None:
            self._attempt(job)
            with self._lock:
                self._queued -= 1

        # Audio may still arrive for a room that has just been closed.
        with suppress(RuntimeError):
            self._thread.submit(run)
            self._queued += 1

    def _notice(self, offer: Offer, value: str, view: PartyView) -> None:
        # Not counted in the queue: that needs our lock, which must never be taken under the room's.
        if offer.voice.disputes:
            with suppress(RuntimeError):
                self._thread.submit(self._attempt, partial(self.conversation.notice, offer, value, view))

    def _attempt(self, job: Callable[[], None]) -> None:
        try:
            job()
        except Exception:
            _log.exception("Room %s could not act on what it heard", self._room.code)

    def _prepare(self) -> None:
        with suppress(SpeechError):
            for device in self._open_devices():
                self.conversation.prepare(device)

    def _listen_early(self, said: Said) -> None:
        with suppress(SpeechError):
            self.conversation.overhear(said)

    def _caption(self, said: Said) -> None:
        try:
            with suppress(SpeechError):
                self.conversation.follow(said)
        finally:
            self._following = False

    def _answer(self, said: Said, page: Connection) -> None:
        try:
            self.conversation.hear(said)
        except SpeechError as error:
            _log.warning("%s", error)
            self._room.tell(line("voice.listener_failed"), page.device)
        self._prepared_for = None

    def _own_up(self, page: Connection) -> None:
        self._overwhelmed = False
        self._room.tell(line("voice.too_many"), page.device)


def _source(page: Connection) -> str:
    return str(id(page))
