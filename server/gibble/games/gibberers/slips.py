"""Slips into English: calling one, paying for it, and taking it back on appeal."""

from dataclasses import replace

from gibble.games.gibberers.board import Talk
from gibble.games.gibberers.enlighten import after_paying
from gibble.games.gibberers.rounds import end_enlighten
from gibble.games.gibberers.state import Gibberers, Slip
from gibble.games.gibberers.talk import add_talk, doubtful_line, only_allowed
from gibble.games.moves import TABLE, BestReading, Line, Move, Phonics, Step, line


def slip(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    """The move does not carry the English that was heard, so nothing can repeat it."""
    now, guess = state.now, move.guess or BestReading(TABLE, "")
    doubt = now.doubts + 1
    news = [line("gibberers.slip", word=state.basic("no"))]
    if not state.has_slipped:
        news.append(line("gibberers.can_appeal"))
    state = state.with_round(
        slips=now.slips + 1,
        unconfirmed_slip=state.options.referee == "strict",
        doubts=doubt,
        appealable=Slip(Talk("sentence", guess.seat, only_allowed(state, guess.sentence), doubt=doubt)),
    )
    return Step(replace(state, has_slipped=True), tuple(news))


def settle_slip(state: Gibberers, move: Move, phonics: Phonics) -> Step[Gibberers]:
    if move.value == "no":
        return appeal(state, move, phonics)
    last = state.now.appealable
    state = state.with_round(unconfirmed_slip=False, appealable=last and replace(last, paid=True))
    return after_paying(replace(state, tokens=state.tokens - 1))


def appeal(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    # An older save may hold the question about a slip, and nothing else of it.
    last = state.now.appealable
    state = state.with_round(slips=state.now.slips - 1, unconfirmed_slip=False, appealable=None)
    relayed: tuple[Line, ...] = ()
    if last and last.reading.words:
        state, relayed = add_talk(state, last.reading), (doubtful_line(state, last.reading),)
    if last and last.paid:
        tokens = state.tokens + 1
        news = line("gibberers.taken_back"), line("gibberers.tokens_left", count=tokens)
        return Step(replace(state, tokens=tokens), news, relayed=relayed)
    return Step(state, (line("gibberers.taken_back"),), relayed=relayed)


def let_stand(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    if state.hangs_on_appeal:
        return end_enlighten(state, line("gibberers.slip_stands"), success=False)
    return Step(state.with_round(appealable=None))
