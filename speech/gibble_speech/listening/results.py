"""What the listener is asked to listen for, and what it reports."""

from dataclasses import dataclass
from typing import Literal

from gibble_speech.sounds import Word

Verdict = Literal["legal", "english", "unsure", "silence"]
Kind = Literal["word", "phrase", "english"]


@dataclass(frozen=True)
class Vocabulary:
    """What may be said: invented words, and English words or phrases such as names and commands."""

    words: tuple[Word, ...] = ()
    phrases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Heard:
    """A word or phrase as the vocabulary spells it, or an English word, with its times in seconds."""

    text: str
    kind: Kind
    start: float
    end: float


@dataclass(frozen=True)
class Hearing:
    verdict: Verdict
    heard: tuple[Heard, ...] = ()

    @property
    def words(self) -> tuple[str, ...]:
        """All that was heard, in order."""
        return tuple(item.text for item in self.heard)

    @property
    def english(self) -> tuple[str, ...]:
        return tuple(item.text for item in self.heard if item.kind == "english")


@dataclass(frozen=True)
class Candidate:
    heard: tuple[Heard, ...]
    # How much less likely than the best, as a natural logarithm.
    behind: float


@dataclass(frozen=True)
class Transcript:
    """The likeliest text, empty if nothing was said, and the next likeliest in order."""

    text: str
    alternatives: tuple[str, ...] = ()
