"""The graph for ordinary talk: any English, with a strong leaning to how some examples put things.

The examples' trigrams back off to the model's own pairs of words, and those to single words. Where an
example has a slot, any of its members may be said, and in some slots a word that no lexicon holds.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product
from pathlib import Path

import numpy as np

from gibble_speech.keeping import Arrays, fingerprint, kept_arrays
from gibble_speech.listening.recognizing.graph import LAST_PHONES, Compiled
from gibble_speech.listening.recognizing.lexicon import Lexicon, Phones
from gibble_speech.listening.recognizing.network import Network, Node, last_phone
from gibble_speech.listening.recognizing.readings import NOISE
from gibble_speech.listening.results import Slot, Usage
from gibble_speech.ngrams import END, START, History, Ngrams
from gibble_speech.sounds import phones_of, sounds_of

UNKNOWN = "[unknown]"
ENGLISH_WORDS = 20_000
# Of what the examples leave, this much goes to English at large.
ENGLISH_SHARE = 0.6
RAREST_PAIR_COST = 13.5
# A pair earns its place only if it is this much likelier than its second word alone.
LEAST_GAIN = 2.0
# An unknown word fits any sound, so it needs the words around it to call for one.
OUT_OF_PLACE = 0.1
NEW_SENTENCE_COST = 1.5
NOISE_COST = 12.0
LONE_MEMBER_COST = 1.0
HABIT_WEIGHT = 0.7


def kept_talk_graph(lexicon: Lexicon, usage: Usage, cache: Path) -> Compiled:
    """Building takes seconds, so it is done once for each model, set of examples and version of this file."""

    def build() -> Arrays:
        compiled = _Builder(lexicon, usage).build().compile()
        return {name: np.frombuffer(part, np.uint8) for name, part in compiled._asdict().items()}

    arrays = kept_arrays(cache / f"talk-{fingerprint(__file__, lexicon.digest, usage)}.npz", build)
    return Compiled(**{name: part.tobytes() for name, part in arrays.items()})


def ways_to_say(lexicon: Lexicon, usage: Usage) -> Callable[[str], list[Phones]]:
    """For any label of the graph. A slot's member may not be said as it is written: a letter is not."""
    members, said = defaultdict(set), partial(_pronunciations, lexicon, usage)
    for slot in usage.slots.values():
        for label, text, _ in slot.members:
            members[label].add(text)

    @cache
    def ways(label: str) -> list[Phones]:
        texts = members.get(label) or {label}
        return [sum(parts, ()) for text in texts for parts in product(*map(said, text.split()))]

    return ways


def _pronunciations(lexicon: Lexicon, usage: Usage, word: str) -> list[Phones]:
    given = [phones_of(sounds) for sounds in usage.pronunciations.get(word, ())]
    return [*dict.fromkeys(given + lexicon.pronunciations(word))] or [phones_of(sounds_of(word))]


class _Builder:
    def __init__(self, lexicon: Lexicon, usage: Usage) -> None:
        self._lexicon, self._usage = lexicon, usage
        self._model = Ngrams((text.split(), weight) for text, weight in usage.sentences)
        self._graph = Network(lexicon.transitions)
        self._english = {text: math.exp(-cost) for text, _, cost in lexicon.commonest(ENGLISH_WORDS)}
        self._said = cache(partial(_pronunciations, lexicon, usage))
        self._alone = {
            word: ENGLISH_SHARE * self._english.get(word, 0)
            + (1 - ENGLISH_SHARE) * self._model.alone.get(word, 0)
            for word in sorted({*self._english, *self._model.alone})
        }
        for name, slot in usage.slots.items():
            if slot.unknown_cost is not None:
                self._alone[name] *= OUT_OF_PLACE

    def build(self) -> Network:
        graph, after = self._graph, self._successors()
        self._nodes = {history: graph.node(self._last_phones(history[-1])) for history in after}
        self._nodes[()] = graph.root
        self._entrances = {name: graph.node(pauses=False) for name in (END, *self._usage.slots)}
        for history, chances in after.items():
            self._add_history(history, chances)
        # No new sentence starts from the root, since Vosk cannot decode a loop that makes no sound.
        finish = graph.node(pauses=False)
        self._add_history((), {word: chance for word, chance in self._alone.items() if word != END})
        graph.link(graph.root, finish, -math.log(self._alone[END]))
        graph.link(self._entrances[END], finish, 0)
        for name, slot in self._usage.slots.items():
            self._add_slot(slot, self._entrances[name], self._next((name,)))
        graph.add_noise(NOISE, NOISE_COST)
        graph.link(self._entrances[END], self._nodes[START,], NEW_SENTENCE_COST)
        graph.bound(self._nodes[START,], finish)
        return graph

    def _successors(self) -> dict[History, dict[str, float]]:
        model = self._model
        pairs: dict[str, dict[str, float]] = {}
        for first, second, cost in self._lexicon.pairs(self._english, RAREST_PAIR_COST):
            if ENGLISH_SHARE * math.exp(-cost) > LEAST_GAIN * self._alone[second]:
                pairs.setdefault(first, {})[second] = ENGLISH_SHARE * math.exp(-cost)
        after: dict[History, dict[str, float]] = {}
        for last in sorted({*pairs, *(history[-1] for history in model.shares)}):
            own, english = model.shares.get((last,), {}), pairs.get(last, {})
            after[last,] = {
                word: own.get(word, 0) + model.left.get((last,), 1) * english.get(word, self._alone[word])
                for word in sorted({*own, *english})
            }
        for history, own in model.shares.items():
            if len(history) > 1 and history[-1] not in self._usage.slots:
                shorter = after[history[1:]]
                after[history] = {word: own[word] + model.left[history] * shorter[word] for word in own}
        return after

    def _add_history(self, history: History, chances: dict[str, float]) -> None:
        node, words = self._nodes[history], []
        for word, chance in chances.items():
            if word in self._entrances:
                self._graph.link(node, self._entrances[word], -math.log(chance))
            else:
                target = self._next((*history[-1:], word))
                words += [(word, phones, -math.log(chance), target) for phones in self._said(word)]
        self._graph.add_words(node, words)
        if history:
            self._graph.link(node, self._nodes[history[1:]], -math.log(self._model.left.get(history, 1)))

    def _add_slot(self, slot: Slot, entrance: Node, exit: Node) -> None:
        def members(target: Node) -> Iterator[tuple[str, Phones, float, Node]]:
            for label, said, cost in slot.members:
                for parts in product(*map(self._said, said.split())):
                    yield label, sum(parts, ()), cost, target

        graph = self._graph
        if slot.repeats:
            again = graph.node()
            graph.add_words(entrance, members(again))
            graph.link(again, entrance, 0)
            graph.add_words(again, members(exit))
        alone = LONE_MEMBER_COST if slot.repeats else 0
        graph.add_words(
            entrance, ((label, phones, cost + alone, exit) for label, phones, cost, _ in members(exit))
        )
        if slot.unknown_cost is not None:
            pairs = self._lexicon.phone_triples().sum(axis=0) + 1
            costs = -HABIT_WEIGHT * np.log(pairs / pairs.sum(axis=1, keepdims=True))
            graph.add_unknown_word(entrance, exit, UNKNOWN, costs.tolist(), slot.unknown_cost)

    def _next(self, history: History) -> Node:
        return self._nodes.get(history) or self._next(history[1:])

    def _last_phones(self, word: str) -> list[int]:
        return (
            LAST_PHONES
            if word == START or word in self._usage.slots
            else [*map(last_phone, self._said(word))]
        )
