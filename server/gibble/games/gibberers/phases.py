"""What each phase of Gibberers has, beyond what lasts all game. Field names are part of the save format."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeAlias

from gibble.games.cards import Card, Drawing, Entry
from gibble.games.credit import Credit
from gibble.games.gibberers.board import (
    Answer,
    Call,
    Coining,
    Hint,
    Hunch,
    Proposal,
    Reply,
    Talk,
    Term,
)
from gibble.games.moves import Word
from gibble.games.readiness import Readiness


@dataclass(frozen=True)
class Slip:
    # What was said if it was no English. No view shows it before an appeal.
    reading: Talk
    paid: bool = False


@dataclass(frozen=True, kw_only=True)
class Naming:
    phase: Literal["naming"] = "naming"


@dataclass(frozen=True, kw_only=True)
class Founding:
    coining: Coining
    phase: Literal["founding"] = "founding"


@dataclass(frozen=True, kw_only=True)
class Ritual:
    introduced: tuple[int, ...] = ()
    phase: Literal["ritual"] = "ritual"


@dataclass(frozen=True, kw_only=True)
class WarmUp:
    # Of the round before.
    mentor: int
    terms: tuple[Term, ...]
    calls: tuple[Call, ...]
    number: int = 0
    replies: tuple[Reply, ...] = ()
    # The call is closed, and its replies are on show.
    marked: bool = False
    ready: tuple[int, ...] = ()
    sitting_out: tuple[int, ...] = ()
    phase: Literal["practice"] = "practice"

    @property
    def call(self) -> Call:
        return self.calls[self.number]


@dataclass(frozen=True, kw_only=True)
class Round:
    """From Prepare on."""

    mentor: int
    cards: tuple[Card, ...]
    open_card: bool = False


@dataclass(frozen=True, kw_only=True)
class Prepare(Round):
    redrawn: bool = False
    entry: Entry | None = None
    coining: Coining | None = None
    phase: Literal["prepare"] = "prepare"


@dataclass(frozen=True, kw_only=True)
class Taught(Round):
    """From Enlighten on."""

    word: Word
    # Whoever chose the idea and its word, even if they have since left.
    teacher: Credit
    support: Word | None = None
    support_meaning: str = ""
    talk: tuple[Talk, ...] = ()
    hunches: tuple[Hunch, ...] = ()
    bought: tuple[Hint, ...] = ()
    pointed: Drawing | None = None
    slips: int = 0
    newly_met: tuple[str, ...] = ()

    @property
    def turned_down(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(talk.answer for talk in self.talk if talk.kind == "wrong"))


@dataclass(frozen=True, kw_only=True)
class Enlighten(Taught):
    # With an open card, only the Mentor's head holds it.
    entry: Entry | None = None
    coining: Coining | None = None
    answer: Answer | None = None
    proposal: Proposal | None = None
    # A hint that is paid for, and waits for the Mentor.
    owed: Hint | None = None
    # The last slip, until it is too late to take it back.
    appealable: Slip | None = None
    unconfirmed_slip: bool = False
    # How many slips and doubtful sentences there have been.
    doubts: int = 0
    # The time limit has passed, and what was begun in time has a little longer.
    overtime: bool = False
    # The App Mentor has told silent Students that it is their turn.
    invited: bool = False
    phase: Literal["enlighten"] = "enlighten"


@dataclass(frozen=True, kw_only=True)
class Disclose(Taught):
    success: bool
    phase: Literal["disclose"] = "disclose"


@dataclass(frozen=True, kw_only=True)
class Told(Taught):
    """From the moment that everyone knows the idea."""

    entry: Entry
    success: bool
    # The table has said that none of the answers that the app turned down was near enough.
    verdicts_stand: bool = False
    readiness: Readiness = field(default_factory=Readiness)


@dataclass(frozen=True, kw_only=True)
class Apply(Told):
    coining: Coining | None = None
    phase: Literal["apply"] = "apply"


@dataclass(frozen=True, kw_only=True)
class Tally(Told):
    phase: Literal["tally"] = "tally"


@dataclass(frozen=True, kw_only=True)
class Over(Told):
    phase: Literal["over"] = "over"


Phase: TypeAlias = Naming | Founding | Ritual | WarmUp | Prepare | Enlighten | Disclose | Apply | Tally | Over
# Those in which a word can be in the making, and those that follow a round.
Coined: TypeAlias = Founding | Prepare | Enlighten | Apply
AfterRound: TypeAlias = Apply | Tally


def carried(now: Round, shared: type[Round]) -> dict[str, Any]:
    """What the next phase takes over from this one."""
    return {one.name: getattr(now, one.name) for one in fields(shared)}
