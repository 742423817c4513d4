"""Slips into English: calling one, paying for it, and taking it back on appeal."""

from dataclasses import replace

from gibble.games.gibberers import familiarity
from gibble.games.gibberers.board import Talk
from gibble.games.gibberers.enlighten import after_paying, hangs_on_appeal
from gibble.games.gibberers.phases import Slip
from gibble.games.gibberers.rounds import end_enlighten
from gibble.games.gibberers.state import AnyPhase, Enlightening
from gibble.games.gibberers.talk import add_talk, doubtful_line, only_allowed
from gibble.games.moves import TABLE, BestReading, Line, Move, Phonics, Step, line


def slip(state: Enlightening, move: Move, _: Phonics) -> Step[AnyPhase]:
    """The move does not carry the English that was heard, so nothing can repeat it."""
    now, guess, no = state.now, move.guess or BestReading(TABLE, ""), state.basic("no")
    doubt, met = now.doubts + 1, familiarity.meeting(state, no.spelling, key="gibberers.in_passing")
    news = [line("gibberers.slip", word=no), *met.news]
    if not state.has_slipped:
        news.append(line("gibberers.can_appeal"))
    state = familiarity.hearing(met.state, no.spelling).with_now(
        slips=now.slips + 1,
        unconfirmed_slip=state.options.referee == "strict",
        doubts=doubt,
        appealable=Slip(Talk("sentence", guess.seat, only_allowed(state, guess.sentence), doubt=doubt)),
    )
    return Step(replace(state, has_slipped=True), tuple(news))


def settle_slip(state: Enlightening, last: Slip, move: Move, phonics: Phonics) -> Step[AnyPhase]:
    if move.value == "no":
        return appeal(state, last, move, phonics)
    state = state.with_now(unconfirmed_slip=False, appealable=replace(last, paid=True))
    return after_paying(replace(state, tokens=state.tokens - 1))


def appeal(state: Enlightening, last: Slip, move: Move, _: Phonics) -> Step[AnyPhase]:
    state = state.with_now(slips=state.now.slips - 1, unconfirmed_slip=False, appealable=None)
    relayed: tuple[Line, ...] = ()
    if last.reading.words:
        state, relayed = add_talk(state, last.reading), (doubtful_line(state, last.reading),)
    if last.paid:
        tokens = state.tokens + 1
        news = line("gibberers.taken_back"), line("gibberers.tokens_left", count=tokens)
        return Step(replace(state, tokens=tokens), news, relayed=relayed)
    return Step(state, (line("gibberers.taken_back"),), relayed=relayed)


def let_stand(state: Enlightening, move: Move, _: Phonics) -> Step[AnyPhase]:
    if hangs_on_appeal(state):
        return end_enlighten(state, line("gibberers.slip_stands"), success=False)
    return Step(state.with_now(appealable=None))
