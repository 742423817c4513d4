"""The Socket.IO events of docs/protocol.md."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from engineio.payload import Payload
from flask import Flask, request
from flask_socketio import SocketIO
from pydantic import ValidationError

from gibble.games.moves import Line, Refusal, line
from gibble.games.party.rules import Action
from gibble.host import wire
from gibble.host.guests import is_host_machine
from gibble.host.host import Host, OpenRoom, device_of, new_token
from gibble.host.room import Connection

# Polling sends whatever audio has queued in one request, and the default drops it all past 0.8 s.
Payload.max_decode_packets = 512
SHORTEST_TOKEN = 22

Checked = TypeVar("Checked", bound=wire.Message)
Reply = dict[str, Any]


def _sid() -> str:
    return str(request.sid)  # type: ignore[attr-defined]


def _refused(reason: Line) -> Reply:
    return {"ok": False, "error": wire.as_json(reason)}


class Sockets:
    def __init__(self, app: Flask, host: Host) -> None:
        # Handlers run in their connection's own thread, which keeps its audio in order.
        self.io = SocketIO(app, async_mode="threading", async_handlers=False)
        self._host = host
        self._pages: dict[str, tuple[OpenRoom, Connection]] = {}
        self._emitting = threading.Lock()
        self._on("enter", wire.Enter, self._enter)
        self._on("move", wire.TakeOffer, self._move)
        self._on("microphone", wire.Switch, self._microphone)
        self._on("playing", wire.Switch, self._playing)
        self._on("command", wire.Command, self._command)
        self.io.on_event("audio", self._audio)
        self.io.on_event("disconnect", self._leave)

    def _on(self, event: str, shape: type[Checked], handle: Callable[[Checked], Reply | None]) -> None:
        def checked(payload: object = None, *_: object) -> Reply:
            try:
                message = shape.model_validate(payload)
            except ValidationError:
                return _refused(line("host.bad_message"))
            try:
                return {"ok": True} | (handle(message) or {})
            except Refusal as refusal:
                return _refused(refusal.reason)

        self.io.on_event(event, checked)

    def _page(self) -> tuple[OpenRoom, Connection]:
        if page := self._pages.get(_sid()):
            return page
        raise Refusal("host.enter_first")

    def _enter(self, message: wire.Enter) -> Reply:
        token = message.token if message.token and len(message.token) >= SHORTEST_TOKEN else new_token()
        device, sid = device_of(token), _sid()
        opens = message.table and not message.room
        opened = self._host.open_room(device) if opens else self._host.find_room(message.room or "")

        def send(event: str, payload: object) -> None:
            with self._emitting:
                self.io.emit(event, payload, to=sid)

        self._leave()
        connection = Connection(device, send)
        self._pages[sid] = (opened, connection)
        opened.room.connect(connection, trusted_table=message.table and is_host_machine())
        return {"room": opened.room.code, "token": token}

    def _leave(self, *_: object) -> None:
        if page := self._pages.pop(_sid(), None):
            opened, connection = page
            opened.ears.switch(connection, on=False)
            opened.room.disconnect(connection)

    def _move(self, message: wire.TakeOffer) -> Reply | None:
        opened, connection = self._page()
        with opened.room.lock:
            try:
                opened.room.submit(
                    Action(connection.device, message.offer, message.value, message.sounds or "")
                )
            except Refusal as refusal:
                private = opened.room.view(connection.device).seat is not None
                return _refused(refusal.reason if private else refusal.public)
        return None

    def _microphone(self, message: wire.Switch) -> None:
        opened, connection = self._page()
        opened.ears.switch(connection, on=message.on, dictating=message.offer or "")

    def _audio(self, chunk: object = None, *_: object) -> None:
        if isinstance(chunk, bytes) and (page := self._pages.get(_sid())):
            page[0].ears.feed(page[1], chunk)

    def _playing(self, message: wire.Switch) -> None:
        opened, connection = self._page()
        opened.room.set_playing(connection, message.on)
        opened.ears.tick()

    def _command(self, message: wire.Command) -> None:
        opened, connection = self._page()
        opened.ears.request(connection, message.name)
