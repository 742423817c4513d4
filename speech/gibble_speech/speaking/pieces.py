"""A line's sound in pieces, so that the first can play while the rest are made."""

import io
import threading
import wave
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gibble_speech.audio import Samples, to_pcm, to_wav
from gibble_speech.errors import SpeechError
from gibble_speech.speaking.wav import SILENCE

# Each piece has twice the steps of the one before, up to this, and so is made while that one plays.
MOST_STEPS = 8
# A piece ends at the quietest moment of its last stretch, where a join or a wait is least heard.
LAST_STRETCH_SECONDS, MOMENT_SECONDS = 0.25, 0.005


class Piece(NamedTuple):
    wav: bytes
    more: bool = False


def gathered(steps: Iterator[tuple[Samples, bool]], rate: int) -> Iterator[Piece]:
    """`steps` are stretches of sound, each with whether more follows."""
    held, wanted, count = np.zeros(0, np.float32), 1, 0
    for sound, more in steps:
        held, count = np.concatenate([held, sound]), count + 1
        if count == wanted or not more:
            end = _quietest(held, rate) if more else len(held)
            yield Piece(to_wav(to_pcm(held[:end]), rate), more)
            held, wanted, count = held[end:], min(2 * wanted, MOST_STEPS), 0


def _quietest(sound: Samples, rate: int) -> int:
    moment = round(MOMENT_SECONDS * rate)
    count = min(round(LAST_STRETCH_SECONDS / MOMENT_SECONDS), len(sound) // moment // 2)
    if not count:
        return len(sound)
    latest_first = np.abs(sound[-count * moment :]).reshape(count, moment).max(axis=1)[::-1]
    return len(sound) - int(latest_first.argmin()) * moment - moment // 2


class Take:
    """One saying of a line. Its pieces are made when they are first asked for, from any thread."""

    def __init__(self, coming: Iterator[Piece]) -> None:
        self.size, self.failure = 0, ""
        self._coming, self._made, self._turn = coming, list[Piece](), threading.Lock()

    def piece(self, number: int) -> Piece:
        """Past the end there is only silence."""
        while len(self._made) <= number:
            with self._turn:
                if self._made and not self._made[-1].more:
                    break
                if len(self._made) <= number:
                    self._make_next()
        return self._made[number] if number < len(self._made) else Piece(SILENCE)

    def whole(self) -> bytes:
        pieces = [self.piece(0)]
        while pieces[-1].more:
            pieces.append(self.piece(len(pieces)))
        if len(pieces) == 1:
            return pieces[0].wav
        samples = []
        for piece in pieces:
            with wave.open(io.BytesIO(piece.wav)) as file:
                samples.append(file.readframes(file.getnframes()))
                rate = file.getframerate()
        return to_wav(b"".join(samples), rate)

    def _make_next(self) -> None:
        if self.failure:
            raise SpeechError(self.failure)
        try:
            self._made.append(next(self._coming, Piece(SILENCE)))
        except SpeechError as error:
            self.failure = str(error)
            raise
        self.size += len(self._made[-1].wav)
