"""Values that were read back and turned down, so that no mistake is made twice."""

from dataclasses import dataclass, replace

from gibble.games.moves import Choice, Word, verbatim
from gibble.voice.intents import Take

MOST_GUESSES = 3
# The try at which the host stops asking for the same thing, and lists its other guesses.
LISTS_AFTER = 2


@dataclass(frozen=True)
class Repair:
    """Of one offer's value."""

    rejected: tuple[Take, ...] = ()
    # What else it might have been, the likeliest first.
    guesses: tuple[Take, ...] = ()
    failures: int = 0

    def concerning(self, take: Take) -> "Repair":
        return self if all(take.is_of(other) for other in self.rejected + self.guesses) else Repair()

    def without(self, *takes: Take) -> "Repair":
        return replace(self, rejected=self.rejected + takes, failures=self.failures + 1)

    def with_guesses(self, *takes: Take) -> "Repair":
        return replace(self, guesses=takes + self.guesses)

    def allows(self, take: Take) -> bool:
        """A value may be spelt unless that was just turned down, in case its yes was what failed."""
        return not any(
            (other.value == take.value and (not take.spelt or (other.spelt and other is self.rejected[-1])))
            or (take.sounds and other.sounds == take.sounds)
            for other in self.rejected
        )

    def to_list(self, *, at_once: bool = False) -> tuple[Take, ...]:
        fresh = {take.value: take for take in self.guesses if self.allows(take)}
        return tuple(fresh.values())[:MOST_GUESSES] if at_once or self.failures == LISTS_AFTER else ()


def among(take: Take, guesses: tuple[Take, ...]) -> Take:
    """The same question, with the guesses as its choices."""
    choices = tuple(
        Choice(
            guess.value or "",
            verbatim(Word(guess.value or "", guess.sounds) if guess.sounds else guess.value or ""),
        )
        for guess in guesses
    )
    return Take(take.device, replace(take.offer, choices=choices), None)
