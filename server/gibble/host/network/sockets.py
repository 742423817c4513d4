"""The Socket.IO events of docs/protocol.md."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from types import SimpleNamespace
from typing import Any

import engineio.json
import gevent
import simple_websocket
from engineio.payload import Payload
from flask import Flask, request
from flask_socketio import SocketIO
from gevent.lock import Semaphore
from werkzeug.routing import Rule

from gibble.games.moves import Line, Refusal, line
from gibble.games.party.rules import Action
from gibble.games.party.state import NEW_HOME
from gibble.host import limits
from gibble.host.host import Host, OpenRoom
from gibble.host.limits import Allowance, Rate
from gibble.host.network import messages
from gibble.host.network.admission import Admitter, device_of
from gibble.host.network.event_loop import EventLoop
from gibble.host.network.inboxes import queue_messages
from gibble.host.network.visitors import browser, guest_address
from gibble.host.rooms.connection import Connection
from gibble_speech.errors import SpeechError

# Engine.IO has an option for neither of these. Polling sends whatever audio has queued in one request, which
# by default is all dropped past 16 packets. A WebSocket's message is measured only once it is all in memory.
Payload.max_decode_packets = 4096
simple_websocket.Server = partial(simple_websocket.Server, max_message_size=limits.LARGEST_PACKET_BYTES)  # type: ignore[misc, assignment]
# A phone that vanishes without a word is noticed within the sum of these.
PING_SECONDS, PONG_SECONDS = 10, 20
AUDIO_COMPLAINTS = Rate(1, 1 / 10)
# Tiny chunks cost as much to handle as this much sound.
SHORTEST_CHUNK_SECONDS = 0.02
LONGEST_CHUNK_BYTES = limits.LONGEST_CHUNK_SECONDS * limits.AUDIO_BYTES_A_SECOND
# Past this much audio that is waiting for a busy host, the page's next messages wait too.
LONGEST_BACKLOG_BYTES = 30 * limits.AUDIO_BYTES_A_SECOND

Acknowledgement = dict[str, Any]

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Visit:
    """One socket, from connecting to disconnecting."""

    sid: str
    # None for whoever holds the key.
    guest: str | None
    browser: str
    page: tuple[OpenRoom, Connection] | None = None
    # The host may hang up in the middle of an event. Taken on the loop only.
    turn: Semaphore = field(default_factory=Semaphore)
    # The audio that the room has not had yet, and the greenlet that is handing it over.
    backlog: bytearray = field(default_factory=bytearray)
    feeding: gevent.Greenlet | None = None

    def catch_up(self) -> None:
        if self.feeding is not None:
            self.feeding.join()

    @property
    def account(self) -> str | None:
        """Whom its messages are counted against."""
        return None if self.guest is None else self.sid

    def entered(self) -> tuple[OpenRoom, Connection]:
        if not self.page:
            raise Refusal("host.enter_first")
        return self.page

    def leave(self) -> None:
        if self.page:
            (opened, connection), self.page = self.page, None
            try:
                opened.microphones.switch(connection, on=False)
            finally:
                opened.room.disconnect(connection)


def _sid() -> str:
    return str(request.sid)  # type: ignore[attr-defined]


def _refused(reason: Line) -> Acknowledgement:
    return {"ok": False, "error": reason}


def _acknowledging(event: str, handle: Callable[[], Acknowledgement | None]) -> Acknowledgement:
    try:
        return {"ok": True} | (handle() or {})
    except Refusal as refusal:
        return _refused(refusal.public)
    except Exception:
        _log.exception("A page's %s message could not be handled", event)
        return _refused(line("host.failed"))


class Sockets:
    def __init__(self, app: Flask, host: Host, loop: EventLoop) -> None:
        self._loop = loop
        self._io = SocketIO(
            app,
            async_mode="gevent",
            # A connection's next message waits for the last, which keeps its audio in order.
            async_handlers=False,
            manage_session=False,
            # `origins.py` has checked them, and knows the public one.
            cors_allowed_origins=[],
            json=SimpleNamespace(dumps=messages.encode, loads=engineio.json.loads),
            max_http_buffer_size=limits.LARGEST_PACKET_BYTES,
            ping_interval=PING_SECONDS,
            ping_timeout=PONG_SECONDS,
        )
        queue_messages(self._io.server.eio)

        # Flask routes every event as if it were a request. Finding no route leaves a traceback that only
        # the garbage collector frees, and its pauses would hold up every room.
        for websocket in (False, True):
            app.url_map.add(Rule("/socket.io/", endpoint="socket", websocket=websocket))

        self._admitter, clock = Admitter(host), host.around.clock
        self._visits: dict[str, _Visit] = {}
        self._messages = Allowance(limits.MESSAGES, clock)
        self._audio_seconds = Allowance(limits.AUDIO_SECONDS, clock)
        self._complaints = Allowance(AUDIO_COMPLAINTS, clock)
        self._io.on_event("connect", self._connect)
        self._io.on_event("disconnect", self._disconnect)
        self._on("enter", self._enter)
        self._on("move", self._move)
        self._on("microphone", self._microphone)
        self._io.on_event("audio", self._audio)
        self._on("sound", self._sound)
        self._on("playing", self._playing)
        self._on("example", self._example)
        self._on("unhurried", self._unhurried)
        self._on("writing", self._writing)
        self._on("command", self._command)
        self._on("ask", self._ask)

    def _connect(self, *_: object) -> None:
        self._visits[_sid()] = _Visit(_sid(), guest_address(), browser())

    def _disconnect(self, *_: object) -> None:
        def leave(visit: _Visit) -> None:
            with visit.turn:
                visit.catch_up()
                self._loop.work(visit.leave)

        # Hanging up is one of the loop's calls, and those that follow it must not wait.
        if visit := self._visits.pop(_sid(), None):
            gevent.spawn(leave, visit)

    def _on(self, event: str, handle: Callable[[_Visit, object], Acknowledgement | None]) -> None:
        def answer(payload: object = None, *_: object) -> Acknowledgement:
            visit = self._visits.get(_sid())
            if not visit:
                return _refused(line("host.enter_first"))
            with visit.turn:
                visit.catch_up()
                if visit.sid not in self._visits:
                    return _refused(line("host.enter_first"))
                reply = self._loop.work(partial(_acknowledging, event, partial(handle, visit, payload)))
            if reply == _refused(line("host.too_fast")):
                # So a script that tries again at once gets through, and does not spin.
                gevent.sleep(1 / limits.MESSAGES.each_second)
            return reply

        self._io.on_event(event, answer)

    def _count(self, visit: _Visit) -> None:
        if not self._messages.spend(visit.account):
            raise Refusal("host.too_fast")

    def _enter(self, visit: _Visit, payload: object) -> Acknowledgement:
        self._count(visit)
        message = messages.Enter.read(payload)
        if visit.guest is not None and not visit.page:
            pages = sum(other.guest == visit.guest for other in list(self._visits.values()) if other.page)
            if pages >= limits.MOST_PAGES_FROM_AN_ADDRESS:
                raise Refusal("host.too_many_pages", count=limits.MOST_PAGES_FROM_AN_ADDRESS)
        admission = self._admitter.admit(message, visit.guest)
        visit.leave()
        connection = Connection(
            device_of(admission.token),
            lambda event, sent: self._loop.soon(partial(self._io.emit, event, sent, to=visit.sid)),
            has_key=visit.guest is None,
            browser=visit.browser,
            invited_to=NEW_HOME if message.home == "new" else message.home,
            hang_up=partial(self._loop.soon, partial(self._io.server.disconnect, visit.sid)),
        )
        admission.opened.room.connect(connection, trusted_table=message.table and connection.has_key)
        visit.page = (admission.opened, connection)
        return {"room": admission.opened.room.shown_code, "token": admission.token}

    def _move(self, visit: _Visit, payload: object) -> Acknowledgement | None:
        self._count(visit)
        message, (opened, connection) = messages.TakeOffer.read(payload), visit.entered()
        with opened.room.lock:
            try:
                opened.room.submit(
                    Action(connection.device, message.offer, message.value, message.sounds or "")
                )
            except Refusal as refusal:
                if refusal.reason != refusal.public and opened.room.view(connection.device).seat is not None:
                    return _refused(refusal.reason) | {"secret": True}
                raise
        return None

    def _switch(self, visit: _Visit, payload: object) -> messages.Switch:
        message = messages.Switch.read(payload)
        # Turning something off is never refused.
        if message.on:
            self._count(visit)
        return message

    def _microphone(self, visit: _Visit, payload: object) -> None:
        message, (opened, connection) = self._switch(visit, payload), visit.entered()
        if message.borrow:
            opened.microphones.borrow(connection, (message.offer or "") if message.on else "")
        else:
            opened.microphones.switch(connection, on=message.on, dictating=message.offer or "")

    def _playing(self, visit: _Visit, payload: object) -> None:
        message, (opened, connection) = self._switch(visit, payload), visit.entered()
        opened.room.set_playing(connection, message.on, message.text)
        opened.microphones.tick()

    def _sound(self, visit: _Visit, payload: object) -> None:
        self._count(visit)
        message, (opened, connection) = messages.Switch.read(payload), visit.entered()
        opened.room.set_voice(connection, message.on)

    def _example(self, visit: _Visit, payload: object) -> None:
        self._count(visit)
        message, (opened, connection) = messages.Switch.read(payload), visit.entered()
        opened.room.set_example(connection, message.on)

    def _unhurried(self, visit: _Visit, payload: object) -> None:
        self._count(visit)
        message, (_, connection) = messages.Switch.read(payload), visit.entered()
        connection.unhurried = message.on

    def _writing(self, visit: _Visit, payload: object) -> None:
        message, (opened, connection) = self._switch(visit, payload), visit.entered()
        opened.room.set_writing(connection, message.on)

    def _audio(self, chunk: object = None, *_: object) -> Acknowledgement:
        """What piles up while the host is busy is handed over in larger pieces, so the host catches up."""
        visit = self._visits.get(_sid())
        if not visit or not visit.page:
            return _refused(line("host.enter_first"))
        if not isinstance(chunk, bytes):
            return _refused(line("host.bad_message"))
        opened, connection = visit.page
        seconds = len(chunk) / limits.AUDIO_BYTES_A_SECOND
        if seconds > limits.LONGEST_CHUNK_SECONDS:
            reason = line("host.long_audio", count=limits.LONGEST_CHUNK_SECONDS)
        elif not self._audio_seconds.spend(visit.account, max(seconds, SHORTEST_CHUNK_SECONDS)):
            reason = line("host.fast_audio")
        else:
            visit.backlog += chunk
            if visit.feeding is None:
                visit.feeding = gevent.spawn(self._feed, visit, partial(opened.microphones.feed, connection))
            if len(visit.backlog) > LONGEST_BACKLOG_BYTES:
                visit.catch_up()
            return {"ok": True}
        # Pages ask for no reply to their audio.
        if self._complaints.spend(visit.sid):
            self._loop.work(partial(opened.room.tell, reason, connection.device))
        return _refused(reason)

    def _feed(self, visit: _Visit, feed: Callable[[bytes], None]) -> None:
        while audio := bytes(visit.backlog[:LONGEST_CHUNK_BYTES]):
            del visit.backlog[:LONGEST_CHUNK_BYTES]
            self._loop.work(partial(_acknowledging, "audio", partial(feed, audio)))
        visit.feeding = None

    def _command(self, visit: _Visit, payload: object) -> None:
        self._count(visit)
        message, (opened, connection) = messages.Command.read(payload), visit.entered()
        opened.microphones.request(connection, message.name)

    def _ask(self, visit: _Visit, payload: object) -> None:
        self._count(visit)
        message, (opened, connection) = messages.Question.read(payload), visit.entered()
        try:
            opened.microphones.conversation.ask(message.text, connection.device)
        except SpeechError as error:
            raise Refusal("voice.question_failed") from error
