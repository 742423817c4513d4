"""What a table has taught the listener about how it says its words. It holds phones, and is never saved."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gibble_speech.listening import Hearing, Saying, Vocabulary
from gibble_speech.listening.judging import habits

# Each change rebuilds the referee's graphs, and makes it adapt to every voice afresh.
SENTENCES_A_LESSON = 5


@dataclass(frozen=True)
class Lessons:
    in_force: tuple[Saying, ...] = ()
    _all: tuple[Saying, ...] = ()
    _sentences: int = 0

    def overhearing(self, hearing: Hearing) -> "Lessons":
        known = habits.with_sayings(self._all, hearing.sayings)
        if known == self._all:
            return self
        if self._sentences + 1 < SENTENCES_A_LESSON:
            return replace(self, _all=known, _sentences=self._sentences + 1)
        return Lessons(known, known)

    def told(self, hearing: Hearing, said: Sequence[str], language: Vocabulary) -> "Lessons":
        """A player has vouched that these were the words."""
        known = habits.with_sayings(self._all, habits.taught(hearing, said, language))
        return self if known == self._all else Lessons(known, known)
