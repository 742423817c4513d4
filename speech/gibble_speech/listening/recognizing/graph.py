"""Builds a decoding graph, for either ear: a loop in which any number of words follow one another.

Vosk's model hears a phone in the light of the one before, so state p, for each phone id p, is the
point between words at which p was last. A phone takes one arc to enter and a self-loop to stay.
"""

import struct
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gibble_speech.listening.recognizing.model_files import (
    ALONE,
    ARC,
    BEGIN,
    END,
    FIRST_PHONE,
    FST_MAGIC,
    INSIDE,
    NOISE,
    PHONE_IDS,
    SILENCE,
    STATE,
)
from gibble_speech.sounds import PHONES

# The phones that may be heard at one place in a word, each with its cost. "" leaves the place out.
Slot = dict[str, float]
Pattern = Sequence[Slot]
# A state, the phone id that led to it, and a cost that is still to be paid.
Tip = tuple[int, int, float]
# The id of the arc that enters a phone, by the phone before and the phone.
Transitions = list[list[int]]

IDS = {phone: FIRST_PHONE + 4 * i for i, phone in enumerate(PHONES)}
LAST_PHONES = [SILENCE, NOISE, *(base + spot for base in IDS.values() for spot in (END, ALONE))]
# For the second ear, which hears a phone alike whatever came before it.
PLAIN: Transitions = [[2 * (phone + 1) for phone in range(PHONE_IDS)]] * PHONE_IDS
_NEVER = float("inf")
CONTINUED = "+"
_HEADER = struct.Struct("<i5si8siiQqqq")


class Compiled(NamedTuple):
    """A graph as an OpenFst `const` file, and its labels."""

    fst: bytes
    symbols: bytes

    @property
    def labels(self) -> list[str]:
        return self.symbols.decode().split()[::2]

    @property
    def tables(self) -> tuple[int, NDArray[Any], NDArray[Any]]:
        """The first state, the states, and their arcs in the same order."""
        *_, start, count, _ = _HEADER.unpack_from(self.fst, len(FST_MAGIC))
        states = np.frombuffer(self.fst, STATE, count, opens := len(FST_MAGIC) + _HEADER.size)
        return start, states, np.frombuffer(self.fst, ARC, offset=opens + states.nbytes)


def exactly(phones: Iterable[str]) -> Pattern:
    return [{phone: 0.0} for phone in phones]


