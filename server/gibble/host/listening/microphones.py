"""A room's microphones: their audio becomes utterances, which one thread hears in order."""

import logging
import math
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from gibble.decks.library import Library
from gibble.games.moves import Offer, line
from gibble.games.party.state import FIRST_HOME, NEW_HOME, Party
from gibble.games.party.views import PartyView
from gibble.host.listening.borrowing import Borrowers
from gibble.host.listening.likeness import pattern
from gibble.host.listening.overhearing import Overhearing, sounding
from gibble.host.rooms.connection import Connection
from gibble.host.rooms.homes import Home, Homes
from gibble.host.rooms.playback import LINGER_SECONDS
from gibble.host.rooms.room import Room
from gibble.voice.breaths import Said
from gibble.voice.conversation import Conversation
from gibble.voice.dialogue import Manner
from gibble.voice.intents import Request
from gibble_speech.audio import decode_audio
from gibble_speech.errors import SpeechError
from gibble_speech.listening.capturing.microphones import MEMORY_SECONDS, Microphones, Utterance

# Past this many waiting utterances the verdicts would come too late to mean anything.
LONGEST_QUEUE = 8
TOO_LOUD_EVERY_SECONDS = 300
# How long the rest of an unfinished utterance may run on, or be held up by the network.
LONGEST_REST_SECONDS = 5

_log = logging.getLogger(__name__)


