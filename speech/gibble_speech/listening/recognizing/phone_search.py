"""Searches a graph with the second ear's chances, as Vosk does with its own."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gibble_speech.audio import Samples
from gibble_speech.listening.recognizing import model_files
from gibble_speech.listening.recognizing.frames import BLANK, Frames, span_between
from gibble_speech.listening.recognizing.graph import CONTINUED, PLAIN, Compiled
from gibble_speech.listening.recognizing.readings import Reading, Search, Span

# What a noise, which fits any sound, pays for each step in which a phone is plainly heard.
NOISE_COST_A_STEP = 3.0
# Columns of a step's scores: the phones' starts, silence, a noise, and then the same again for staying.
_NOISE, _STAYING = BLANK + 1, BLANK + 2
# Columns of a path: its state, its last finished word, a digest of its words, and the open word's steps.
_STATE, _WORD, _DIGEST, _FIRST, _LAST = range(5)
# Four numbers for each finished word: its label, the word before it, and its first and last steps.
_WORD_BYTES = 32
_MIXER = 1_000_003

Whole = NDArray[np.int64]


class _Paths(NamedTuple):
    rows: Whole
    scores: Samples

    def only(self, kept: NDArray[Any]) -> "_Paths":
        return _Paths(self.rows.take(kept, axis=0), self.scores[kept])


class _Arcs:
    def __init__(self, sources: Whole, arcs: NDArray[Any], marks: NDArray[Any], states: int) -> None:
        self._bounds = np.searchsorted(sources, np.arange(states + 1)).astype(np.int32)
        # The states between words differ only by the last phone, which does not matter to this ear.
        self._targets = np.where(arcs["to"] < model_files.PHONE_IDS, model_files.SILENCE, arcs["to"])
        self._costs, self._marks = arcs["cost"].copy(), marks

    def leave(self, paths: _Paths) -> tuple[Whole, Whole, Samples]:
        """For each arc out of each path: the path's place, the arc's, and the score after its cost."""
        first, end = (self._bounds[paths.rows[:, _STATE] + next_state] for next_state in (0, 1))
        counts = end - first
        parents = np.arange(len(counts)).repeat(counts)
        arcs = np.arange(len(parents)) + (end - counts.cumsum())[parents]
        return parents, arcs, paths.scores[parents] - self._costs[arcs]

    def marks(self, arcs: Whole) -> NDArray[Any]:
        return self._marks[arcs]

    def arrive(self, paths: _Paths, parents: Whole, arcs: Whole, scores: Samples) -> _Paths:
        rows = paths.rows.take(parents, axis=0)
        rows[:, _STATE] = self._targets[arcs]
        return _Paths(rows, scores)


def _columns() -> NDArray[np.uint8]:
    """The column of a step's scores for each transition of a graph."""
    phones, entering = np.arange(1, model_files.PHONE_IDS), np.array(PLAIN[0][1:])
    own = np.where(phones == model_files.NOISE, _NOISE, BLANK)
    own = np.where(phones < model_files.FIRST_PHONE, own, (phones - model_files.FIRST_PHONE) // 4)
    columns = np.zeros(entering.max() + 1, np.uint8)
    columns[entering], columns[entering - 1] = own, own + _STAYING
    return columns


class PhoneSearch:
    """A beam search in which paths that meet are both kept if their words differ, to list many readings."""

    def __init__(self, graph: Compiled, search: Search) -> None:
        self._search, self._labels = search, graph.labels
        self._start, states, arcs = graph.tables
        self._finals = np.flatnonzero(np.isfinite(states["final"]))
        sources, silent = np.arange(len(states)).repeat(states["arcs"]), arcs["input"] == 0
        columns = _columns()[arcs["input"][~silent]]
        self._sounding = _Arcs(sources[~silent], arcs[~silent], columns, len(states))
        self._silent = _Arcs(sources[silent], arcs[silent], arcs["output"][silent], len(states))

    def decode(self, frames: Frames) -> list[Reading]:
        """The likeliest readings, best first."""
        times, chances = frames.steps
        starts = np.log(chances)
        stays = np.maximum(starts, starts[:, BLANK:])
        noise = np.maximum(starts[:, BLANK:], -NOISE_COST_A_STEP)
        table = np.concatenate([starts, noise, stays, noise], axis=1)
        words = bytearray(_WORD_BYTES)
        paths = _Paths(np.array([[self._start, 0, 0, -1, -1]]), np.zeros(1, np.float32))
        paths = self._pass_on(paths, words)
        for step, heard in enumerate(table):
            paths = self._pass_on(self._hear(paths, step, heard), words)
        ended = paths.only(np.flatnonzero(np.isin(paths.rows[:, _STATE], self._finals)))
        finished, found = np.frombuffer(words, np.int64).reshape(-1, 4), dict[int, Reading]()
        for row, score in zip(*ended.only(np.argsort(-ended.scores)), strict=True):
            if len(found) < self._search.readings and row[_DIGEST] not in found:
                found[row[_DIGEST]] = Reading(self._spans(finished, row[_WORD], times), float(score))
        return list(found.values())

    def _hear(self, paths: _Paths, step: int, heard: Samples) -> _Paths:
        parents, arcs, scores = self._sounding.leave(paths)
        columns = self._sounding.marks(arcs)
        scores += heard[columns]
        kept = np.flatnonzero(scores > scores.max() - self._search.beam)
        if len(kept) > (most := 3 * self._search.max_active):
            kept = kept[np.argpartition(-scores[kept], most)[:most]]
        paths, columns = self._sounding.arrive(paths, parents[kept], arcs[kept], scores[kept]), columns[kept]
        sounded = (columns < BLANK) | ((columns % _STAYING == _NOISE) & (heard[_NOISE] < 0))
        paths.rows[sounded, _LAST] = step
        paths.rows[sounded & (paths.rows[:, _FIRST] < 0), _FIRST] = step
        paths = self._merged(paths)
        if len(paths.scores) > (most := self._search.max_active):
            paths = paths.only(np.argpartition(-paths.scores, most)[:most])
        return paths

    def _pass_on(self, paths: _Paths, words: bytearray) -> _Paths:
        """With all that they reach by arcs that make no sound. Only such arcs finish a word."""
        reached, least = [paths], paths.scores.max() - self._search.beam
        while True:
            parents, arcs, scores = self._silent.leave(reached[-1])
            if not len(kept := np.flatnonzero(scores > least)):
                return self._merged(_Paths(*map(np.concatenate, zip(*reached, strict=True))))
            reached.append(self._silent.arrive(reached[-1], parents[kept], arcs[kept], scores[kept]))
            rows, labels = reached[-1].rows, self._silent.marks(arcs[kept])
            if len(ends := np.flatnonzero(labels)):
                finished = np.column_stack([labels[ends], rows[ends][:, [_WORD, _FIRST, _LAST]]])
                rows[ends, _WORD], rows[ends, _FIRST] = len(words) // _WORD_BYTES + np.arange(len(ends)), -1
                words += finished.tobytes()
                rows[ends, _DIGEST] = rows[ends, _DIGEST] * _MIXER + labels[ends]

    def _merged(self, paths: _Paths) -> _Paths:
        """In each state its best path, and those close behind it that have other words."""
        order = np.lexsort((-paths.scores, paths.rows[:, _STATE]))
        states, scores = paths.rows[order, _STATE], paths.scores[order]
        leads = np.concatenate([[True], states[1:] != states[:-1]])
        if self._search.readings == 1:
            return paths.only(order[leads])
        ranks = np.arange(len(order))
        leader = np.maximum.accumulate(ranks * leads)
        close = (scores >= scores[leader] - self._search.lattice_beam) & (
            ranks - leader < self._search.readings
        )
        order = order[close]
        keys = paths.rows[order, _DIGEST] * _MIXER + paths.rows[order, _STATE]
        return paths.only(order[np.unique(keys, return_index=True)[1]])

    def _spans(self, finished: Whole, word: int, times: NDArray[np.float64]) -> tuple[Span, ...]:
        spans: list[Span] = []
        while word:
            label, word, first, last = finished[word]
            if first < 0:
                continue
            span = span_between(self._labels[label], times[first], times[last], spans[-1:])
            spans.append(
                replace(span, end=spans.pop().end) if spans and spans[-1].label == CONTINUED else span
            )
        return tuple(reversed(spans))
