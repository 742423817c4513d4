"""What the second ear hears: the chances of each phone, frame by frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gibble_speech.audio import Samples
from gibble_speech.listening.recognizing.moonshine import FRAME_SECONDS
from gibble_speech.listening.recognizing.readings import Span
from gibble_speech.sounds import PHONES, phone_distance

# The column after the phones': no new phone starts in this frame.
BLANK = len(PHONES)
COLUMNS = {phone: column for column, phone in enumerate(PHONES)}
# A frame in which a phone has less chance than this is searched together with its like.
FAINT = 0.02
# Each phone lends this much of its chance to its neighbours, and the less the further off they are.
LENT, LENDING_REACH = 0.1, 0.12
# The head is too sure that nothing was said, which would make a faint phone dearer than a wrong one.
BLANK_WEIGHT = 0.25

# The head marks the moment of a phone, and not its length.
LEAD_SECONDS, TAIL_SECONDS = 0.05, 0.14
# Its chances are raised to this power, since it is too sure in a room that it has never met.
SOFTNESS = 0.6
_EAGER = np.array([1] * BLANK + [BLANK_WEIGHT], np.float32)


class Steps(NamedTuple):
    """The frames worth searching, each with its chances as shares of its best."""

    times: NDArray[np.float64]
    chances: Samples


def span_between(label: str, first: float, last: float, following: Sequence[Span]) -> Span:
    """For a word whose first and last phones were marked at these times."""
    end = min([float(last) + TAIL_SECONDS, *(span.start for span in following)])
    return Span(label, float(first) - LEAD_SECONDS, end)


@cache
def _lending() -> Samples:
    near = np.exp(-np.array([[phone_distance(a, b) for b in PHONES] for a in PHONES]) / LENDING_REACH)
    np.fill_diagonal(near, 0)
    table = np.diag(np.array([1 - LENT] * BLANK + [BLANK_WEIGHT], np.float32))
    table[:BLANK, :BLANK] += LENT * near / near.sum(axis=1, keepdims=True)
    return table


@dataclass(frozen=True, eq=False)
class Frames:
    """A row a frame, from the second `opens` on."""

    chances: Samples
    opens: float = 0.0

    @property
    def seconds(self) -> float:
        return len(self.chances) * FRAME_SECONDS

    def between(self, start: float, end: float) -> "Frames":
        first, last = (max(0, round((time - self.opens) / FRAME_SECONDS)) for time in (start, end))
        return Frames(self.chances[first:last], self.opens + first * FRAME_SECONDS)

    @cached_property
    def phones(self) -> tuple[Span, ...]:
        """The likeliest, whatever words they make."""
        found, time = [], self.opens
        for column, run in groupby((self.chances * _EAGER).argmax(axis=1)):
            start, time = time, time + FRAME_SECONDS * len(list(run))
            if column != BLANK:
                found.append(Span(PHONES[column], start, time))
        return tuple(found)

    @cached_property
    def steps(self) -> Steps:
        """Most frames are plainly blank. A run of them becomes two steps: its first frame and the rest."""
        if not len(self.chances):
            return Steps(np.zeros(0), self.chances)
        plain = np.concatenate([[False, False], self.chances[:, BLANK] > 1 - FAINT])
        kept = np.flatnonzero(~(plain[2:] & plain[1:-1] & plain[:-2]))
        chances = np.maximum.reduceat(self.chances, kept) ** SOFTNESS @ _lending() + 1e-9
        return Steps(self.opens + kept * FRAME_SECONDS, chances / chances.max(axis=1, keepdims=True))