class RoomMicrophones:
    """Each home is reckoned by itself, since its microphones catch only its own voices and loudspeaker."""

    def __init__(self, room: Room, library: Library) -> None:
        around = room.around
        self._room, self._clock = room, around.clock
        self.conversation = Conversation(room, around.speech, around.clock, partial(_meanings, room, library))
        self._streams: defaultdict[int, Microphones] = defaultdict(Microphones)
        self._overhearing = Overhearing()
        self._borrowers = Borrowers(room)
        self._lock = threading.RLock()
        self._thread = ThreadPoolExecutor(1, f"microphones-{room.code}")
        # The home of each job that waits.
        self._queued: list[int] = []
        self._overwhelmed = self._following = False
        self._last_source: dict[int, str] = {}
        self._prepared_for: Party | None = None
        self._said_too_loud: dict[int, float] = {}
        room.on_move = self._notice

    @property
    def busy(self) -> set[int]:
        """The homes in which someone is talking, or has talked and not yet been answered."""
        with self._lock:
            talking = (home for home, streams in self._streams.items() if streams.talking(self._clock()))
            return {*talking, *self._queued, *self.conversation.waiting} - {NEW_HOME}

    def switch(self, page: Connection, *, on: bool, dictating: str = "") -> None:
        if not on:
            with self._lock:
                for home, streams in self._streams.items():
                    self._hear(home, streams.close(_source(page), self._clock()))
        if page.dictating:
            page.dictated = page.dictating, self._clock()
        page.wants_microphone, page.dictating = on, dictating if on else ""
        self._open_as_wanted(page)

    def _open_as_wanted(self, page: Connection) -> None:
        room = self._room
        with room.lock:
            on = page.wants_microphone and room.around.speech.listener is not None
            if page.microphone != on:
                page.microphone, self._prepared_for = on, None
                # A table that has just begun to listen has not yet been told what it can say.
                if on and room.view(page.device).phase == "lobby":
                    room.narrator.ask_again(page.device)
                room.publish()

    def borrow(self, page: Connection, offer: str) -> None:
        """For a page that has no microphone: what another hears next is this offer's value. "" ends that."""
        with self._lock:
            self._borrowers.ask(page, offer, self._clock())

    def feed(self, page: Connection, audio: bytes) -> None:
        if page.microphone:
            captioned = any(offer.takes == "sentence" for offer in self._room.view(page.device).offers)
            home = self._room.homes.of(page.device).number
            with self._lock:
                streams = self._streams[home]
                self._borrowers.skip_own_voices(self._clock(), LINGER_SECONDS)
                self._hear(home, streams.feed(_source(page), audio, self._clock()))
                self._overhear(home, streams.lulls())
                if captioned:
                    self._follow(home)

    def expect(self, wav: bytes, device: str) -> None:
        """A device has fetched this line, so the microphones are about to catch it."""
        if not self._room.around.speech.listener:
            return
        homes, audio = self._room.homes, decode_audio(wav)
        home, is_loudspeaker = homes.of(device), homes.party.is_loudspeaker(device)
        overheard = pattern(audio) if len(homes.playing) > 1 or not is_loudspeaker else None
        with self._lock:
            if is_loudspeaker:
                self._streams[home.number].expect(audio, self._clock())
            for page in home.pages:
                if overheard is not None and page.device == device:
                    self._overhearing.expect(page, overheard)

    def request(self, page: Connection, name: str) -> None:
        self.conversation.answer(Request(name), page.device)

    def tick(self) -> None:
        room, now, homes = self._room, self._clock(), self._room.homes
        for page in room.connections if room.around.speech.listener else ():
            if page.wants_microphone and not page.microphone:
                self._open_as_wanted(page)
        with self._lock:
            for gone in self._streams.keys() - {home.number for home in homes.every}:
                del self._streams[gone]
            for home in homes.every:
                self._streams[home.number].playing(home.is_speaking(now), now)
                self._hear(home.number, self._streams[home.number].poll(now))
            for number, until in self.conversation.waiting.items():
                if self._has_waited(number, until, now) and number not in self._queued:
                    self._enqueue(number, partial(self.conversation.stop_waiting, number))
            too_loud = [home for home in homes.playing if self._streams[home.number].too_loud]
            if self._open_devices() and self._prepared_for is not room.party and not self._queued:
                self._prepared_for = room.party
                self._enqueue(FIRST_HOME, self._prepare)
        for home in too_loud:
            self._say_too_loud(home, now)

    def _say_too_loud(self, home: Home, now: float) -> None:
        # A phone that reads to its player is the host's own voice too.
        reading = any(now - page.playing_until < MEMORY_SECONDS for page in home.others)
        if not reading and now - self._said_too_loud.get(home.number, -math.inf) >= TOO_LOUD_EVERY_SECONDS:
            self._said_too_loud[home.number] = now
            self._room.tell_home(line("voice.too_loud"), home.number)

    def wait(self) -> None:
        """Until all that was said so far has been answered."""
        self._thread.submit(int).result()

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _has_waited(self, home: int, until: float, now: float) -> bool:
        streams = self._streams[home]
        quiet = streams.heard_until(self._last_source.get(home, ""), now) > until and not streams.talking(now)
        return quiet or now > until + LONGEST_REST_SECONDS

    def _open_devices(self) -> set[str]:
        return {page.device for page in self._room.connections if page.microphone}

    def _hear(self, home: int, utterances: Iterable[Utterance]) -> None:
        for page, said in self._first_hand(home, utterances, finished=True):
            self._last_source[home] = _source(page)
            if len(self._queued) < LONGEST_QUEUE:
                self._enqueue(home, partial(self._answer, said, page))
            elif not self._overwhelmed:
                self._overwhelmed = True
                self._enqueue(home, partial(self._own_up, page))

    def _overhear(self, home: int, lulls: Iterable[Utterance]) -> None:
        """This may be wasted, so it is for an idle listener, unless the host may have to stop talking."""
        for _, said in self._first_hand(home, lulls, finished=False):
            if len(self._queued) <= 1 if said.manner.over else self._is_idle():
                self._enqueue(home, partial(self._listen_early, said))

    def _follow(self, home: int) -> None:
        if self._following or not self._is_idle():
            return
        for _, said in self._first_hand(home, self._streams[home].growing(), finished=False):
            # A fragment is too short to tell from what is sounding elsewhere.
            if not (said.manner.maybe_own_voice or said.manner.excused or said.overheard):
                # Not counted in the queue, so that it never costs a lull its turn.
                with suppress(RuntimeError):
                    self._following = True
                    self._thread.submit(self._attempt, partial(self._caption, said))

    def _is_idle(self) -> bool:
        listener = self._room.around.speech.listener
        return listener is not None and not self._queued and (self._following or not listener.busy)

    def _first_hand(
        self, home: int, utterances: Iterable[Utterance], *, finished: bool
    ) -> Iterator[tuple[Connection, Said]]:
        """What someone in this home said, and the page that caught it best."""
        for utterance in utterances:
            homes = self._room.homes
            pages = {_source(page): page for page in homes.pages}
            caught = [pages[source] for source in utterance.sources if source in pages]
            if caught and not self._overhearing.is_second_hand(utterance, home, homes, finished=finished):
                caught.sort(key=lambda page: not page.dictating_at(utterance.started))
                yield caught[0], self._said(utterance, caught, home, homes)

    def _said(self, utterance: Utterance, caught: list[Connection], home: int, homes: Homes) -> Said:
        started, ended = utterance.started, utterance.ended
        own = [page.playback.during(started, ended) for page in homes[home].loudspeakers if utterance.over]
        elsewhere = dict(sounding(utterance, home, homes))
        manner = Manner(
            started,
            ended,
            over=bool(utterance.over),
            maybe_own_voice=utterance.over == "unknown",
            during_signal=any(signal for _, signal in own),
            # A browser half removes its own sound, and what is left is like nothing.
            excused=caught[0] in elsewhere,
            noisy=utterance.noisy,
        )
        dictating, meant_for = caught[0].dictating_at(started), caught
        if not dictating and (loan := self._borrowers.of(caught, started)):
            dictating, meant_for = loan.offer, [loan.page, *caught]
        devices = tuple(dict.fromkeys(page.device for page in meant_for))
        playing = tuple(text for texts, _ in own for text in texts)
        overheard = tuple(text for texts in elsewhere.values() for text in texts)
        return Said(utterance.audio, devices, manner, playing, dictating, home=home, overheard=overheard)

    def _enqueue(self, home: int, job: Callable[[], None]) -> None:
        def run() -> None:
            self._attempt(job)
            with self._lock:
                self._queued.remove(home)

        # Audio may still arrive for a room that has just been closed.
        with suppress(RuntimeError):
            self._thread.submit(run)
            self._queued.append(home)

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


def _meanings(room: Room, library: Library) -> tuple[str, ...]:
    """Other rooms' decks would only make this one's answers harder to hear."""
    party = room.party
    return library.meanings(party.settings.get(f"{party.playing.game}_deck", "") if party.playing else "")


def _source(page: Connection) -> str:
    return str(id(page))
