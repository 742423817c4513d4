"""A spoken evening, timed as if its audio arrived in real time."""

import io
import time
import wave
from typing import Any

from gibble.host.host import Host
from gibble.host.rooms.connection import Connection
from gibble.simulation.by_voice import SpokenEvening
from gibble.simulation.evening import Clock, Plan
from gibble.simulation.voices import Voices
from gibble_speech.sounds import Pronounced


class LiveEvening(SpokenEvening):
    """The clock jumps from chunk to chunk, so the host's real work is laid along it.

    Work begins when its chunk has arrived and all earlier work is done. So a decode that begins at a lull is
    free only until the pause is complete.
    """

    def __init__(self, host: Host, clock: Clock, plan: Plan, voices: Voices) -> None:
        super().__init__(host, clock, plan, voices=voices)
        assert host.speech.speaker
        self._hosts_speaker = host.speech.speaker
        self._free_at = 0.0
        self._work: tuple[float, float] | None = None

    @property
    def live_time(self) -> float | None:
        """What the clock would show by now, while a chunk is being worked on."""
        return self._work[0] + time.perf_counter() - self._work[1] if self._work else None

    def stream(self, audio: bytes, device: str) -> None:
        # A real table pauses while the host talks, and the next graph is built meanwhile.
        self.opened.microphones.tick()
        self.opened.microphones.wait()
        self._free_at = self.clock.now
        super().stream(audio, device)

    def feed(self, page: Connection, chunk: bytes) -> None:
        self._work = max(self.clock.now, self._free_at), time.perf_counter()
        super().feed(page, chunk)
        self.opened.microphones.wait()
        self._free_at, self._work = self.live_time or 0.0, None

    def sound_of(self, line: dict[str, Any]) -> bytes:
        return self._hosts_speaker.say(_parts(line), line["voice"], line["rate"])

    def start_of(self, line: dict[str, Any]) -> bytes:
        """Its first piece, which is all that a page waits for."""
        return self._hosts_speaker.piece(0, _parts(line), line["voice"], line["rate"]).wav


def _parts(line: dict[str, Any]) -> list[str | Pronounced]:
    return [part if isinstance(part, str) else Pronounced(**part) for part in line["text"]]


def seconds_of(wav: bytes) -> float:
    with wave.open(io.BytesIO(wav)) as sound:
        return float(sound.getnframes() / sound.getframerate())
