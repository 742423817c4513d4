"""The plain data that passes between the steps: what was heard, and what was meant."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from gibble.games.moves import Offer
from gibble_speech.listening import Candidate, Hearing

# As a natural logarithm: how far behind the best reading that of a mere noise may be.
NEARLY_NOISE = 2.5


@dataclass(frozen=True)
class Readings:
    # As English, the likeliest first.
    english: tuple[Candidate, ...] = ()
    # As the table's language, while that is spoken.
    refereed: Hearing | None = None
    # Word for word, while any sentence at all is asked for.
    dictated: str = ""
    # The second ear's transcript, which leans towards no example, and how sure of it that ear was.
    written: str = ""
    sureness: float = 0
    # It is only a word or two long.
    brief: bool = False
    # As the table's language while that is not spoken, in case one of its words is being asked about.
    in_language: Hearing | None = None

    @property
    def wordless(self) -> bool:
        """As English. Music is read as some short word, unless the second ear finds nothing to write."""
        unwritten = self.sureness > 0 and not any(map(str.isalnum, self.written))
        return not self.english or any(
            not one.heard and one.behind <= NEARLY_NOISE * unwritten for one in self.english
        )

    @property
    def holds_an_unknown_word(self) -> bool:
        return any(item.kind == "unknown" for reading in self.english[:1] for item in reading.heard)


def ranked(readings: Iterable[Candidate]) -> tuple[Candidate, ...]:
    """After their scores have changed."""
    found = sorted(readings, key=lambda one: one.behind)
    return tuple(replace(one, behind=one.behind - found[0].behind) for one in found)


def opening_length(refereed: Hearing, opener: tuple[str, ...]) -> int:
    """How many of the first words make up the opener, or 0. One stray word or gap may be among them."""
    for length in (len(opener), len(opener) + 1):
        first = refereed.heard[:length]
        if tuple(item.text for item in first if item.kind in ("word", "phrase")) == opener:
            return len(first)
    return 0


@dataclass(frozen=True)
class Take:
    """Take an offer as `device`. With no value yet, the host asks for one."""

    device: str
    offer: Offer
    value: str | None
    sounds: str = ""
    alternatives: tuple[str, ...] = ()
    spelt: bool = False

    def is_of(self, other: "Take | None") -> bool:
        """Whether both are of one offer, whatever their values and however often it has been taken."""
        return other is not None and self.subject == other.subject

    @property
    def subject(self) -> tuple[str, str, str, int]:
        return self.device, self.offer.kind, self.offer.about, self.offer.seat


@dataclass(frozen=True)
class Request:
    """Asks for something that is no move. `about` is a number, a spelling, a kind of move or a topic."""

    name: str
    about: str = ""
    # The game and the seat that a question names.
    game: str = ""
    player: int | None = None


@dataclass(frozen=True)
class Reply:
    """To a question that the host put itself, and the game knows nothing of."""

    answer: Literal["yes", "no", "cancel"]


@dataclass(frozen=True)
class Unclear:
    """Meant for the host, but for nothing that it can make out."""


# What an offer takes, if that may be a word that no lexicon holds.
INVENTED = ("word", "letters", "sounds", "name")
LOOK_UPS = ("look_up_word", "look_up_meaning")
FAILED_LOOK_UPS = tuple(map(Request, LOOK_UPS))
UNFINISHED = (Request("attention"), Request("unfinished"))

Intent = Take | Request | Reply | Unclear
# With a yes, with a no, or with "actually" and the like.
Opening = Literal["", "agreeing", "denying", "rethinking"]


@dataclass(frozen=True)
class Option:
    """One thing that an utterance could mean. None is talk between the players."""

    intent: Intent | None
    # Its share of the wording, in the readings and in the transcript, and its value's share of that.
    heard: float = 0
    written: float = 0
    value_share: float = 1
    others: tuple[Take, ...] = ()
    # Those of the examples that speak for it.
    sections: tuple[str, ...] = ()


@dataclass(frozen=True)
class Meant:
    # None for talk between the players.
    intent: Intent | None = None
    # Whether there is no doubt worth a question: about the intent, and about the intent with this value.
    plain: bool = True
    sure: bool = True
    chance: float = 1.0
    # The same offer with other values, the likeliest first, and whether those are as likely as this one.
    others: tuple[Take, ...] = ()
    torn: bool = False
    woken: bool = False
    # It is nothing but words such as "well" and "okay".
    lead_in: bool = False
    # Both ears heard the very same sentence.
    ears_agree: bool = False
    # It ends in letters, so more may follow.
    spelling: bool = False
    opening: Opening = ""
    # Either ear caught a word of protest anywhere in it, such as "not" or "meant".
    protests: bool = False
    # It takes the last move back, to give it another value if it has one.
    corrects: bool = False
    # It broke the language rule, unless something excuses it.
    english: bool = False
    # The offer to say a sentence, with the best reading of talk that is not surely in the table's language.
    guess: Take | None = None
    # More moves of the same kind, and a second request.
    also: tuple[Take, ...] = ()
    then: "tuple[Meant, ...]" = ()

    @property
    def disputes(self) -> bool:
        """Whether it takes an offer that is about an utterance which may have been misheard."""
        return isinstance(self.intent, Take) and bool(self.intent.offer.voice.disputes)
