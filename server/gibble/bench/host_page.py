"""A page's side of the socket, for code that would rather wait than await."""

import asyncio
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Coroutine, Mapping
from contextlib import AsyncExitStack
from functools import cache
from typing import Any, TypeVar

from gibble.client import Link, Message

PATIENCE_SECONDS = 30
EVENTS_KEPT = 50

Json = Message
Result = TypeVar("Result")


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _wait_for(job: Coroutine[Any, Any, Result]) -> Result:
    return asyncio.run_coroutine_threadsafe(job, _loop()).result()


class Page:
    """Reaches a host on loopback. `name` is what the host is called in the page's address."""

    def __init__(
        self, port: int, name: str = "127.0.0.1", headers: Mapping[str, str] = {}, key: str = ""
    ) -> None:
        self.room = self.token = ""
        self.open = True
        # By event: when each arrived, and what it held.
        self.received: defaultdict[str, deque[tuple[float, Any]]] = defaultdict(
            lambda: deque(maxlen=EVENTS_KEPT)
        )
        self._changed, self._held = threading.Condition(), AsyncExitStack()
        link = Link.to(f"http://127.0.0.1:{port}", key, {"Host": f"{name}:{port}", **headers})
        self.link = _wait_for(self._held.enter_async_context(link))
        self._following = asyncio.run_coroutine_threadsafe(self._follow(), _loop())

    @property
    def view(self) -> Json:
        view: Json = self.received["view"][-1][1]
        return view

    def emit(self, event: str, payload: object) -> None:
        _wait_for(self.link.tell(event, payload))

    def call(self, event: str, payload: object) -> Json:
        return _wait_for(self.link.call(event, payload, PATIENCE_SECONDS))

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
        _wait_for(self._held.aclose())

    async def _follow(self) -> None:
        while self.open:
            event, payload = await self.link.events.get()
            with self._changed:
                if event == "disconnect":
                    self.open = False
                else:
                    self.received[event].append((time.perf_counter(), payload))
                self._changed.notify_all()
