"""Asks each ear for its opinion of an utterance, and keeps their graphs for the languages being spoken."""

from dataclasses import replace
from functools import cached_property

from gibble_speech.listening.judging.evidence import Opinions
from gibble_speech.listening.judging.first_opinion import FirstOpinion, english_graph
from gibble_speech.listening.judging.second_opinion import SecondOpinion, english_loop
from gibble_speech.listening.judging.verdicts import judge
from gibble_speech.listening.recognizing.ears import Ears, Shelf
from gibble_speech.listening.recognizing.graph import Graph
from gibble_speech.listening.recognizing.sound import Sound
from gibble_speech.listening.recognizing.vocabulary import word_of
from gibble_speech.listening.recognizing.word_loop import WordLoop
from gibble_speech.listening.results import Hearing, Vocabulary

# Vosk cannot share an acoustic model between graphs, so each language holds two copies.
KEPT_LANGUAGES = 8
# A language that nobody has spoken for this long has most likely gone home.
IDLE_SECONDS = 600


class Referee:
    def __init__(self, ears: Ears) -> None:
        self._ears = ears
        self._firsts, self._seconds = (Shelf(KEPT_LANGUAGES, IDLE_SECONDS) for _ in range(2))

    def prepare(self, vocabulary: Vocabulary) -> None:
        if self._ears.first:
            self._first(vocabulary)
        if self._ears.second:
            self._second(vocabulary)

    def follow(self, sound: Sound, vocabulary: Vocabulary) -> tuple[str, ...]:
        if self._ears.first:
            labels = self._first(vocabulary).so_far(sound)
            return tuple(word.spelling for label in labels if (word := word_of(label, vocabulary)))
        return tuple(item.text for item in self.hear(sound, vocabulary).heard if item.kind == "word")

    def hear(self, sound: Sound, vocabulary: Vocabulary) -> Hearing:
        opinions = self.opinions(sound, vocabulary)
        return judge(opinions, vocabulary, self._ears.lexicon) if opinions else Hearing("silence")

    def opinions(self, sound: Sound, vocabulary: Vocabulary) -> Opinions | None:
        """None for silence."""
        if not sound.sounding:
            return None
        with sound.meanwhile("frames"):
            first = self._first(vocabulary).of(sound, sound.sounding) if self._ears.first else None
        if sound.frames:
            return self._second(vocabulary).beside(first, sound.frames)
        return Opinions(first.allowed, first) if first else None

    def _first(self, vocabulary: Vocabulary) -> FirstOpinion:
        """Vosk learns nothing, so a lesson costs it no new graph."""
        unlearnt = replace(vocabulary, sayings=())
        self._firsts.drop(lambda old: _is_earlier(old, unlearnt))
        return self._firsts.get(unlearnt, lambda: FirstOpinion(self._ears, self._english_graph, unlearnt))

    def _second(self, vocabulary: Vocabulary) -> SecondOpinion:
        self._seconds.drop(lambda old: _is_earlier(old, vocabulary))
        return self._seconds.get(
            vocabulary, lambda: SecondOpinion(self._ears.lexicon, self._english_loop, vocabulary)
        )

    @cached_property
    def _english_graph(self) -> Graph:
        return english_graph(self._ears.lexicon)

    @cached_property
    def _english_loop(self) -> WordLoop:
        return english_loop(self._ears.lexicon)


def _is_earlier(old: Vocabulary, new: Vocabulary) -> bool:
    """Whether it is the same table's language, before a word, a player or a lesson was added."""
    return old != new and set(old.words) <= set(new.words) and set(old.phrases) <= set(new.phrases)
