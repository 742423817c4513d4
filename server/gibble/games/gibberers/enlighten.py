"""Enlighten: answers and hints."""

from dataclasses import replace
from typing import Literal

from gibble.games.gibberers import familiarity, hunches
from gibble.games.gibberers.board import Answer, Coining, Proposal, Talk
from gibble.games.gibberers.coining import publish_support
from gibble.games.gibberers.rounds import disclose_if_plain, end_enlighten
from gibble.games.gibberers.state import HINT_COSTS, AnyPhase, Enlightening
from gibble.games.gibberers.talk import add_talk
from gibble.games.gibberers.words import read_english
from gibble.games.moves import TABLE, Line, Move, Phonics, Step, line

ALTERNATIVES_OFFERED = 3
OVERTIME_SECONDS = 20


def hangs_on_appeal(state: Enlightening) -> bool:
    """The pool is empty unless a slip is taken back. The round waits, since its end tells the answer."""
    last = state.now.appealable
    return state.tokens == 0 and not state.now.answer and last is not None and last.paid


def open_answer(state: Enlightening, move: Move, phonics: Phonics) -> Step[AnyPhase]:
    claim = line("gibberers.claim", i=state.basic("I"), know=state.basic("know"))
    opened = Answer(move.seat, spoken=move.spoken)
    state = state.with_now(answer=opened)
    state = familiarity.using(state, state.basic("I").spelling, state.basic("know").spelling)
    if move.alternatives:
        # The answer followed in the same breath.
        answered = give_answer(state, opened, replace(move, value=move.alternatives[0]), phonics)
        return replace(answered, relayed=(claim,))
    return Step(state, relayed=(claim,)) if move.spoken else Step(state, (claim,))


def give_answer(state: Enlightening, opened: Answer, move: Move, _: Phonics) -> Step[AnyPhase]:
    text = read_english(move.value)
    heard = move.alternatives or opened.alternatives
    others = tuple(other for other in heard if other != text and other.isprintable())
    return Step(
        state.with_now(answer=Answer(opened.seat, text, others[:ALTERNATIVES_OFFERED], spoken=move.spoken))
    )


def withdraw(state: Enlightening, move: Move, _: Phonics) -> Step[AnyPhase]:
    if state.now.overtime:
        return end_enlighten(state, line("gibberers.time_up"), success=False)
    return Step(state.with_now(answer=None), (line("gibberers.withdrawn"),))


def confirm_answer(state: Enlightening, answer: Answer, move: Move, phonics: Phonics) -> Step[AnyPhase]:
    if answer.close:
        # Only the table can say whether it was near enough, and it cannot until it is told the idea.
        state = _noting_verdict(replace(state, tokens=state.tokens - 1), answer, phonics, right=False)
        return end_enlighten(state, line("gibberers.you_be_the_judge"), success=False)
    pays = not state.mentor.bot
    state = state.with_now(answer=replace(answer, confirmed=True, paid=pays))
    return Step(replace(state, tokens=state.tokens - pays), (line("gibberers.answered", answer=answer.text),))


def _noting_verdict(state: Enlightening, answer: Answer, phonics: Phonics, *, right: bool) -> Enlightening:
    verdict: Literal["right", "wrong"] = "right" if right else "wrong"
    state = hunches.noting(state, answer.seat, answer.text, phonics, verdict)
    return add_talk(state, Talk(verdict, answer.seat, answer=answer.text))