class Graph:
    """Costs are -ln(probability). Each word comes out under the label it was added with."""

    def __init__(self, transitions: Transitions) -> None:
        self._transitions = transitions
        self._states = PHONE_IDS
        self._start, self._finals = SILENCE, list(range(PHONE_IDS))
        self._arcs = array("i")
        self._costs = array("f")
        self._labels = {"<eps>": 0}
        self._openings: dict[tuple[int, float], int] = {}
        self._arc(self._opening(SILENCE, 0.0), SILENCE)

    def copy(self) -> "Graph":
        other = copy(self)
        other._arcs, other._costs = self._arcs[:], self._costs[:]
        other._labels, other._openings = dict(self._labels), dict(self._openings)
        return other

    def add_noise(self, label: str, cost: float) -> None:
        self._arc(self._opening(NOISE, cost), NOISE, label=label)

    def add_tree(self, entries: Iterable[tuple[str, Sequence[str], float]]) -> None:
        """Many words, each a label, phones and a cost, sharing their beginnings."""
        loop = {phone: phone for phone in LAST_PHONES}
        self._grow(((label, phones, cost, loop) for label, phones, cost in entries), self._opening)

    def add(self, label: str, words: Sequence[Sequence[Pattern]], cost: float) -> None:
        """One word or phrase, each word in any of its patterns. Later words come out as CONTINUED."""
        tips: list[Tip] | None = None
        for i, patterns in enumerate(words):
            ends = [tip for pattern in patterns for tip in self._spell(pattern, tips, cost)]
            last = i == len(words) - 1
            joints = {phone: phone if last else self._state() for _, phone, _ in ends}
            for state, phone, owed in ends:
                self._arc(state, joints[phone], cost=owed, label=CONTINUED if i else label)
            if not last:
                tips = [(state, phone, 0.0) for phone, state in joints.items()]
                tips.append((self._enter(tips, SILENCE), SILENCE, 0.0))

    def add_any_sounds(self, costs: list[list[list[float]]], cost: float) -> None:
        """Any word of two phones or more, with a label for each phone.

        `costs[a][b][c]` is for phone c after a and b, by index in PHONES; one more index is a word's edge.
        """
        edge, ids = len(PHONES), list(IDS.values())
        inner = {(a, b): self._state() for a in range(edge + 1) for b in range(edge)}
        for b, name in enumerate(PHONES):
            self._arc(self._opening(ids[b] + BEGIN, cost + costs[edge][edge][b]), inner[edge, b], label=name)
            for c, following in enumerate(PHONES):
                for spot, earlier in ((BEGIN, [edge]), (INSIDE, range(edge))):
                    tips = [(inner[a, b], ids[b] + spot, costs[a][b][c]) for a in earlier]
                    self._arc(self._enter(tips, ids[c] + INSIDE), inner[b, c], label=following)
                    last = self._enter(tips, ids[c] + END, costs[b][c][edge])
                    self._arc(last, ids[c] + END, label=following)

    def compile(self) -> Compiled:
        rows = np.frombuffer(self._arcs, np.int32).reshape(-1, 4)
        order = np.argsort(rows[:, 0], kind="stable")
        source = rows[order, 0]
        arcs = np.empty(len(rows), ARC)
        arcs["to"], arcs["input"], arcs["output"] = rows[order, 1:].T
        arcs["cost"] = np.frombuffer(self._costs, np.float32)[order]
        states = np.empty(self._states, STATE)
        states["final"] = _NEVER
        states["final"][self._finals] = 0
        states["arcs"] = np.bincount(source, minlength=self._states)
        states["first"] = np.cumsum(states["arcs"]) - states["arcs"]
        states["silent"] = np.bincount(source[arcs["input"] == 0], minlength=self._states)
        states["mute"] = np.bincount(source[arcs["output"] == 0], minlength=self._states)
        header = _HEADER.pack(5, b"const", 8, b"standard", 2, 0, 1, self._start, len(states), len(arcs))
        symbols = "".join(f"{label} {number}\n" for label, number in self._labels.items())
        return Compiled(FST_MAGIC + header + states.tobytes() + arcs.tobytes(), symbols.encode())

    def _grow(
        self,
        entries: Iterable[tuple[str, Sequence[str], float, Mapping[int, int]]],
        opening: Callable[[int, float], int],
    ) -> None:
        """A tree of words, each leading to the state that it gives for its last phone."""
        # Cheapest first, so that each branch charges its cheapest word's cost as early as it can:
        # paid only at the end, a cost would let hopeless words crowd the beam.
        nodes: dict[tuple[int, int], tuple[int, float]] = {}
        for label, phones, cost, target in sorted(entries, key=lambda entry: entry[2]):
            state, before, paid = -1, 0, 0.0
            for i, name in enumerate(phones):
                phone = IDS[name] + place(i == 0, i == len(phones) - 1)
                if (state, phone) not in nodes:
                    if i == 0:
                        nodes[state, phone] = opening(phone, cost), cost
                    else:
                        nodes[state, phone] = self._enter([(state, before, cost - paid)], phone), cost
                (state, paid), before = nodes[state, phone], phone
            self._arc(state, target[before], cost=cost - paid, label=label)

    def _spell(self, pattern: Pattern, after: list[Tip] | None, cost: float) -> list[Tip]:
        """The arcs of one pattern, from the given tips or else from between words. Returns its ends."""
        skips = [slot.get("", _NEVER) for slot in pattern]
        ends: list[Tip] = []
        tips: list[Tip] = []
        for i, slot in enumerate(pattern):
            lead, tail = sum(skips[:i]), sum(skips[i + 1 :])
            grown = [(state, phone, owed + skips[i]) for state, phone, owed in tips if skips[i] < _NEVER]
            for name, price in slot.items():
                for last in (True, False):
                    if not name or (tail == _NEVER if last else i == len(pattern) - 1):
                        continue
                    reached, due = (ends, tail) if last else (grown, 0.0)
                    if tips:
                        phone = IDS[name] + place(False, last)
                        reached.append((self._enter(tips, phone, price), phone, due))
                    if lead < _NEVER:
                        phone = IDS[name] + place(True, last)
                        state = self._enter(after, phone) if after else self._opening(phone, cost)
                        reached.append((state, phone, lead + price + due))
            tips = grown
        return ends

    def _opening(self, phone: int, cost: float) -> int:
        """The state reached by starting a word with this phone, whatever came before."""
        if (phone, cost) not in self._openings:
            self._openings[phone, cost] = self._enter([(last, last, cost) for last in LAST_PHONES], phone)
        return self._openings[phone, cost]

    def _enter(self, tips: Sequence[Tip], phone: int, cost: float = 0.0) -> int:
        entered: dict[int, int] = {}
        for state, before, owed in tips:
            transition = self._transitions[before][phone]
            if transition not in entered:
                entered[transition] = inside = self._state()
                self._arc(inside, inside, transition - 1)
            self._arc(state, entered[transition], transition, owed + cost)
        if len(entered) == 1:
            return inside
        joint = self._state()
        for inside in entered.values():
            self._arc(inside, joint)
        return joint

    def _state(self) -> int:
        self._states += 1
        return self._states - 1

    def _arc(
        self, source: int, to: int, transition: int = 0, cost: float = 0.0, label: str = "<eps>"
    ) -> None:
        self._arcs.extend((source, to, transition, self._labels.setdefault(label, len(self._labels))))
        self._costs.append(cost)


def place(first: bool, last: bool) -> int:
    return (ALONE if last else BEGIN) if first else (END if last else INSIDE)
