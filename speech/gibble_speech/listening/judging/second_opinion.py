"""The second ear hears an utterance with and without English, and checks what Vosk made of it."""

from collections.abc import Iterator
from itertools import chain, islice, product

from gibble_speech.listening.judging.evidence import Opinion, Opinions
from gibble_speech.listening.judging.learning import learnt_patterns
from gibble_speech.listening.recognizing.accents import phrase_patterns
from gibble_speech.listening.recognizing.frames import Frames
from gibble_speech.listening.recognizing.graph import exactly
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.listening.recognizing.noises import GRUNTS
from gibble_speech.listening.recognizing.readings import NOISE
from gibble_speech.listening.recognizing.vocabulary import english_in
from gibble_speech.listening.recognizing.word_loop import Entry, WordLoop
from gibble_speech.listening.results import Vocabulary

ENGLISH_WORDS = 5000
# English is cheap here, so that its lead can be measured even where it is not likely.
FREQUENCY_WEIGHT = 0.2
SHORT_WORD_COSTS = {1: 2.0, 2: 1.0, 3: 0.3}
WORD_COST = 2.0
# For a word that Vosk heard in the same place: one of the vocabulary, and an English one.
AGREEING_GAIN, CHECKING_GAIN = 2.0, 1.0
WAYS_A_PHRASE = 8


def english_loop(lexicon: Lexicon) -> WordLoop:
    return WordLoop().with_entries(
        Entry(
            NOISE if text in GRUNTS else text,
            exactly(phones),
            FREQUENCY_WEIGHT * rarity + SHORT_WORD_COSTS.get(len(phones), 0),
        )
        for text, phones, rarity in lexicon.commonest(ENGLISH_WORDS)
    )


def _entries(vocabulary: Vocabulary, lexicon: Lexicon) -> Iterator[Entry]:
    for i, patterns in enumerate(learnt_patterns(vocabulary)):
        yield from (Entry(f"word:{i}", pattern, WORD_COST + cost) for pattern, cost in patterns)
    for i, phrase in enumerate(vocabulary.phrases):
        ways = filter(None, islice(product(*phrase_patterns(phrase, lexicon)), WAYS_A_PHRASE))
        yield from (Entry(f"phrase:{i}", [*chain(*way)], WORD_COST) for way in ways)


class SecondOpinion:
    """For one vocabulary, as it has been learnt so far."""

    def __init__(self, lexicon: Lexicon, english: WordLoop, vocabulary: Vocabulary) -> None:
        entries, self._lexicon = [*_entries(vocabulary, lexicon)], lexicon
        self.allowed, self._mixed = WordLoop().with_entries(entries), english.with_entries(entries)

    def beside(self, first: Opinion | None, frames: Frames) -> Opinions:
        allowed = self.allowed.best(frames)
        own = Opinion(self._mixed.best(frames), allowed, frames.seconds)
        if not first:
            return Opinions(allowed, None, own, frames.phones)
        caption = self.allowed.best(frames, first.allowed.spans, AGREEING_GAIN)
        suspects = english_in(first.best)
        entries = [
            Entry(span.label, exactly(phones), 0)
            for span in suspects
            for phones in self._lexicon.pronunciations(span.label)
        ]
        checked = (
            self.allowed.with_entries(entries).best(frames, suspects, CHECKING_GAIN) if entries else allowed
        )
        return Opinions(caption, first, own, frames.phones, checked)
