"""The one door to hearing: keeps the graphs, and sends each utterance through the right one."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cached_property
from pathlib import Path

from gibble_speech.audio import RATE
from gibble_speech.coining import English
from gibble_speech.errors import SpeechError
from gibble_speech.listening import anagrams, answers, commands, learning, referee, verdicts
from gibble_speech.listening.cleaning import clean
from gibble_speech.listening.decoder import Decoder, Search, pooled
from gibble_speech.listening.graph import Graph
from gibble_speech.listening.lexicon import Lexicon
from gibble_speech.listening.results import Candidate, Hearing, Transcript, Vocabulary
from gibble_speech.sounds import Word, stressed

# Vosk cannot share an acoustic model between graphs, so each kept graph holds a copy.
KEPT_GRAPHS = 5
COMMON_WORDS = 2000
# In bytes. The model listens every 30 ms, so audio that starts 15 ms later gives a second opinion.
HALF_A_STEP = 2 * RATE * 15 // 1000


class Listener:
    """Hears whole utterances. For one thread at a time."""

    def __init__(self, model: Path, cache: Path) -> None:
        self._model = model
        self._lexicon = Lexicon(model, cache)
        self._english = referee.english_graph(self._lexicon)
        self._decoders: OrderedDict[Hashable, Decoder] = OrderedDict()
        # Some damage shows only when Vosk first decodes.
        self._referee(Vocabulary()).decode(bytes(RATE // 5))

    def prepare(self, vocabulary: Vocabulary) -> None:
        """Build the graph now, so that the first `hear` need not."""
        self._referee(vocabulary)

    def hear(self, audio: bytes, vocabulary: Vocabulary) -> Hearing:
        sound, offset = clean(audio)
        decoder, seconds = self._referee(vocabulary), len(sound) / 2 / RATE
        opinions = [decoder.decode(sound)]
        if verdicts.is_close(opinions[0], seconds):
            opinions.append(decoder.decode(sound[HALF_A_STEP:]))
        return verdicts.judge(opinions, seconds, vocabulary, offset)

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

    def prepare_commands(self, vocabulary: Vocabulary) -> None:
        self._commands(vocabulary)

    def candidates(self, audio: bytes, vocabulary: Vocabulary) -> tuple[Candidate, ...]:
        """The likeliest readings of a command, best first."""
        sound, offset = clean(audio)
        return commands.candidates(self._commands(vocabulary).decode(sound), vocabulary, offset)

    def prepare_spellings(self, letters: str) -> None:
        self._spellings(letters)

    def spellings(self, audio: bytes, letters: str) -> tuple[str, ...]:
        """The likeliest ways to spell the one word said, using each of a few letters at most once."""
        sound, _ = clean(audio)
        readings = self._spellings(letters).decode(sound)
        return tuple(dict.fromkeys(reading.spans[0].label for reading in readings if len(reading.spans) == 1))

    def learn(self, audio: bytes) -> Word:
        """The sounds of the one word said, and a spelling for them."""
        decoder = self._decoder("sounds", lambda: learning.sounds_graph(self._lexicon), learning.SEARCH)
        return learning.learnt([decoder.decode(sound) for sound in learning.slowed(audio) if sound])

    def english(self) -> English:
        common = self._lexicon.commonest(COMMON_WORDS)
        return English(tuple(Word(text, stressed(phones, on_first=True)) for text, phones, _ in common))

    def pronunciations(self, count: int) -> dict[str, list[str]]:
        """The commonest English words' sounds. The lexicon marks no stress, so the first vowel takes it."""
        known: dict[str, list[str]] = {}
        for text, phones, _ in self._lexicon.commonest(count):
            known.setdefault(text, []).append(stressed(phones, on_first=True))
        return known

    @cached_property
    def _chatter(self) -> Graph:
        return commands.chatter_graph(self._lexicon)

    def _commands(self, vocabulary: Vocabulary) -> Decoder:
        def build() -> Graph:
            return commands.commands_graph(self._chatter, self._lexicon, vocabulary)

        return self._decoder(("commands", vocabulary), build, commands.SEARCH)

    def _spellings(self, letters: str) -> Decoder:
        return self._decoder(
            ("letters", letters), lambda: anagrams.anagram_graph(self._lexicon, letters), anagrams.SEARCH
        )

    def _referee(self, vocabulary: Vocabulary) -> Decoder:
        def build() -> Graph:
            return referee.referee_graph(self._english, self._lexicon, vocabulary)

        return self._decoder(vocabulary, build, referee.SEARCH)

    def _answers(self, favoured: tuple[str, ...]) -> Decoder:
        return self._decoder(favoured, lambda: answers.answers_graph(self._lexicon, favoured), answers.SEARCH)

    def _decoder(self, key: Hashable, build: Callable[[], Graph], search: Search) -> Decoder:
        if key not in self._decoders:
            if len(self._decoders) >= KEPT_GRAPHS:
                self._decoders.popitem(last=False)
            try:
                self._decoders[key] = Decoder(self._model, build(), search)
            except OSError as error:
                raise SpeechError(f"The listener could not write its graph: {error.strerror}.") from error
        self._decoders.move_to_end(key)
        return self._decoders[key]
