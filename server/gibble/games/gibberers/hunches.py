"""What the Students thought that the word meant. It is English, so it is private until the round is over."""

from dataclasses import replace
from typing import Literal

from gibble.games.answers import NEAR_ENOUGH, nearness
from gibble.games.cards import Entry
from gibble.games.credit import Credit, credit
from gibble.games.gibberers.board import Hunch, Lesson
from gibble.games.gibberers.phases import AfterRound, Enlighten
from gibble.games.gibberers.state import AnyPhase, Enlightening, Gibberers
from gibble.games.gibberers.words import read_english
from gibble.games.moves import MOST_SEATS, TABLE, Line, Move, Phonics, Step, line

# A Student's latest. The table may own up to one for every seat.
HUNCHES_EACH = 3
HUNCHES_TOLD = 2


def signed(by: Credit) -> tuple[int | None, str]:
    """A stand-in's doings count for nobody's seat."""
    return (None, f"{by.name}'s bot") if by.stand_in else (by.seat, by.name)


def _of(state: AnyPhase, seat: int, text: str) -> Hunch:
    return Hunch(None, "", text) if seat == TABLE else Hunch(*signed(credit(state.players, seat)), text)


def weighed(hunch: Hunch, entry: Entry, phonics: Phonics) -> Hunch:
    near = round(nearness(hunch.text, entry.meanings, phonics), 2)
    right = hunch.verdict == "right" if hunch.verdict else near >= NEAR_ENOUGH
    return replace(hunch, right=right, nearness=near)


def _adding(hunches: tuple[Hunch, ...], new: Hunch) -> tuple[Hunch, ...]:
    own = [hunch for hunch in hunches if hunch.seat == new.seat and not hunch.verdict]
    others = [hunch for hunch in own if hunch.text.casefold() != new.text.casefold()]
    room = (HUNCHES_EACH if new.seat else MOST_SEATS) - (not new.verdict)
    return (*(hunch for hunch in hunches if hunch not in own or hunch in others[-room:]), new)


def noting(
    state: Enlightening, seat: int, text: str, phonics: Phonics, verdict: Literal["", "right", "wrong"] = ""
) -> Enlightening:
    hunch, entry = replace(_of(state, seat, text), verdict=verdict), state.now.entry
    return state.with_now(
        hunches=_adding(state.now.hunches, weighed(hunch, entry, phonics) if entry else hunch)
    )


def note(state: Gibberers[Enlighten | AfterRound], move: Move, phonics: Phonics) -> Step[AnyPhase]:
    """After the round it is owned up to, which is how a player without a phone keeps one private."""
    text = read_english(move.value)
    if isinstance(state.now, Enlighten):
        return Step(noting(state.at(state.now), move.seat, text, phonics))
    lesson = state.lessons[-1]
    hunch = weighed(_of(state, move.seat, text), lesson.entry, phonics)
    lessons = (*state.lessons[:-1], replace(lesson, hunches=_adding(lesson.hunches, hunch)))
    return Step(replace(state, lessons=lessons), (_thought(hunch),), undoable=True)


def own(now: Enlighten, seat: int) -> tuple[str, ...]:
    return tuple(hunch.text for hunch in now.hunches if hunch.seat == seat and not hunch.verdict)


def overruled(lesson: Lesson) -> Lesson:
    """The nearest of the answers that were turned down is the one that was near enough."""
    wrong = (hunch for hunch in reversed(lesson.hunches) if hunch.verdict == "wrong")
    if not (best := max(wrong, key=lambda hunch: hunch.nearness, default=None)):
        return lesson
    return replace(
        lesson,
        solver=best.name,
        solver_seat=best.seat,
        wrong=tuple(answer for answer in lesson.wrong if answer != best.text),
        hunches=tuple(
            replace(one, verdict="right", right=True) if one is best else one for one in lesson.hunches
        ),
    )


def wildest(lesson: Lesson) -> list[Hunch]:
    return sorted((hunch for hunch in lesson.hunches if not hunch.right), key=lambda hunch: hunch.nearness)


def told(lesson: Lesson, success: bool) -> list[Line]:
    """The answers were heard at the time. Of the rest, the wildest, from different heads."""
    private = [hunch for hunch in wildest(lesson) if not hunch.verdict]
    by_seat = {hunch.seat: hunch for hunch in reversed(private)}
    lines = [_thought(hunch) for hunch in private if by_seat[hunch.seat] is hunch][:HUNCHES_TOLD]
    knew = tuple(dict.fromkeys(hunch.name for hunch in lesson.hunches if hunch.right))
    if knew and not success:
        lines.append(line("gibberers.knew_all_along", names=line("common.list", items=knew)))
    return lines


def _thought(hunch: Hunch) -> Line:
    return line("gibberers.thought", name=hunch.name or line("gibberers.somebody"), hunch=hunch.text)
