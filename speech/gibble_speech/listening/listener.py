"""The one door to hearing: keeps the graphs, and sends each utterance through the right one."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

from gibble_speech.audio import RATE
from gibble_speech.coining import English
from gibble_speech.errors import SpeechError
from gibble_speech.listening.capturing.cleaning import clean
from gibble_speech.listening.judging.referee import Referee, english_graph
from gibble_speech.listening.recognizing import anagrams, answers, dictation, learning, talk
from gibble_speech.listening.recognizing.accents import tokens_of
from gibble_speech.listening.recognizing.decoder import Decoder, Reading, Search, Span, pooled
from gibble_speech.listening.recognizing.graph import Graph
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.listening.recognizing.talk_graph import kept_talk_graph
from gibble_speech.listening.results import Candidate, Hearing, Transcript, Usage, Vocabulary
from gibble_speech.sounds import Pronounced, sounds_of, stressed

# Vosk cannot share an acoustic model between graphs, so each kept graph holds a copy.
KEPT_GRAPHS = 4
COMMON_WORDS = 2000

Kept = TypeVar("Kept", Decoder, Referee)


class Listener:
    """For one thread at a time."""

    def __init__(self, model: Path, cache: Path, usage: Usage | None = None) -> None:
        self._model = model
        self._lexicon = Lexicon(model, cache)
        self._english = english_graph(self._lexicon)
        self._kept: OrderedDict[Hashable, Decoder | Referee] = OrderedDict()
        # Some damage shows only when Vosk first decodes.
        self.follow(bytes(RATE), Vocabulary())
        self._talk = usage and Decoder(model, kept_talk_graph(self._lexicon, usage, cache), talk.SEARCH)
        if usage:
            self._sounds()

    def prepare(self, vocabulary: Vocabulary) -> None:
        """Build the graphs now, so that the first `hear` need not."""
        self._referee(vocabulary)

    def hear(self, audio: bytes, vocabulary: Vocabulary, speaker: str = "") -> Hearing:
        """`speaker` names a microphone that is one person's, so that each utterance adapts the next."""
        return self._referee(vocabulary).hear(audio, speaker)

    def follow(self, audio: bytes, vocabulary: Vocabulary, speaker: str = "") -> tuple[str, ...]:
        """The dictionary's words in an utterance so far. What is decoded here need not be decoded again."""
        return self._referee(vocabulary).follow(audio, speaker)

    def prepare_answers(self, favoured: tuple[str, ...]) -> None:
        self._answers(favoured)

    def transcribe(self, audio: bytes, favoured: tuple[str, ...]) -> Transcript:
        """Any English, with each favoured text equally likelier than the rest."""
        sound, _ = clean(audio)
        decoder = self._answers(favoured)
        readings = decoder.decode(sound)
        if answers.is_close(readings):
            readings = pooled([readings, decoder.decode(sound, rehearse=True)])
        return answers.transcript(readings, favoured)

    def talk(
        self, audio: bytes, within: float = 0, letters: str = "", favoured: tuple[str, ...] = ()
    ) -> tuple[Candidate, ...]:
        """The likeliest readings of ordinary talk, best first.

        An unknown word in a reading that is at most `within` behind the best is heard again by itself, which
        takes time, and spelt from `letters` if they are given. With `favoured`, an answer is expected, and
        the word that it may be gets a second opinion from `transcribe`.
        """
        if not self._talk:
            raise SpeechError("This listener was given no examples of talk.")
        sound, offset = clean(audio)
        readings = talk.ranked(self._talk.decode(sound))
        if favoured and readings and (telling := talk.telling_word(readings[0], self._lexicon)):
            readings = self._with_second_opinion(readings, telling, sound, favoured)
        word = talk.unknown_word(readings, within, short=bool(letters))
        guesses = self._guesses(talk.cut_out(sound, word), letters) if word else []
        if word and guesses and letters:
            readings = talk.by_likeness(readings, word, guesses, self._lexicon)
        return talk.candidates(readings, self._lexicon, offset, word, guesses)

    def write_down(self, audio: bytes) -> str:
        return dictation.written_down(self._model, clean(audio)[0])

    def prepare_spellings(self, letters: str) -> None:
        self._spellings(letters)

    def spellings(self, audio: bytes, letters: str) -> tuple[str, ...]:
        """The likeliest ways to spell the one word said, using each of a few letters at most once."""
        sound, _ = clean(audio)
        readings = self._spellings(letters).decode(sound)
        # A room's echo may pass for a second word.
        alone = [one for one in readings if len(one.spans) == 1] or [one for one in readings if one.spans]
        longest = (max(one.spans, key=lambda span: span.end - span.start) for one in alone)
        return tuple(dict.fromkeys(span.label for span in longest))

    def learn(self, audio: bytes) -> Pronounced:
        """The sounds of the one word said, and a spelling for them."""
        return self._learnt(audio, learning.SPEEDS)[0]

    def english(self) -> English:
        common = self._lexicon.commonest(COMMON_WORDS)
        return English(tuple(Pronounced(text, stressed(phones, on_first=True)) for text, phones, _ in common))

    def pronunciations(self, count: int) -> dict[str, list[str]]:
        """The commonest English words' sounds. The lexicon marks no stress, so the first vowel takes it."""
        known: dict[str, list[str]] = {}
        for text, phones, _ in self._lexicon.commonest(count):
            known.setdefault(text, []).append(stressed(phones, on_first=True))
        return known

    def _sounds(self) -> Decoder:
        return self._decoder("sounds", lambda: learning.sounds_graph(self._lexicon), learning.SEARCH)

    def _with_second_opinion(
        self, readings: list[Reading], word: Span, sound: bytes, favoured: tuple[str, ...]
    ) -> list[Reading]:
        if word.label.replace("_", " ") in favoured:
            return readings
        heard = self.transcribe(talk.cut_out(sound, word), favoured)
        texts = [text if text in favoured else "" for text in (heard.text, *heard.alternatives)]
        return talk.with_opinions(readings, word, [" ".join(tokens_of(text)) for text in texts])

    def _guesses(self, word: bytes, letters: str) -> list[Pronounced]:
        if letters:
            return [Pronounced(text, sounds_of(text)) for text in self.spellings(word, letters)]
        with suppress(SpeechError):
            return self._learnt(word, learning.SPEEDS[1:2])
        return []

    def _learnt(self, audio: bytes, speeds: Sequence[float]) -> list[Pronounced]:
        return learning.learnt(
            [self._sounds().decode(sound) for sound in learning.slowed(audio, speeds) if sound]
        )

    def _spellings(self, letters: str) -> Decoder:
        return self._decoder(
            ("letters", letters), lambda: anagrams.anagram_graph(self._lexicon, letters), anagrams.SEARCH
        )

    def _referee(self, vocabulary: Vocabulary) -> Referee:
        for old in [key for key in self._kept if isinstance(key, Vocabulary) and vocabulary.outdates(key)]:
            del self._kept[old]
        return self._keep(vocabulary, lambda: Referee(self._model, self._english, self._lexicon, vocabulary))

    def _answers(self, favoured: tuple[str, ...]) -> Decoder:
        return self._decoder(favoured, lambda: answers.answers_graph(self._lexicon, favoured), answers.SEARCH)

    def _decoder(self, key: Hashable, build: Callable[[], Graph], search: Search) -> Decoder:
        return self._keep(key, lambda: Decoder(self._model, build().compile(), search))

    def _keep(self, key: Hashable, build: Callable[[], Kept]) -> Kept:
        if key not in self._kept:
            if len(self._kept) >= KEPT_GRAPHS:
                self._kept.popitem(last=False)
            try:
                self._kept[key] = build()
            except OSError as error:
                raise SpeechError(f"The listener could not write its graph: {error.strerror}.") from error
        self._kept.move_to_end(key)
        return cast(Kept, self._kept[key])
