"""The second ear's say on readings that the first has listed: how well each one's phones fit."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

import numpy as np

from gibble_speech.audio import Samples
from gibble_speech.listening.recognizing.frames import BLANK, COLUMNS, Frames
from gibble_speech.listening.recognizing.lexicon import Phones
from gibble_speech.listening.recognizing.readings import Reading
from gibble_speech.listening.recognizing.talk_graph import UNKNOWN

# Against the first ear's 1.
WEIGHT = 0.7
# What an unknown word, which fits any sound, pays for each step in which a phone is plainly heard.
UNKNOWN_COST_A_STEP = 1.5


def reheard(
    readings: Sequence[Reading], frames: Frames, ways: Callable[[str], list[Phones]]
) -> list[Reading]:
    """Best first. `ways` gives a label's pronunciations."""
    fit, found = _fitter(frames, ways), []
    for _, group in groupby(sorted(readings, key=_kind), key=_kind):
        rivals = list(group)
        scores = [one.score + WEIGHT * fit(one.labels) for one in rivals]
        if np.isfinite(lead := max(scores) - max(one.score for one in rivals)):
            weighed = zip(rivals, scores, strict=True)
            rivals = [replace(one, score=score - lead) for one, score in weighed if np.isfinite(score)]
        found += rivals
    return sorted(found, key=lambda reading: -reading.score)


def _kind(reading: Reading) -> tuple[bool, bool]:
    """A noise and an unknown word have no phones to compare, so the best of each kind keeps its score."""
    return not reading.labels, UNKNOWN in reading.labels


def _fitter(frames: Frames, ways: Callable[[str], list[Phones]]) -> Callable[[tuple[str, ...]], float]:
    starts = np.log(frames.steps.chances)
    stays = np.maximum(starts, starts[:, BLANK:])
    anything = np.maximum(starts[:, BLANK], -UNKNOWN_COST_A_STEP)

    def extended(before: Samples, start: Samples, stay: Samples) -> Samples:
        """By a sound that starts at any step, and stays from then on."""
        stayed = stay.cumsum()
        return np.append(-np.inf, stayed + np.maximum.accumulate(before[:-1] + start - stayed))

    @cache
    def after(labels: tuple[str, ...]) -> Samples:
        """For each number of steps, the best score of these words in that many."""
        if not labels:
            return np.append(0, starts[:, BLANK].cumsum())
        if labels[-1] == UNKNOWN:
            return extended(after(labels[:-1]), anything, anything)
        found = []
        for phones in ways(labels[-1]):
            scores = after(labels[:-1])
            for column in map(COLUMNS.__getitem__, phones):
                scores = extended(scores, starts[:, column], stays[:, column])
            found.append(scores)
        return np.asarray(np.max(found, axis=0))

    return lambda labels: float(after(labels)[-1])
