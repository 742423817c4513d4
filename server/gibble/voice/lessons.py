"""What a table teaches the listener about how it says its words. The room keeps it, as phones."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Protocol

from gibble_speech.listening import Hearing, Saying, Vocabulary
from gibble_speech.listening.judging import learning
from gibble_speech.sounds import phones_of, sound_distance

# Each change is saved, and rebuilds the second ear's words.
SENTENCES_A_LESSON = 5
REMEMBERED_TRIES = 3
# Of `sound_distance`: two tries at coining that are this alike were of one word.
SAME_WORD = 0.3


class Keeper(Protocol):
    # For each invented word, the ways that it was said.
    sayings: Mapping[str, tuple[str, ...]]

    def keep_sayings(self, sayings: Mapping[str, tuple[str, ...]]) -> None: ...


class Lessons:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._overheard: list[list[Saying]] = []
        self._tries: list[str] = []

    @property
    def in_force(self) -> tuple[Saying, ...]:
        kept = self._keeper.sayings.items()
        return learning.latest([Saying(text, phones_of(way)) for text, ways in kept for way in ways])

    def overhear(self, hearing: Hearing, language: Vocabulary) -> None:
        """Nobody vouches for these words, so they never push out a saying that is kept."""
        counts = Counter(saying.spelling for saying in self.in_force)
        wanted = {text for text in hearing.words if counts[text] < learning.KEPT_A_WORD}
        if hearing.verdict == "legal" and wanted:
            sayings = learning.sayings_in(hearing, hearing.allowed_words, language)
            self._overheard.append([saying for saying in sayings if saying.spelling in wanted])
        if len(self._overheard) >= SENTENCES_A_LESSON:
            self._keep([])

    def tell(self, hearing: Hearing, said: Sequence[str], language: Vocabulary, *, disputed: bool) -> None:
        """It is known, or a player says, that these were the words."""
        self._keep(learning.sayings_in(hearing, said, language, disputed=disputed))

    def coin(self, spelling: str, sounds: str) -> None:
        """Whoever was misheard and tries again has said the word twice."""
        self._tries = [*self._tries, sounds][-REMEMBERED_TRIES:]
        alike = (one for one in self._tries if sound_distance(one, sounds) <= SAME_WORD)
        self._keep([Saying(spelling, phones_of(one)) for one in alike])

    def _keep(self, vouched: list[Saying]) -> None:
        overheard, self._overheard = [saying for some in self._overheard for saying in some], []
        ways: dict[str, tuple[str, ...]] = {}
        for saying in learning.latest([*overheard, *self.in_force, *vouched]):
            ways[saying.spelling] = (*ways.get(saying.spelling, ()), " ".join(saying.phones))
        if ways != self._keeper.sayings:
            self._keeper.keep_sayings(ways)
