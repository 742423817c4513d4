"""A decoding graph in which what may be said next depends on what was said last."""

from collections.abc import Iterable, Sequence

from gibble_speech.listening.recognizing.graph import IDS, LAST_PHONES, Graph, Tip, place
from gibble_speech.listening.recognizing.model_files import BEGIN, END, INSIDE, SILENCE

# A point between words: a state for each phone that may have been the last.
Node = dict[int, int]

PAUSE_COST = 0.5


def last_phone(phones: Sequence[str]) -> int:
    return IDS[phones[-1]] + place(len(phones) == 1, True)


class Network(Graph):
    """`root` is the plain loop that it extends."""

    def __init__(self, transitions: list[list[int]]) -> None:
        super().__init__(transitions)
        self.root: Node = {phone: phone for phone in LAST_PHONES}
        self._finals = []

    def node(self, last_phones: Iterable[int] = LAST_PHONES, *, pauses: bool = True) -> Node:
        node = {phone: self._state() for phone in sorted({SILENCE, *last_phones})}
        if pauses:
            tips = [(state, phone, 0.0 if phone == SILENCE else PAUSE_COST) for phone, state in node.items()]
            self._arc(self._enter(tips, SILENCE), node[SILENCE])
        return node

    def bound(self, start: Node, end: Node) -> None:
        self._start, self._finals = start[SILENCE], list(end.values())

    def link(self, source: Node, target: Node, cost: float) -> None:
        """Passes on without a sound."""
        for phone, state in source.items():
            self._arc(state, target[phone], cost=cost)

    def add_words(self, source: Node, entries: Iterable[tuple[str, Sequence[str], float, Node]]) -> None:
        """Each is a label, phones, a cost, and the node that it leads to."""
        self._grow(entries, lambda phone, cost: self._enter(_tips(source, cost), phone))

    def add_unknown_word(
        self, source: Node, target: Node, label: str, costs: list[list[float]], cost: float
    ) -> None:
        """Any two phones or more. `costs[a][b]` is as in `add_any_sounds`, for pairs."""
        edge, ids = len(IDS), list(IDS.values())
        first = [
            self._enter(_tips(source, cost + costs[edge][a]), phone + BEGIN) for a, phone in enumerate(ids)
        ]
        inner = [self._state() for _ in ids]
        for b, phone in enumerate(ids):
            tips = [
                (states[a], before + position, costs[a][b])
                for states, position in ((first, BEGIN), (inner, INSIDE))
                for a, before in enumerate(ids)
            ]
            self._arc(self._enter(tips, phone + INSIDE), inner[b])
            self._arc(self._enter(tips, phone + END, costs[b][edge]), target[phone + END], label=label)


def _tips(node: Node, cost: float) -> list[Tip]:
    return [(state, phone, cost) for phone, state in node.items()]
