"""Hears an utterance with two graphs: in one allowed speech competes with English, and the other has none.

A lattice holds only readings near the best, so only the second graph can tell how far English really leads.
Costs are natural logarithms of odds.
"""

import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gibble_speech.audio import RATE
from gibble_speech.listening.capturing.cleaning import audible, missing_lead, sounding
from gibble_speech.listening.judging import habits, verdicts
from gibble_speech.listening.judging.evidence import Opinion
from gibble_speech.listening.recognizing.decoder import Decoder, Reading, Recognizer, Search
from gibble_speech.listening.recognizing.graph import Graph, PhoneGraph
from gibble_speech.listening.recognizing.lexicon import Lexicon, Phones
from gibble_speech.listening.recognizing.noises import GRUNTS, NOISE, add_noises
from gibble_speech.listening.recognizing.vocabulary import is_english, with_vocabulary, word_of
from gibble_speech.listening.results import Hearing, Vocabulary
from gibble_speech.sounds import Pronounced

SEARCH = Search(beam=11, lattice_beam=0.5, max_active=1000, readings=1, chunk=30, comparable=True)
ALLOWED_SEARCH = replace(SEARCH, beam=13, aligned="phones")
ENGLISH_WORDS = 10_000
ENGLISH_COST = 0.5
# A slip may well be "camel", so frequency counts for less than in a transcript.
FREQUENCY_WEIGHT = 0.7
# By number of phones: a very short word fits any stray syllable.
SHORT_WORD_COSTS = {1: 4.0, 2: 2.5, 3: 0.7}
# Less than the English word that sounds the same, however large the dictionary.
WORD_COST = 3.5
KEPT_SPEAKERS = 12
# After ten minutes Vosk starts afresh by itself, and out of step with our chunks.
LONGEST_ADAPTATION_SECONDS = 300


def english_graph(lexicon: Lexicon) -> Graph:
    """The part of the referee's graph that no vocabulary changes."""

    def entries() -> Iterator[tuple[str, Phones, float]]:
        for text, phones, rarity in lexicon.commonest(ENGLISH_WORDS):
            cost = ENGLISH_COST + FREQUENCY_WEIGHT * rarity + SHORT_WORD_COSTS.get(len(phones), 0)
            yield NOISE if text in GRUNTS else text, phones, cost

    graph = Graph(lexicon.transitions)
    add_noises(graph)
    graph.add_tree(entries())
    return graph


class _Pass:
    """One graph's way through an utterance that may still be growing."""

    def __init__(self, decoder: Decoder) -> None:
        self._decoder = decoder
        self._recognizer: Recognizer | None = None
        self._length = self._checksum = 0

    @property
    def heard_seconds(self) -> float:
        return self._recognizer.heard_seconds if self._recognizer else 0.0

    def is_within(self, sound: bytes) -> bool:
        """Whether it has been fed this sound's beginning."""
        return self._length > 0 and zlib.crc32(sound[: self._length]) == self._checksum

    def catch_up(self, sound: bytes) -> Recognizer:
        self._recognizer = self._recognizer or self._decoder.recognizer()
        if self._length and not self.is_within(sound):
            self._recognizer.finish()
            self._length = 0
        self._recognizer.feed(sound[self._length :])
        self._length, self._checksum = len(sound), zlib.crc32(sound)
        return self._recognizer

    def finish(self, sound: bytes) -> tuple[Reading, float]:
        """The best reading, and the seconds that it was scored on."""
        recognizer, self._length = self.catch_up(sound), 0
        seconds = recognizer.seconds
        return next(iter(recognizer.finish()), Reading((), -math.inf)), seconds


class Referee:
    """For one vocabulary. A `speaker` names a microphone that is one person's, whose voice it adapts to."""

    def __init__(self, model: Path, english: Graph, lexicon: Lexicon, vocabulary: Vocabulary) -> None:
        self.vocabulary, self._lexicon = vocabulary, lexicon
        noises = PhoneGraph(lexicon.transitions)
        add_noises(noises)
        self._decoders = [
            Decoder(model, with_vocabulary(others, lexicon, vocabulary, WORD_COST).compile(), search)
            for others, search in ((english, SEARCH), (noises, ALLOWED_SEARCH))
        ]
        self._passes: dict[str, tuple[_Pass, _Pass]] = {}

    def follow(self, audio: bytes, speaker: str = "") -> tuple[str, ...]:
        sound = audible(audio)
        mixed, allowed = self._passes_for(speaker, sound)
        labels = mixed.catch_up(sound).so_far()
        if self._needs_both_graphs(labels, speaker):
            allowed.catch_up(sound)
        return tuple(word.spelling for word in self._words(labels))

    def hear(self, audio: bytes, speaker: str = "") -> Hearing:
        return verdicts.judge(self.opinions(audio, speaker), self.vocabulary, self._lexicon)

    def opinions(self, audio: bytes, speaker: str = "") -> Iterator[Opinion]:
        """Each is decoded when it is asked for, and is adapted to the voice by the one before."""
        if not (kept := sounding(audio)):
            return
        sound, offset = audible(audio), 0.0
        mixed, allowed = self._passes_for(speaker, sound)
        if not mixed.is_within(sound):
            lead = missing_lead(audio)
            sound, offset = lead + sound[kept], (kept.start - len(lead)) / 2 / RATE
        if not speaker:
            del self._passes[speaker]
        best, seconds = mixed.finish(sound)
        if not self._needs_both_graphs(best.labels, speaker):
            yield Opinion(best, best, seconds, offset)
            return
        yield Opinion(best, allowed.finish(sound)[0], seconds, offset)
        best, seconds = mixed.finish(sound)
        yield Opinion(best, allowed.finish(sound)[0], seconds, offset)

    def _passes_for(self, speaker: str, sound: bytes) -> tuple[_Pass, _Pass]:
        """Both must have heard the same before, or they are not adapted alike and their scores differ."""
        passes = self._passes.pop(speaker, None)
        adapted = speaker and passes and passes[0].heard_seconds < LONGEST_ADAPTATION_SECONDS
        if not passes or not (adapted or passes[0].is_within(sound)):
            passes = _Pass(self._decoders[0]), _Pass(self._decoders[1])
        self._passes = dict([*self._passes.items(), (speaker, passes)][-KEPT_SPEAKERS:])
        return passes

    def _words(self, labels: Sequence[str]) -> list[Pronounced]:
        return [word for label in labels if (word := word_of(label, self.vocabulary))]

    def _needs_both_graphs(self, labels: Sequence[str], speaker: str) -> bool:
        return bool(speaker) or any(map(is_english, labels)) or self._is_learning(labels)

    def _is_learning(self, labels: Sequence[str]) -> bool:
        sayings = self.vocabulary.sayings
        return sayings is not None and not all(habits.is_known(word, sayings) for word in self._words(labels))