def judge(state: Enlightening, answer: Answer, move: Move, phonics: Phonics) -> Step[AnyPhase]:
    if move.value == "close":
        return Step(state.with_now(answer=replace(answer, confirmed=False, close=True)))
    right = move.value == "right"
    state = _noting_verdict(
        replace(state, tokens=state.tokens - (not answer.paid)), answer, phonics, right=right
    )
    word = state.basic("yes" if right else "no")
    met = familiarity.meeting(state, word.spelling, key="gibberers.in_passing")
    state = familiarity.hearing(met.state, word.spelling)
    verdict = (line("gibberers.right" if right else "gibberers.wrong", word=word), *met.news)
    if right or state.now.open_card:
        # With an open card nothing has been told yet, so a slip of the finger can be put right.
        ended = replace(end_enlighten(state, *verdict, success=right), undoable=state.now.open_card)
        return disclose_if_plain(ended, phonics)
    if state.now.overtime:
        return end_enlighten(state, *verdict, line("gibberers.time_up"), success=False)
    return after_paying(state.with_now(answer=None), *verdict)


def after_paying(state: Enlightening, *news: Line) -> Step[AnyPhase]:
    if hangs_on_appeal(state):
        return Step(state, news)
    if state.tokens == 0:
        return end_enlighten(state, *news, line("gibberers.out_of_tokens"), success=False)
    return Step(state, (*news, line("gibberers.tokens_left", count=state.tokens)))


def propose_hint(state: Enlightening, move: Move, phonics: Phonics) -> Step[AnyPhase]:
    hint = next(hint for hint in HINT_COSTS if hint == move.value)
    return agree(state, Proposal(hint, ()), move, phonics)


def propose_giving_up(state: Enlightening, move: Move, phonics: Phonics) -> Step[AnyPhase]:
    return agree(state, Proposal("give_up", ()), move, phonics)


def yet_to_agree(state: Enlightening, proposal: Proposal) -> tuple[int, ...]:
    return tuple(one.seat for one in state.players if not one.bot and one.seat not in proposal.agreed)


def agree(state: Enlightening, proposal: Proposal, move: Move, _: Phonics) -> Step[AnyPhase]:
    """The table speaks for everyone: it is asked "does everyone agree?" first."""
    seats = yet_to_agree(state, proposal) if move.seat == TABLE else (move.seat,)
    return act_if_agreed(state.with_now(proposal=replace(proposal, agreed=proposal.agreed + seats)))


def act_if_agreed(state: Enlightening) -> Step[AnyPhase]:
    proposal = state.now.proposal
    if not proposal or yet_to_agree(state, proposal):
        return Step(state)
    state = state.with_now(proposal=None)
    if proposal.what == "give_up":
        return end_enlighten(state, line("gibberers.gave_up"), success=False)
    hint = proposal.what
    # A half-made Support Word gives way to the hint.
    state = replace(state, tokens=state.tokens - HINT_COSTS[hint])
    state = state.with_now(bought=(*state.now.bought, hint), owed=hint, coining=None)
    news = (line("gibberers.hint_bought", hint=line(f"gibberers.{hint}"), count=state.tokens),)
    if hint == "inspiration":
        return Step(state.with_now(coining=Coining("inspiration", state.now.mentor)), news)
    if hint == "telepathy" and state.now.support and state.now.support_meaning:
        revealed = publish_support(state, state.now.support, state.now.support_meaning)
        return Step(revealed.state, news + revealed.news)
    return Step(state, news)


def decline(state: Enlightening, move: Move, _: Phonics) -> Step[AnyPhase]:
    return Step(state.with_now(proposal=None), (line("gibberers.declined"),))


def point(state: Enlightening, move: Move, _: Phonics) -> Step[AnyPhase]:
    drawing = next(drawing for drawing in state.drawings if drawing.meaning == move.value)
    return Step(
        state.with_now(pointed=drawing, owed=None), (line("gibberers.pointed", meaning=drawing.meaning),)
    )


def time_up(state: Enlightening, move: Move, _: Phonics) -> Step[AnyPhase]:
    """An answer that was begun in time, or a hint that was paid for, earns a last call."""
    now = state.now
    if (now.answer or now.owed) and not now.overtime:
        return Step(state.with_now(overtime=True), (line("gibberers.last_call", count=OVERTIME_SECONDS),))
    return end_enlighten(state, line("gibberers.time_up"), success=False)
