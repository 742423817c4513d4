"""The speaker as a room's table, for as long as both the host and the devices are there."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from gibble.client import HostLostError, Link, Message, RefusedError
from gibble.games.moves import Line, line
from gibble.lines.catalogue import plain, render, spec_of
from gibble.speaker.cues import gain_of
from gibble.speaker.playing import LineQueue
from gibble.speaker.sound import Sound, SoundLostError
from gibble_speech.audio import RATE

CHUNK_SECONDS = 0.1
LONGEST_CHUNK_BYTES = 2 * RATE


def as_message(own: Line) -> Message:
    """One of the speaker's own lines, as the host would have sent it."""
    found = spec_of(own.key)
    text = [plain(render(own))]
    return {
        "text": text,
        "voice": found.voice,
        "rate": 1.0,
        "cue": found.cue,
        "pause": found.pause,
        "private": False,
    }


def is_unfinished(view: Message) -> bool:
    return bool(view["game"] and not view["record"])


class Visit:
    """Begins once `link` has entered a room. `on_stage` is told of the view at each new stage of play."""

    def __init__(
        self,
        link: Link,
        sound: Sound,
        show: Callable[[str], None],
        on_stage: Callable[[Message], None],
        *,
        returning: bool,
    ) -> None:
        self._link, self._sound, self._show, self._on_stage = link, sound, show, on_stage
        self._returning = returning
        self._lines = LineQueue(link, sound, show)
        self._view: Message = {}
        self._asked = self._listening = False

    async def run(self) -> None:
        """Ends only by raising."""
        tasks = [asyncio.create_task(job()) for job in (self._follow, self._listen, self._lines.run)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_EXCEPTION)
            await done.pop()
        except SoundLostError:
            # Or timers and bots would play on, unheard.
            with suppress(HostLostError, RefusedError):
                await self._take("pause")
            raise
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _follow(self) -> None:
        # What the host said on entering was for a table that cannot listen. The greeting replaces it.
        early = [self._link.events.get_nowait() for _ in range(self._link.events.qsize())]
        for event, payload in early:
            if event != "say":
                await self._handle(event, payload)
        while True:
            await self._handle(*await self._link.events.get())

    async def _handle(self, event: str, payload: Message) -> None:
        match event:
            case "view":
                await self._see(payload)
            case "say":
                # Another table in this home may have become its voice.
                is_voice = self._view["room"]["voice"]
                lines = [one for one in payload["lines"] if is_voice or one["private"]]
                self._lines.add(lines, self._view)
            case "hush":
                self._lines.hush()
            case "disconnect":
                raise self._link.lost()

    async def _see(self, view: Message) -> None:
        before, self._view = self._view, view
        self._lines.see(view)
        self._sound.gain = gain_of(view["settings"].get("volume", ""))
        if before and view["seat"] != before["seat"]:
            self._lines.hush()  # Someone's secrets were being read, and the others are coming back.
        if any(view[field] != before.get(field) for field in ("stage", "record")):
            self._on_stage(view)
        if view["role"] != "table":
            await self._ask_to_be_the_table(waited=bool(before and _offer(before, "unask")))
        elif before.get("role") != "table":
            await self._greet()
        elif view["room"]["listening"] and not self._listening:
            self._say(line("speaker.hearing"))
            await self._begin_to_listen()

    async def _ask_to_be_the_table(self, *, waited: bool) -> None:
        if not self._asked:
            self._asked = True
            self._say(line("speaker.asking"))
            await self._take("be_table")
        elif waited and not _offer(self._view, "unask"):
            self._say(refusal := line("speaker.refused"))
            await self._lines.idle.wait()
            raise RefusedError(plain(render(refusal)))

    async def _greet(self) -> None:
        view = self._view
        self._lines.hush()
        await self._link.tell("sound", {"on": True})
        self._say(line("speaker.back") if self._returning else line("speaker.hello"))
        if view["room"]["listening_help"]:
            self._show(view["room"]["listening_help"])
        if not view["room"]["listening"]:
            self._say(line("speaker.deaf"))
            await self._link.tell("command", {"name": "address"})
            return
        await self._begin_to_listen()
        if view["paused"]:
            self._say(line("speaker.paused"))
        elif view["game"]:
            await self._link.tell("command", {"name": "recap" if is_unfinished(view) else "repeat"})

    async def _begin_to_listen(self) -> None:
        await self._link.tell("microphone", {"on": True})
        self._listening = True

    async def _listen(self) -> None:
        while True:
            heard = await self._sound.hear()
            for start in range(0, len(heard) if self._listening else 0, LONGEST_CHUNK_BYTES):
                await self._link.tell("audio", heard[start : start + LONGEST_CHUNK_BYTES])
            await asyncio.sleep(CHUNK_SECONDS)

    def _say(self, own: Line) -> None:
        self._lines.add([as_message(own)])

    async def _take(self, kind: str) -> None:
        if offer := _offer(self._view, kind):
            await self._link.ask("move", {"offer": offer["id"]})


def _offer(view: Message, kind: str) -> Message | None:
    return next((offer for offer in view.get("offers", ()) if offer["kind"] == kind), None)
