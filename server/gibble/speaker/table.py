"""Keeps the speaker in its room through reboots, pulled plugs and a host that comes and goes."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from gibble.client import HostLostError, Link, Message, RefusedError
from gibble.games.moves import line
from gibble.speaker.cues import cue_sound
from gibble.speaker.memory import Claim, recall, remember
from gibble.speaker.sound import Sound, SoundLostError
from gibble.speaker.visit import Visit, as_message, is_unfinished
from gibble_speech.errors import SpeechError

RETRY_SECONDS = 2


@dataclass(frozen=True)
class Destination:
    url: str
    own_host: bool
    # With no code it is the room of last time, or a new one.
    room: str | None = None
    new_room: bool = False
    key: str = field(default="", repr=False)
    # As the room's link named it.
    home: int | str | None = None


class Table:
    def __init__(
        self, destination: Destination, sound: Sound, data: Path, show: Callable[[str], None]
    ) -> None:
        self._url, self._sound, self._data, self._show = destination.url, sound, data, show
        self._host, self._wanted = "" if destination.own_host else destination.url, destination.room
        self._key, self._home = destination.key, destination.home
        last = recall(data, self._host)
        fits = last and (last.room == self._wanted if self._wanted else not last.is_stale)
        self._claim = last if fits and not destination.new_room else None
        self._has_entered = False
        # Fetched while there is still a host to say it, and played once.
        self._farewell = b""

    async def run(self) -> None:
        """Raises if the host cannot be reached at first, or turns the speaker away."""
        while True:
            try:
                await self._visit_while_there_is_sound()
            except SoundLostError as error:
                self._show(f"{error} Waiting for it to come back.")
                await self._wait_for_sound()

    async def _visit_while_there_is_sound(self) -> None:
        while True:
            try:
                await self._visit()
            except HostLostError:
                if not self._has_entered:
                    raise
                if farewell := self._farewell:
                    self._farewell = b""
                    self._show("The host has gone. Waiting for it to come back.")
                    await self._sound.play(farewell)
                await asyncio.sleep(RETRY_SECONDS)

    async def _wait_for_sound(self) -> None:
        self._farewell = b""
        while True:
            with suppress(SpeechError):
                await asyncio.to_thread(self._sound.open)
                return
            await asyncio.sleep(RETRY_SECONDS)

    async def _visit(self) -> None:
        async with Link.to(self._url, self._key) as link:
            room = await self._enter(link)
            returning = self._claim is not None and self._claim.room == room
            self._has_entered = True
            self._show(f"This is the table of room {room}.")

            def keep(view: Message) -> None:
                self._claim = Claim(
                    host=self._host,
                    room=room,
                    token=link.token,
                    unfinished=is_unfinished(view),
                    used=time.time(),
                )
                try:
                    remember(self._data, self._claim)
                except OSError as error:
                    self._show(
                        f"A restart may not find this room, since {self._data} refused: {error.strerror}."
                    )

            self._farewell = cue_sound("wrong")
            with suppress(SpeechError):
                words, _ = await link.speech(as_message(line("speaker.host_lost")))
                self._farewell += words
            await self._sound.hear()  # What was said while nobody was listening is no move.
            await Visit(link, self._sound, self._show, keep, returning=returning).run()

    async def _enter(self, link: Link) -> str:
        if not self._claim:
            return await link.enter(self._wanted, None, self._home)
        try:
            return await link.enter(self._claim.room, self._claim.token, self._home)
        except RefusedError as refusal:
            if self._wanted:
                raise
            self._show(f"The last room cannot be opened, so this is a new one. {refusal}")
            return await link.enter(None, None)
