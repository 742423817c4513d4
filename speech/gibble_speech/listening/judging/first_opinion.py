"""Vosk hears with two graphs: in one allowed speech competes with English, and the other has no English.

A lattice holds only readings near the best, so only the second graph can tell how far English really leads.
Costs are natural logarithms of odds.
"""

import math
import zlib
from dataclasses import replace
from functools import partial

from gibble_speech.audio import RATE
from gibble_speech.listening.capturing.cleaning import audible, missing_lead
from gibble_speech.listening.judging.evidence import Opinion
from gibble_speech.listening.recognizing.accents import phrase_patterns, word_patterns
from gibble_speech.listening.recognizing.ears import Ears
from gibble_speech.listening.recognizing.first_ear import Recognizer, VoskSearch
from gibble_speech.listening.recognizing.graph import Compiled, Graph, Transitions
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.listening.recognizing.noises import GRUNTS, add_noises
from gibble_speech.listening.recognizing.readings import NOISE, Reading, Search
from gibble_speech.listening.recognizing.sound import Sound
from gibble_speech.listening.recognizing.vocabulary import is_english
from gibble_speech.listening.results import Vocabulary

SEARCH = Search(beam=11, lattice_beam=0.5, max_active=1000, readings=1, chunk=30, comparable=True)
ALLOWED_SEARCH = replace(SEARCH, beam=13)
ENGLISH_WORDS = 10_000
ENGLISH_COST = 0.5
# A slip may well be "camel", so frequency counts for less than in a transcript.
FREQUENCY_WEIGHT = 0.7
# By number of phones: a very short word fits any stray syllable.
SHORT_WORD_COSTS = {1: 4.0, 2: 2.5, 3: 0.7}
# Less than the English word that sounds the same, however large the dictionary.
WORD_COST = 3.5


def english_graph(lexicon: Lexicon, count: int = ENGLISH_WORDS) -> Graph:
    """The part of a graph that no vocabulary changes."""
    graph = Graph(lexicon.transitions)
    add_noises(graph)
    graph.add_tree(
        (
            NOISE if text in GRUNTS else text,
            phones,
            ENGLISH_COST + FREQUENCY_WEIGHT * rarity + SHORT_WORD_COSTS.get(len(phones), 0),
        )
        for text, phones, rarity in lexicon.commonest(count)
    )
    return graph


def _with_vocabulary(others: Graph, lexicon: Lexicon, vocabulary: Vocabulary, _: Transitions) -> Compiled:
    graph = others.copy()
    for i, word in enumerate(vocabulary.words):
        graph.add(f"word:{i}", [word_patterns(word)], WORD_COST)
    for i, phrase in enumerate(vocabulary.phrases):
        graph.add(f"phrase:{i}", phrase_patterns(phrase, lexicon), WORD_COST)
    return graph.compile()


class _Pass:
    """One graph's way through an utterance that may still be growing."""

    def __init__(self, search: VoskSearch) -> None:
        self._search = search
        self._recognizer: Recognizer | None = None
        self._length = self._checksum = 0

    def is_within(self, audio: bytes) -> bool:
        """Whether it has been fed this audio's beginning."""
        return self._recognizer is not None and zlib.crc32(audio[: self._length]) == self._checksum

    def catch_up(self, audio: bytes) -> Recognizer:
        if not (self._recognizer and self.is_within(audio)):
            self._recognizer, self._length = self._search.recognizer(), 0
        self._recognizer.feed(audio[self._length :])
        self._length, self._checksum = len(audio), zlib.crc32(audio)
        return self._recognizer

    def finish(self, audio: bytes, opens: float) -> Reading:
        recognizer, self._recognizer = self.catch_up(audio), None
        return next(iter(recognizer.finish(opens)), Reading((), -math.inf))


class FirstOpinion:
    """For one vocabulary."""

    def __init__(self, ears: Ears, english: Graph, vocabulary: Vocabulary) -> None:
        self._mixed, self._allowed = (
            _Pass(ears.vosk(partial(_with_vocabulary, others, ears.lexicon, vocabulary), search))
            for others, search in ((english, SEARCH), (english_graph(ears.lexicon, 0), ALLOWED_SEARCH))
        )

    def so_far(self, sound: Sound) -> list[str]:
        audio = audible(sound.audio)
        if any(map(is_english, labels := self._mixed.catch_up(audio).so_far())):
            self._allowed.catch_up(audio)
        return labels

    def of(self, sound: Sound, sounding: slice) -> Opinion:
        audio, opens = audible(sound.audio), 0.0
        if not self._mixed.is_within(audio):
            lead = missing_lead(sound.audio)
            audio, opens = lead + audio[sounding], (sounding.start - len(lead)) / 2 / RATE
        best = self._mixed.finish(audio, opens)
        allowed = self._allowed.finish(audio, opens) if any(map(is_english, best.labels)) else best
        return Opinion(best, allowed, len(audio) / 2 / RATE)
