"""What either ear's decoder is asked for, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

NOISE = "[noise]"
# How far behind the best a reading is taken to be, at least, if a decoding did not list it.
UNLISTED = 4.0


@dataclass(frozen=True)
class Span:
    label: str
    start: float
    end: float
    # How much worse its phones fit than the likeliest would, if the search can tell.
    misfit: float = 0.0

    @property
    def seconds(self) -> float:
        return max(self.end - self.start, 0.01)

    def shared(self, other: "Span") -> float:
        return max(0.0, min(self.end, other.end) - max(self.start, other.start))


@dataclass(frozen=True)
class Reading:
    """One way to hear an utterance. Scores are log likelihoods: only their differences mean anything."""

    spans: tuple[Span, ...]
    score: float

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(span.label for span in self.spans if span.label != NOISE)


@dataclass(frozen=True)
class Search:
    beam: float
    # How far behind the best a reading may be and still be listed.
    lattice_beam: float
    max_active: int
    readings: int
    # The rest are Vosk's alone. To give each label its times, it needs exactly one label a word.
    timed: bool = True
    # How many frames of 10 ms its network takes at a time. Fewer cost more, and give words sooner.
    chunk: int = 63
    # It adapts to what its graph calls speech. If it adapts to all the audio, two graphs' scores compare.
    comparable: bool = False


def pooled(opinions: Sequence[Sequence[Reading]], weights: Sequence[float] | None = None) -> list[Reading]:
    """Several decodings of the same audio as one, best first, each reading with its mean score."""
    tables = [{r.labels: r.score - readings[0].score for r in reversed(readings)} for readings in opinions]
    # A reading that one decoding did not list was at least a little worse than all that it did.
    missing = [min(-UNLISTED, min(table.values(), default=0) - 1) for table in tables]
    readings = {r.labels: r for readings in opinions for r in readings}
    merged = [
        Reading(r.spans, fmean(map(dict.get, tables, [labels] * len(tables), missing), weights))
        for labels, r in readings.items()
    ]
    return sorted(merged, key=lambda reading: -reading.score)
