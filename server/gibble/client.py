"""One connection to a host, as docs/protocol.md describes it, for the speaker, the bench and the tests."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from typing import Any

import aiohttp
import socketio

from gibble_speech.audio import decode_audio
from gibble_speech.errors import SpeechError

REPLY_SECONDS = 10
# The window that browsers compress with.
DEFLATE_BITS = 15
# Piper on a Raspberry Pi takes a while over a long line.
SPEECH_SECONDS = 30

Message = dict[str, Any]


class HostLostError(ConnectionError):
    """The host cannot be reached."""


class RefusedError(OSError):
    """The host said no, and why."""


def words_of(text: list[Any]) -> str:
    return "".join(part if isinstance(part, str) else part["spelling"] for part in text)


class Link:
    """On asyncio, since Socket.IO's threaded client may hand over a `hush` after the lines that follow it."""

    def __init__(self, url: str, http: aiohttp.ClientSession) -> None:
        self.url, self.token, self._http = url, "", http
        self.events: asyncio.Queue[tuple[str, Any]] = asyncio.Queue()
        self.socket = socketio.AsyncClient(
            reconnection=False,
            handle_sigint=False,
            http_session=http,
            websocket_extra_options={"compress": DEFLATE_BITS},
        )
        self._ended: asyncio.Future[None] = asyncio.Future()
        self.socket.on("*", lambda event, payload=None: self.events.put_nowait((event, payload)))
        self.socket.on("disconnect", self._end)

    def _end(self, *_: object) -> None:
        if not self._ended.done():
            self._ended.set_result(None)
            self.events.put_nowait(("disconnect", None))

    @classmethod
    @asynccontextmanager
    async def to(cls, url: str, key: str, headers: Mapping[str, str] = {}) -> AsyncIterator["Link"]:
        """Without the host's key, it is a guest."""
        headers = {**headers, **({"Authorization": f"Bearer {key}"} if key else {})}
        timeout = aiohttp.ClientTimeout(sock_connect=REPLY_SECONDS)
        async with aiohttp.ClientSession(headers=headers, timeout=timeout) as http:
            link = cls(url, http)
            try:
                async with asyncio.timeout(2 * REPLY_SECONDS):
                    await link.socket.connect(url, transports=["websocket"], wait_timeout=REPLY_SECONDS)
            except (socketio.exceptions.SocketIOError, aiohttp.ClientError, TimeoutError) as error:
                raise link.lost() from error
            try:
                yield link
            finally:
                await link.socket.disconnect()

    def lost(self) -> HostLostError:
        return HostLostError(
            f"No gibble answers at {self.url}: check the address, the Wi-Fi and its firewall."
        )

    async def enter(self, room: str | None, token: str | None, home: int | str | None = None) -> str:
        """Gives the room's code. With none, it is a new room."""
        reply = await self.ask("enter", {"room": room, "token": token, "table": True, "home": home})
        self.token = reply["token"]
        return str(reply["room"])

    async def call(self, event: str, payload: object, seconds: float = REPLY_SECONDS) -> Message:
        """The host's reply, be it a yes or a no."""
        reply: asyncio.Future[Any] = asyncio.Future()
        await self.tell(event, payload, reply.set_result)
        await asyncio.wait((reply, self._ended), timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        if not reply.done():
            raise self.lost()
        return dict(reply.result())

    async def ask(self, event: str, payload: Message) -> Message:
        reply = await self.call(event, payload)
        if not reply["ok"]:
            raise RefusedError(words_of(reply["error"]))
        return reply

    async def tell(
        self, event: str, payload: object, on_reply: Callable[[Message], None] | None = None
    ) -> None:
        try:
            await self.socket.emit(event, (payload,), callback=on_reply)
        except socketio.exceptions.SocketIOError as error:
            raise self.lost() from error

    async def speech(self, line: Message, piece: int | None = None) -> tuple[bytes, bool]:
        """The line in the host's voice, or one piece of it, and whether more follows.

        Fetching it also tells the host what its microphones will catch.
        """
        rate = min(2.0, max(0.5, line["rate"]))
        asked = {
            "token": self.token,
            "text": line["text"],
            "voice": line["voice"],
            "rate": rate,
            "piece": piece,
        }
        try:
            async with (
                asyncio.timeout(SPEECH_SECONDS),
                self._http.post(f"{self.url}/api/speech", json=asked) as response,
            ):
                if not response.ok:
                    raise SpeechError((await response.json())["error"])
                return decode_audio(await response.read()), "Gibble-More" in response.headers
        except (aiohttp.ClientError, TimeoutError) as error:
            raise SpeechError("The host did not send a line's sound.") from error
