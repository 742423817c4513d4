"""The one door to hearing: keeps the graphs, and sends each utterance through the right ones."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import cached_property
from pathlib import Path

from gibble_speech import sentences
from gibble_speech.audio import RATE
from gibble_speech.coining import English
from gibble_speech.errors import SpeechError
from gibble_speech.listening.judging.referee import Referee
from gibble_speech.listening.recognizing import talk
from gibble_speech.listening.recognizing.accents import tokens_of
from gibble_speech.listening.recognizing.anagrams import Anagrams, beside_unknown_words
from gibble_speech.listening.recognizing.answers import Answers
from gibble_speech.listening.recognizing.ears import Ears, Shelf
from gibble_speech.listening.recognizing.first_ear import written_down
from gibble_speech.listening.recognizing.new_words import NewWords
from gibble_speech.listening.recognizing.readings import NOISE, Reading, Span
from gibble_speech.listening.recognizing.rehearing import reheard
from gibble_speech.listening.recognizing.sound import Sound
from gibble_speech.listening.recognizing.talk_graph import kept_talk_graph, ways_to_say
from gibble_speech.listening.results import Hearing, Models, Talk, Transcript, Usage, Vocabulary
from gibble_speech.sounds import Pronounced, stressed

KEPT_DECKS = 2
# A rack takes a second to build, so rooms must not push one another's out. But each is for one turn only.
KEPT_RACKS, RACK_SECONDS = 6, 30
COMMON_WORDS, KNOWN_WORDS = 2000, 20_000
# Speech this short is all one word, even if half of it was read as English.
ONE_WORD_SECONDS = 0.8


def _only(word: Span, sound: Sound, reading: Reading) -> Sound:
    spans = [word, *(span for span in reading.spans if span.label != NOISE)]
    seconds = max(span.end for span in spans) - min(span.start for span in spans)
    return sound if seconds <= ONE_WORD_SECONDS else sound.cut(word)


class Listener:
    """For one thread at a time. Only with a `usage` can it hear `talk`."""

    def __init__(self, models: Models, cache: Path, usage: Usage | None = None) -> None:
        ears = self._ears = Ears(models, cache)
        self._referee, self._decks = Referee(ears), Shelf(KEPT_DECKS)
        self._racks = Shelf(KEPT_RACKS, RACK_SECONDS)
        self._beside_a_word = beside_unknown_words(usage) if usage else {}
        way, search = (ears.by_first, talk.SEARCH) if ears.first else (ears.by_second, talk.EAR_SEARCH)
        self._talk = usage and way(lambda _: kept_talk_graph(ears.lexicon, usage, cache), search)
        self._ways = ways_to_say(ears.lexicon, usage) if usage and ears.first else None
        # Some damage shows only when a model first hears something.
        self.hear(bytes(range(256)) * (RATE // 256), Vocabulary())
        if usage:
            self.coin(b"")

    def prepare(
        self, vocabulary: Vocabulary | None = None, favoured: tuple[str, ...] = (), letters: str = ""
    ) -> None:
        """Builds the graphs for these now, so that the first utterance need not."""
        if vocabulary:
            self._referee.prepare(vocabulary)
        if favoured:
            self._answers(favoured)
        if letters:
            self._speller(letters)

    def hear(self, audio: bytes, vocabulary: Vocabulary) -> Hearing:
        """Whether it keeps to the vocabulary, and its words."""
        return self._referee.hear(self._ears.sound(audio), vocabulary)

    def follow(self, audio: bytes, vocabulary: Vocabulary) -> tuple[str, ...]:
        """The dictionary's words in an utterance so far. What Vosk decodes here, it need not decode again."""
        return self._referee.follow(self._ears.sound(audio), vocabulary)

    def transcribe(self, audio: bytes, favoured: tuple[str, ...]) -> Transcript:
        """A short answer in any English, with each favoured text equally likelier than the rest."""
        return self._answers(favoured).transcribe(self._ears.sound(audio))

    def write_down(self, audio: bytes) -> str:
        """Any English sentence, with no leaning."""
        sound = self._ears.sound(audio)
        if self._ears.first and not self._ears.second:
            return written_down(self._ears.first, sound.cleaned[0])
        return sound.written.text

    def coin(self, audio: bytes, letters: str = "") -> tuple[Pronounced, ...]:
        """The likeliest guesses at one new word, if any was said. It uses each of `letters` at most once."""
        return tuple(self._speller(letters).guesses(self._ears.sound(audio)))

    def talk(
        self, audio: bytes, within: float = 0, letters: str = "", favoured: tuple[str, ...] = ()
    ) -> Talk:
        """Ordinary talk, by both ears at once.

        An unknown word in a reading that is at most `within` behind the best is heard again by itself, which
        takes time, and spelt from `letters` if they are given. With `favoured`, an answer is expected, and
        the word that it may be gets a second opinion from `transcribe`.
        """
        if not self._talk:
            raise SpeechError("This listener was given no examples of talk.")
        sound, lexicon = self._ears.sound(audio), self._ears.lexicon
        with sound.meanwhile("written") if self._ears.first else nullcontext():
            readings = talk.ranked(self._talk(sound))
        if self._ways and sound.frames:
            readings = reheard(readings, sound.frames, self._ways)
        if favoured and readings and (telling := talk.telling_word(readings[0], lexicon)):
            readings = self._with_second_opinion(readings, telling, sound, favoured)
        guesses = []
        if word := talk.unknown_word(readings, within, short=bool(letters)):
            whole = talk.with_its_edges(word, readings, tokens_of(sound.written.text), lexicon)
            guesses = self._speller(letters).guesses(_only(whole, sound, readings[0]))
            if guesses and letters:
                readings = talk.by_likeness(readings, word, guesses, lexicon)
        return Talk(talk.candidates(readings, lexicon, word, guesses), *sound.written)

    def meanings(self, folder: Path, texts: Sequence[str]) -> "sentences.Vectors":
        """By the sentence model in that folder."""
        return sentences.vectors(folder, texts)

    def english(self) -> English:
        """The lexicon marks no stress, so the first vowel takes it."""
        known: dict[str, list[str]] = {}
        for text, phones, _ in self._ears.lexicon.commonest(KNOWN_WORDS):
            known.setdefault(text, []).append(stressed(phones, on_first=True))
        common = (Pronounced(text, way) for text in list(known)[:COMMON_WORDS] for way in known[text])
        return English(tuple(common), known)

    def _with_second_opinion(
        self, readings: list[Reading], word: Span, sound: Sound, favoured: tuple[str, ...]
    ) -> list[Reading]:
        if word.label.replace("_", " ") in favoured:
            return readings
        heard = self._answers(favoured).transcribe(sound.cut(word))
        texts = [text if text in favoured else "" for text in (heard.text, *heard.alternatives)]
        return talk.with_opinions(readings, word, [" ".join(tokens_of(text)) for text in texts])

    def _answers(self, favoured: tuple[str, ...]) -> Answers:
        return self._decks.get(favoured, lambda: Answers(self._ears, favoured))

    def _speller(self, letters: str) -> Anagrams | NewWords:
        if not letters:
            return self._new_words
        return self._racks.get(letters, lambda: Anagrams(self._ears, letters, self._beside_a_word))

    @cached_property
    def _new_words(self) -> NewWords:
        return NewWords(self._ears)
