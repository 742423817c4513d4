"""Tells audio that a network held up from audio that was lost, and gives it the time at which it was made."""

from gibble_speech.audio import RATE

# Polling delivers in bursts, with gaps that are shorter than this.
STALL_SECONDS = 1.2
# A backlog that has not shrunk by the first within the second is not going to.
GAIN_SECONDS, PATIENCE_SECONDS = 0.2, 0.5
CAUGHT_UP_SECONDS = 0.25

Chunks = list[tuple[bytes, float]]


class Arrivals:
    """For one source. What follows a stall is held back until it is known which it was."""

    def __init__(self, now: float) -> None:
        self.last = now
        self._held: Chunks = []
        self._reached = self._backlog = self._gained_at = now

    def add(self, pcm: bytes, now: float) -> tuple[Chunks, bool]:
        """The chunks that are ready, each with the time of its end, and whether they follow a loss."""
        before, self.last = self.last, now
        if not self._held:
            if now - before <= STALL_SECONDS:
                return [(pcm, now)], False
            self._reached, self._backlog, self._gained_at = before, now - before, now
        self._held.append((pcm, now))
        self._reached += _seconds(pcm)
        backlog = now - self._reached
        if backlog <= CAUGHT_UP_SECONDS:
            return self._on_time(), False
        if backlog <= self._backlog - GAIN_SECONDS:
            self._backlog, self._gained_at = backlog, now
        return self.overdue(now), True

    def overdue(self, now: float) -> Chunks:
        return self.give_up() if now - self._gained_at >= PATIENCE_SECONDS else []

    def give_up(self) -> Chunks:
        """What is held, timed by its arrival."""
        held, self._held = self._held, []
        return held

    def _on_time(self) -> Chunks:
        chunks, time = [], min(self._reached, self.last)
        for pcm, _ in reversed(self.give_up()):
            chunks.append((pcm, time))
            time -= _seconds(pcm)
        return chunks[::-1]


def _seconds(pcm: bytes) -> float:
    return len(pcm) / 2 / RATE
