"""Plays the host's lines one after another, and tells it which one is sounding."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from gibble.client import Link, Message, words_of
from gibble.speaker.cues import cue_sound
from gibble.speaker.sound import Sound
from gibble_speech.errors import SpeechError

# When play outruns the voice, as it can with phones, the voice skips to the latest news.
MOST_LETTERS_WAITING = 160
# By a line's `until`, the fields of the view that must not change before it is said.
RESTS_ON = {"said": (), "stage": ("stage",), "prompt": ("stage", "prompt")}


@dataclass(eq=False)
class _Item:
    line: Message
    # The lines that arrived together.
    batch: list[Message]
    # The view that it was said of. None for the speaker's own lines.
    view: Message | None
    opening: asyncio.Task[tuple[bytes, bool]] | None = None

    @property
    def words(self) -> str:
        return words_of(self.line["text"])

    def holds_in(self, view: Message) -> bool:
        return not self.view or all(self.view[name] == view[name] for name in RESTS_ON[self.line["until"]])


class LineQueue:
    def __init__(self, link: Link, sound: Sound, show: Callable[[str], None]) -> None:
        self._link, self._sound, self._show = link, sound, show
        self._waiting: list[_Item] = []
        self._current: tuple[_Item, asyncio.Task[None]] | None = None
        self._arrived = asyncio.Event()
        self._sounding = ""
        self.idle = asyncio.Event()

    def see(self, view: Message) -> None:
        """Drops the lines about a state that has passed."""
        if self._current and not self._current[0].holds_in(view):
            self._current[1].cancel()
        self._waiting = [item for item in self._waiting if item.holds_in(view)]

    def add(self, lines: list[Message], view: Message | None = None) -> None:
        playing = self._current and self._current[0].batch
        backlog = [item for item in self._waiting if item.batch is not playing and item.view]
        while sum(len(item.words) for item in backlog) > MOST_LETTERS_WAITING:
            oldest = backlog[0].batch
            backlog = [item for item in backlog if item.batch is not oldest]
            self._waiting = [item for item in self._waiting if item.batch is not oldest]
        self._waiting += [_Item(line, lines, view) for line in lines]
        self.idle.clear()
        self._arrived.set()

    def hush(self) -> None:
        self._waiting = []
        if self._current:
            self._current[1].cancel()

    async def run(self) -> None:
        while True:
            await self._arrived.wait()
            self._arrived.clear()
            while self._waiting:
                await self._play(self._waiting.pop(0))
            self.idle.set()
            await self._report("")

    async def _play(self, item: _Item) -> None:
        performing = asyncio.create_task(self._perform(item))
        self._current = item, performing
        try:
            await asyncio.wait([performing])
        finally:
            self._current = None
            performing.cancel()
        if performing.cancelled():
            await self._sound.stop()
        else:
            performing.result()

    async def _perform(self, item: _Item) -> None:
        opening = self._fetch(item)
        # A cue alone is no speech, and whoever is talking should still be heard over it.
        if item.words:
            await self._report(item.words)
            # The terminal may be a log, and secrets are for ears only.
            if not item.line["private"]:
                self._show(item.words)
        if cue := cue_sound(item.line["cue"]):
            await self._sound.play(cue)
        (pcm, more), number = await opening, 0
        while more:
            await self._sound.queue(pcm)
            number += 1
            pcm, more = await self._speech(item, number)
        # Only now, so that the next line never holds up this one.
        if self._waiting:
            self._fetch(self._waiting[0])
        if pcm:
            await self._sound.play(pcm)
        await asyncio.sleep(item.line["pause"])

    def _fetch(self, item: _Item) -> asyncio.Task[tuple[bytes, bool]]:
        item.opening = item.opening or asyncio.create_task(self._speech(item, 0))
        return item.opening

    async def _speech(self, item: _Item, piece: int) -> tuple[bytes, bool]:
        try:
            return await self._link.speech(item.line, piece) if item.words.strip() else (b"", False)
        except SpeechError as error:
            self._show(f"A line could not be said. {error}")
            return cue_sound("miss"), False

    async def _report(self, words: str) -> None:
        if words != self._sounding:
            self._sounding = words
            await self._link.tell("playing", {"on": True, "text": words} if words else {"on": False})
