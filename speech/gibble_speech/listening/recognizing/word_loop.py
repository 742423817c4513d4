"""Finds the one best run of words in the second ear's chances, with no pruning, so that scores compare.

The words' patterns make a tree, all of whose nodes are scored at once at each step.
"""

import math
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gibble_speech.listening.recognizing.frames import BLANK, COLUMNS, TAIL_SECONDS, Frames, span_between
from gibble_speech.listening.recognizing.graph import Pattern
from gibble_speech.listening.recognizing.readings import NOISE, Reading, Span

# For a phone that was not heard, and for each step of one that should not be there.
MISSING_COST, EXTRA_COST = 3.5, 5.0
# A gap fits any sound. It pays once, and for each step in which a phone is heard.
GAP_COST, GAP_COST_A_STEP = 6.0, 2.5
# A score is a whole number of hundredths, whose low bits carry the step at which its word began.
_STEP_BITS = 20
_STEP_MASK = (1 << _STEP_BITS) - 1
_UNIT = 100
_NEVER = -(1 << 60)
_ROOT, _GAP = 0, 1

Whole = NDArray[np.int64]


class Entry(NamedTuple):
    label: str
    pattern: Pattern
    cost: float


class _Word(NamedTuple):
    entry: int
    began: int
    score: int


def _packed(scores: ArrayLike) -> Whole:
    return np.asarray(np.rint(np.asarray(scores) * _UNIT), np.int64) << _STEP_BITS


def _unpacked(score: int) -> float:
    return (score >> _STEP_BITS) / _UNIT


class WordLoop:
    def __init__(self) -> None:
        # Each kind of slot has a column, and each node is known by its parent and its column.
        self._columns: dict[tuple[tuple[str, float], ...], int] = {}
        self._nodes: dict[tuple[int, int], int] = {(_ROOT, _ROOT): _ROOT, (_ROOT, _GAP): _GAP}
        self._ends: list[tuple[str, int, float]] = [(NOISE, _GAP, GAP_COST)]

    def with_entries(self, entries: Iterable[Entry]) -> "WordLoop":
        loop = WordLoop()
        columns, nodes, ends = loop._columns, loop._nodes, loop._ends = (
            copy(self._columns),
            copy(self._nodes),
            copy(self._ends),
        )
        for label, pattern, cost in entries:
            node = _ROOT
            for slot in pattern:
                column = columns.setdefault(tuple(slot.items()), len(columns) + 2)
                node = nodes.setdefault((node, column), len(nodes))
            ends.append((label, node, cost))
        return loop

    @cached_property
    def _tables(self) -> tuple[NDArray[np.float32], Whole, Whole, Whole, Whole, Whole]:
        weights, missing = np.zeros((BLANK + 1, len(self._columns) + 2), np.float32), [1e6, 1e6]
        for slot, column in self._columns.items():
            missing.append(min(dict(slot).get("", MISSING_COST), MISSING_COST))
            for phone, cost in slot:
                if phone:
                    weights[COLUMNS[phone], column] = math.exp(-cost)
        parents, columns = np.array(list(self._nodes)).T.copy()
        _, ends, costs = zip(*self._ends, strict=True)
        return weights, parents, columns, _packed(missing)[columns], np.array(ends), _packed(costs)

    def best(self, frames: Frames, favoured: Sequence[Span] = (), gain: float = 0.0) -> Reading:
        """Its score is 0 if its words cost nothing and fit as well as any phones could.

        A word gets up to `gain` for being where a `favoured` span has it.
        """
        weights, parents, columns, missing, ends, costs = self._tables
        times, chances = frames.steps
        starts = np.log(chances @ weights + 1e-9)
        silences = np.maximum(np.log(chances[:, BLANK]), -EXTRA_COST)
        starts[:, _GAP] = -GAP_COST_A_STEP
        stays, starts = _packed(np.maximum(starts, silences[:, None])), _packed(starts)
        hints = [(self._places.get(span.label, []), span) for span in favoured if span.label != NOISE]
        scores, between, finished = np.full(len(parents), _NEVER), 0, list[_Word | None]()
        before: list[int] = []
        reached, openers = scores.copy(), np.flatnonzero(parents == _ROOT)[2:]
        for step, silence in enumerate(_packed(silences).tolist()):
            reached[_ROOT] = between | step
            reached[openers] = np.maximum(reached[openers], reached[_ROOT] - missing[openers])
            scores += stays[step].take(columns)
            np.maximum(scores, reached.take(parents) + starts[step].take(columns), out=scores)
            scores[_ROOT] = _NEVER
            # A node is also reached by leaving its phone out.
            reached = np.maximum(scores, scores.take(parents) - missing)
            endings = reached.take(ends) - costs
            for places, span in hints:
                for place in places if span.start < times[step] < span.end + TAIL_SECONDS else ():
                    own = span_between("", times[endings[place] & _STEP_MASK], times[step], ())
                    likeness = own.shared(span) / max(own.seconds, span.seconds)
                    endings[place] += round(gain * likeness * _UNIT) << _STEP_BITS
            entry = int(endings.argmax())
            score, began = int(endings[entry]) & ~_STEP_MASK, int(endings[entry]) & _STEP_MASK
            before.append(between)
            fit = (int(reached[ends[entry]]) & ~_STEP_MASK) - before[began]
            finished.append(_Word(entry, began, fit) if score > between + silence else None)
            between = max(between + silence, score)
        return Reading(self._spans(finished, times), _unpacked(between))

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for place, (label, _, _) in enumerate(self._ends):
            places.setdefault(label, []).append(place)
        return places

    def _spans(self, finished: list[_Word | None], times: NDArray[np.float64]) -> tuple[Span, ...]:
        spans, step = list[Span](), len(finished) - 1
        while step >= 0:
            if word := finished[step]:
                span = span_between(self._ends[word.entry][0], times[word.began], times[step], spans[-1:])
                spans.append(replace(span, misfit=max(0.0, -_unpacked(word.score))))
                step = word.began
            step -= 1
        return tuple(reversed(spans))
