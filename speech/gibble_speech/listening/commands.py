"""Hears which of some expected phrases was said.

Unlike the referee, it leans towards the phrases, and leaves the choice among its readings to a caller
who knows which of them make sense. English is there only to soak up chatter.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from gibble_speech.listening.accents import phrase_patterns, word_patterns
from gibble_speech.listening.anagrams import ANAGRAM_SEARCH, anagram_graph
from gibble_speech.listening.cleaning import clean
from gibble_speech.listening.decoder import Decoder, Reading, Search, Span
from gibble_speech.listening.graph import Graph
from gibble_speech.listening.listener import Listener
from gibble_speech.listening.noises import NOISE
from gibble_speech.listening.results import Heard, Vocabulary
from gibble_speech.sounds import stressed

SEARCH = Search(beam=16, lattice_beam=7, max_active=3000, readings=30)
CHATTER_WORDS = 2000
CHATTER_PENALTY = 3.0
PHRASE_COST = 4.0
NOISE_COST = 5.0


@dataclass(frozen=True)
class Candidate:
    heard: tuple[Heard, ...]
    # How much less likely than the best, as a natural logarithm.
    behind: float


class CommandListener(Listener):
    def prepare_commands(self, vocabulary: Vocabulary) -> None:
        self._commands(vocabulary)

    def candidates(self, audio: bytes, vocabulary: Vocabulary) -> tuple[Candidate, ...]:
        """The likeliest readings, best first."""
        sound, offset = clean(audio)
        return _candidates(self._commands(vocabulary).decode(sound) if sound else [], vocabulary, offset)

    def pronunciations(self, count: int) -> dict[str, list[str]]:
        """The commonest English words' sounds, in one call for a caller in another process."""
        known: dict[str, list[str]] = {}
        for text, phones, _ in self._lexicon.commonest(count):
            known.setdefault(text, []).append(stressed(phones, on_first=True))
        return known

    def prepare_spellings(self, letters: str) -> None:
        self._spellings(letters)

    def spellings(self, audio: bytes, letters: str) -> tuple[str, ...]:
        """The likeliest ways to spell the one word said, using each of a few letters at most once."""
        sound, _ = clean(audio)
        readings = self._spellings(letters).decode(sound) if sound else []
        return tuple(dict.fromkeys(reading.spans[0].label for reading in readings if len(reading.spans) == 1))

    def _spellings(self, letters: str) -> Decoder:
        return self._decoder(
            ("spellings", letters), lambda: anagram_graph(self._lexicon, letters), ANAGRAM_SEARCH
        )

    @cached_property
    def _chatter(self) -> Graph:
        graph = Graph(self._lexicon.transitions)
        graph.add_noise(NOISE, NOISE_COST)
        common = self._lexicon.commonest(CHATTER_WORDS)
        graph.add_tree((text, phones, cost + CHATTER_PENALTY) for text, phones, cost in common)
        return graph

    def _commands(self, vocabulary: Vocabulary) -> Decoder:
        def build() -> Graph:
            graph = self._chatter.copy()
            for place, word in enumerate(vocabulary.words):
                graph.add(f"word:{place}", [word_patterns(word)], PHRASE_COST)
            for place, phrase in enumerate(vocabulary.phrases):
                graph.add(f"phrase:{place}", phrase_patterns(phrase, self._lexicon), PHRASE_COST)
            return graph

        return self._decoder(("commands", vocabulary), build, SEARCH)


def _candidates(readings: Sequence[Reading], vocabulary: Vocabulary, offset: float) -> tuple[Candidate, ...]:
    def heard(span: Span) -> Heard:
        start, end = max(0.0, span.start + offset), max(0.0, span.end + offset)
        kind, _, place = span.label.partition(":")
        if not place:
            return Heard(span.label, "english", start, end)
        if kind == "word":
            return Heard(vocabulary.words[int(place)].spelling, "word", start, end)
        return Heard(vocabulary.phrases[int(place)], "phrase", start, end)

    return tuple(
        Candidate(
            tuple(heard(span) for span in reading.spans if span.label != NOISE),
            readings[0].score - reading.score,
        )
        for reading in readings
    )
