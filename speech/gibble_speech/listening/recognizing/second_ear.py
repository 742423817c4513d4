"""The second ear: a frozen encoder, and a small head of our own that gives the chances of each phone."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from gibble_speech.audio import RATE, Samples
from gibble_speech.listening.recognizing.frames import Frames
from gibble_speech.listening.recognizing.moonshine import FRAME, Encoded, Moonshine, Written, session

HEAD_FILE = Path(__file__).with_name("head.onnx")
# In frames. Attention costs the square of a piece's length, and the head has met none much longer.
SHORTEST_PIECE, LONGEST_PIECE = 200, 400
QUIET_FRAMES = 5

# Each with its length in whole frames.
Pieces = list[tuple[int, Encoded]]


class SecondEar:
    def __init__(self, folder: Path) -> None:
        self._moonshine, self._head = Moonshine(folder), session(HEAD_FILE.read_bytes())

    def encode(self, samples: Samples) -> Pieces:
        return [(len(piece) // FRAME, self._moonshine.encode(piece)) for piece in _pieces(samples)]

    def hear(self, pieces: Pieces, opens: float = 0.0) -> Frames:
        return Frames(np.concatenate([self._chances(*piece) for piece in pieces]), opens)

    def write_down(self, pieces: Pieces) -> Written:
        texts, sureness = zip(*(self._moonshine.transcribe(encoded) for _, encoded in pieces), strict=True)
        return Written(" ".join(texts), min(sureness))

    def _chances(self, frames: int, encoded: Encoded) -> Samples:
        """A row for each whole frame, so that the next piece's follow on in time."""
        chances = np.exp(self._head.run(None, {"layers": encoded.layers[None]})[0][0])
        return np.pad(chances, ((0, max(0, frames - len(chances))), (0, 0)), "edge")


def _pieces(samples: Samples) -> Iterator[Samples]:
    """Cut where it is quietest."""
    while len(samples) > LONGEST_PIECE * FRAME + RATE:
        power = (samples[SHORTEST_PIECE * FRAME : LONGEST_PIECE * FRAME].reshape(-1, FRAME) ** 2).sum(axis=1)
        quietest = int(np.convolve(power, np.ones(QUIET_FRAMES), "valid").argmin()) + QUIET_FRAMES // 2
        piece, samples = np.split(samples, [(SHORTEST_PIECE + quietest) * FRAME])
        yield piece
    yield samples
