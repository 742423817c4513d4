"""What the listener is asked to listen for, and what it reports."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gibble_speech.sounds import Pronounced

Verdict = Literal["legal", "english", "unsure", "silence"]
Kind = Literal["word", "phrase", "english", "unknown"]


@dataclass(frozen=True)
class Models:
    """The folders of the two ears' models. Either alone will do."""

    vosk: Path | None = None
    ear: Path | None = None


@dataclass(frozen=True)
class Saying:
    """The phones with which a word was once said."""

    spelling: str
    phones: tuple[str, ...]


@dataclass(frozen=True)
class Vocabulary:
    """What may be said: invented words, and English words or phrases such as names and commands."""

    words: tuple[Pronounced, ...] = ()
    phrases: tuple[str, ...] = ()
    # How these people have said the words.
    sayings: tuple[Saying, ...] = ()


@dataclass(frozen=True)
class Slot:
    """A blank in example sentences. Each member is a label, the words that are said for it, and a cost."""

    members: tuple[tuple[str, str, float], ...] = ()
    # What it costs to fill it with a word that no lexicon holds, if that may be done.
    unknown_cost: float | None = None
    # Whether it is usually a run of members.
    repeats: bool = False


@dataclass(frozen=True)
class Usage:
    """How people talk: weighted sentences, the slots that they name, and sounds that the model lacks."""

    sentences: tuple[tuple[str, float], ...]
    slots: Mapping[str, Slot]
    pronunciations: Mapping[str, tuple[str, ...]]


@dataclass(frozen=True)
class Heard:
    """A word or phrase of the vocabulary, an English word or an unknown one, with its times in seconds.

    An unknown word has no text: it is a gap.
    """

    text: str
    kind: Kind
    start: float
    end: float
    # The ways to say an English word or, in talk, the likeliest guesses at an unknown one.
    sounded: tuple[Pronounced, ...] = ()


@dataclass(frozen=True)
class Hearing:
    verdict: Verdict
    heard: tuple[Heard, ...] = ()
    # The best reading that has no English, whatever the verdict.
    allowed: tuple[Heard, ...] = ()
    # What the second ear heard, whatever words that makes, but for the vocabulary's phrases.
    phones: tuple[str, ...] = ()
    # The English that it may hold, unless it was legal.
    suspected: tuple[Heard, ...] = ()

    @property
    def allowed_words(self) -> tuple[str, ...]:
        """The dictionary's words in the best reading that holds no English."""
        return tuple(item.text for item in self.allowed if item.kind == "word")

    @property
    def words(self) -> tuple[str, ...]:
        """All that was heard, in order, but for the gaps."""
        return tuple(item.text for item in self.heard if item.text)

    @property
    def english(self) -> tuple[str, ...]:
        return tuple(item.text for item in self.heard if item.kind == "english")


@dataclass(frozen=True)
class Candidate:
    heard: tuple[Heard, ...]
    # How much less likely than the best, as a natural logarithm.
    behind: float


@dataclass(frozen=True)
class Talk:
    # The likeliest first.
    readings: tuple[Candidate, ...]
    # The second ear's free transcript, which is empty without that ear.
    written: str = ""
    # How sure of it that ear was, from 0 to 1.
    sureness: float = 0.0


@dataclass(frozen=True)
class Transcript:
    """The likeliest text, empty if nothing was said, and the next likeliest in order."""

    text: str
    alternatives: tuple[str, ...] = ()
