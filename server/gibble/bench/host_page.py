"""A page's side of the socket. It parses only what is asked for, so that hundreds cost the bench little."""

import itertools
import json
import socket
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from wsproto import ConnectionType, WSConnection, events
from wsproto.extensions import PerMessageDeflate
from wsproto.utilities import ProtocolError

PATIENCE_SECONDS = 30
EVENTS_KEPT = 50

Json = dict[str, Any]


class Page:
    """Speaks Socket.IO over a WebSocket, compressed as a browser's is. `name` is the host's in its URL."""

    def __init__(
        self, port: int, name: str = "127.0.0.1", headers: Sequence[tuple[bytes, bytes]] = (), key: str = ""
    ) -> None:
        headers = [*headers, *([(b"Authorization", f"Bearer {key}".encode())] if key else [])]
        self.room = self.token = ""
        self.open, self.answers_pings = True, True
        # By event: when each arrived, and its JSON.
        self.received: defaultdict[str, deque[tuple[float, str]]] = defaultdict(
            lambda: deque(maxlen=EVENTS_KEPT)
        )
        self._socket = socket.create_connection(("127.0.0.1", port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._frames = WSConnection(ConnectionType.CLIENT)
        self._changed, self._sending = threading.Condition(), threading.RLock()
        self._replies: dict[int, Json] = {}
        self._numbers, self._greeted = itertools.count(), False
        self._parsed: tuple[str, Json] = ("", {})
        target = "/socket.io/?EIO=4&transport=websocket"
        self._send(events.Request(f"{name}:{port}", target, [PerMessageDeflate()], list(headers)))
        threading.Thread(target=self._listen, daemon=True).start()
        self.until(lambda: self._greeted)

    @property
    def view(self) -> Json:
        _, text = self.received["view"][-1]
        if text is not self._parsed[0]:
            self._parsed = (text, json.loads(text)[1])
        return self._parsed[1]

    def emit(self, event: str, payload: object, number: int | str = "") -> None:
        with self._sending:
            if isinstance(payload, bytes):
                self._send(events.TextMessage(f'451-{number}["{event}",{{"_placeholder":true,"num":0}}]'))
                self._send(events.BytesMessage(payload))
            else:
                self._send(events.TextMessage(f"42{number}{json.dumps([event, payload])}"))

    def call(self, event: str, payload: object) -> Json:
        number = next(self._numbers)
        self.emit(event, payload, number)
        self.until(lambda: number in self._replies)
        return self._replies.pop(number)

    def enter(
        self, room: str = "", token: str = "", *, table: bool = False, home: int | str | None = None
    ) -> Json:
        reply = self.call("enter", {"room": room, "token": token, "table": table, "home": home})
        self.room, self.token = reply.get("room", ""), reply.get("token", "")
        return reply

    def catch_up(self) -> None:
        """Returns once all that the host has sent so far is here, since its refusal queues behind that."""
        self.call("playing", None)

    def offer(self, kind: str, about: str = "") -> Json | None:
        offers = (offer for offer in self.view["offers"] if offer["kind"] == kind)
        return next((offer for offer in offers if about in ("", offer["about"])), None)

    def take(self, kind: str, value: str = "", about: str = "") -> Json:
        self.catch_up()
        offer = self.offer(kind, about)
        if not offer:
            raise LookupError(f"No {kind} is on offer in {self.view['phase']}.")
        return self.call("move", {"offer": offer["id"], "value": value})

    def until(self, condition: Callable[[], object]) -> None:
        with self._changed:
            if not self._changed.wait_for(lambda: condition() or not self.open, PATIENCE_SECONDS):
                raise TimeoutError("The host did not send what a page was waiting for.")
            if not condition():
                raise ConnectionError("The host hung up.")

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def _send(self, event: events.Event) -> None:
        with self._sending:
            try:
                self._socket.sendall(self._frames.send(event))
            except ProtocolError as error:
                raise ConnectionError("The host hung up.") from error

    def _listen(self) -> None:
        text = ""
        with suppress(OSError, ProtocolError):
            while data := self._socket.recv(1 << 16):
                self._frames.receive_data(data)
                for event in self._frames.events():
                    if isinstance(event, events.RejectConnection | events.CloseConnection):
                        raise ConnectionError
                    if isinstance(event, events.TextMessage):
                        text += event.data
                        if event.message_finished:
                            self._receive(text)
                            text = ""
        with self._changed:
            self.open = False
            self._changed.notify_all()
        self.close()

    def _receive(self, packet: str) -> None:
        arrived = time.perf_counter()
        if packet.startswith("0"):
            self._send(events.TextMessage("40"))
        elif packet == "2" and self.answers_pings:
            self._send(events.TextMessage("3"))
        elif packet in ("1", "41"):
            raise ConnectionError
        with self._changed:
            if packet.startswith("40"):
                self._greeted = True
            elif packet.startswith("42"):
                self.received[packet[4 : packet.index('"', 4)]].append((arrived, packet[2:]))
            elif packet.startswith("43"):
                start = packet.index("[")
                self._replies[int(packet[2:start])] = json.loads(packet[start:])[0]
            self._changed.notify_all()
