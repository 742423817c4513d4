"""How soon the host stops talking when it is told to, over its own voice."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from gibble.bench.figures import Figure, p95
from gibble.bench.live_evening import LiveEvening
from gibble.games.moves import line
from gibble.host.host import Host
from gibble.lines.catalogue import plain, render
from gibble.simulation.acoustics import TAIL_SECONDS, picked_up
from gibble.simulation.evening import TABLE_DEVICE, Clock, Evening, Plan
from gibble.simulation.voices import Voices
from gibble_speech.audio import RATE, decode_audio, to_pcm, to_samples

TRIES = 20
LONG_LINES = ("open_flibble.rules", "flibble.rules", "gibberers.rules")
EARLIEST_SECONDS, LATEST_SECONDS = 1.0, 4.0
# The host goes on for this long unless it is stopped, which is then the figure for that try.
GOES_ON_SECONDS = 3.0


class InterruptedEvening(LiveEvening):
    make, take = Evening.make, Evening.take
    _hushed_at: float | None = None

    def interrupt(self, key: str, voice: str, noise: np.random.Generator) -> float:
        """Seconds from the end of "Gibble, stop" to the hush. The two voices are equally loud."""
        text = plain(render(line(key)))
        wav = self.sound_of({"text": [text], "voice": "host", "rate": 1.0})
        said = decode_audio(self.speaker.say(["Gibble, stop."], voice, noise.uniform(0.9, 1.1)))
        stop = to_samples(picked_up(said, noise, room=False))
        start = int(noise.uniform(EARLIEST_SECONDS, LATEST_SECONDS) * RATE)
        ends = (start + len(stop)) / RATE - TAIL_SECONDS
        mixed = to_samples(picked_up(decode_audio(wav), noise, room=False))
        mixed = mixed[: int((ends + GOES_ON_SECONDS) * RATE)].copy()
        mixed[start : start + len(stop)] += stop

        microphones, began, self._hushed_at = self.opened.microphones, self.clock.now, None
        microphones.expect(wav, self.table.device)
        self.room.set_playing(self.table, True, text)
        self.stream(to_pcm(mixed / max(1, np.abs(mixed).max())), TABLE_DEVICE)
        self.room.set_playing(self.table, False)
        microphones.tick()
        self.clock.now += GOES_ON_SECONDS
        return GOES_ON_SECONDS if self._hushed_at is None else self._hushed_at - began - ends

    def receive(self, event: str, payload: Any) -> None:
        if event == "hush" and self._hushed_at is None:
            self._hushed_at = self.live_time


def stops(host: Host, clock: Clock, voices: Voices, tries: int = TRIES) -> Iterator[Figure]:
    evening = InterruptedEvening(host, clock, Plan("flibble", players=4, seed=0, phones=False), voices)
    evening.begin()
    evening.opened.microphones.switch(evening.table, on=True)
    noise, names = np.random.default_rng(0), voices.names
    waits = [
        evening.interrupt(LONG_LINES[number % len(LONG_LINES)], names[number % len(names)], noise)
        for number in range(tries)
    ]
    missed = sum(wait >= GOES_ON_SECONDS for wait in waits)
    yield Figure(
        f'End of "Gibble, stop" to the hush, p95 of {tries}',
        p95(waits),
        "s",
        f"{missed} not stopped in {GOES_ON_SECONDS:.0f} s",
        "at most 0.5 s",
    )
