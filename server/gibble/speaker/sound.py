"""A microphone and a loudspeaker.

PortAudio looks for devices only when it starts, and can hang or abort when one is pulled out. So each
attempt has a child process of its own, where the host's threads cannot starve it either.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any, TypeVar

from gibble.speaker.card import BUFFER_SECONDS, Device, SoundCard, choose_both
from gibble.speaker.plugs import Plugs
from gibble_speech.errors import SpeechError
from gibble_speech.worker import Worker

ANSWER_SECONDS = 10
SECONDS_BETWEEN_LOOKS = 1
LOST = "The microphone or the loudspeaker has stopped."

Result = TypeVar("Result")


class SoundLostError(SpeechError):
    """A device that was working has gone."""


def _new_card() -> Worker[SoundCard]:
    return Worker(SoundCard, timeout=ANSWER_SECONDS, name="The sound system")


def list_devices() -> list[Device]:
    with closing(_new_card()) as card:
        return card.call(SoundCard.devices)


class Sound:
    def __init__(self, microphone: str | None, loudspeaker: str | None) -> None:
        # Of all that is played from now on.
        self.gain = 1.0
        self._wishes = microphone, loudspeaker
        self._plugs, self._next_look = Plugs(), 0.0
        self._card: Worker[SoundCard] | None = None
        # One thread, so that a stop never overtakes the line that it is for.
        self._thread = ThreadPoolExecutor(1, "sound")

    def open(self) -> tuple[Device, Device]:
        """Again, if need be. Gives the microphone and the loudspeaker."""
        self.close()
        if self._plugs.awaits_one():
            raise SoundLostError(LOST)
        card = self._card = _new_card()
        devices, (hearing, playing) = card.call(SoundCard.devices), self._wishes
        microphone, loudspeaker = choose_both(devices, hearing, playing)
        card.call(SoundCard.open, microphone, loudspeaker)
        # A device's number may change when it is plugged in again.
        self._wishes = hearing and microphone.lasting_name, playing and loudspeaker.lasting_name
        return microphone, loudspeaker

    def close(self) -> None:
        if self._card:
            self._card.close()

    async def hear(self) -> bytes:
        if time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
            if self._plugs.one_has_gone():
                raise SoundLostError(LOST)
        return await self._call(SoundCard.hear)

    async def play(self, pcm: bytes) -> None:
        """Returns when it has been heard. If this is cancelled the sound goes on, until `stop`."""
        await self.queue(pcm)
        while seconds := await self._call(SoundCard.seconds_unplayed):
            await asyncio.sleep(seconds)
        await asyncio.sleep(BUFFER_SECONDS)

    async def queue(self, pcm: bytes) -> None:
        """It follows what is playing with no gap. Returns when it begins."""
        ahead = await self._call(SoundCard.seconds_unplayed)
        await self._call(SoundCard.play, pcm, self.gain)
        await asyncio.sleep(ahead)

    async def stop(self) -> None:
        await self._call(SoundCard.stop)

    async def _call(self, method: Callable[..., Result], *arguments: Any) -> Result:
        card = self._card
        assert card, "it has been opened"
        try:
            return await asyncio.wrap_future(self._thread.submit(lambda: card.call(method, *arguments)))
        except SpeechError as error:
            raise SoundLostError(LOST) from error
