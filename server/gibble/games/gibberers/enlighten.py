"""Enlighten: answers and hints."""

from dataclasses import replace

from gibble.games.gibberers import familiarity
from gibble.games.gibberers.board import Answer, Coining, Proposal, Talk
from gibble.games.gibberers.coining import publish_support
from gibble.games.gibberers.rounds import disclose_if_plain, end_enlighten
from gibble.games.gibberers.state import HINT_COSTS, Gibberers
from gibble.games.gibberers.talk import add_talk
from gibble.games.gibberers.words import read_english
from gibble.games.moves import TABLE, Line, Move, Phonics, Step, line

ALTERNATIVES_OFFERED = 3
OVERTIME_SECONDS = 20


def open_answer(state: Gibberers, move: Move, phonics: Phonics) -> Step[Gibberers]:
    claim = line("gibberers.claim", i=state.basic("I"), know=state.basic("know"))
    state = state.with_round(answer=Answer(move.seat, spoken=move.spoken))
    state = familiarity.using(state, state.basic("I").spelling, state.basic("know").spelling)
    if move.alternatives:
        # The answer followed in the same breath.
        answered = give_answer(state, replace(move, value=move.alternatives[0]), phonics)
        return replace(answered, relayed=(claim,))
    return Step(state, relayed=(claim,)) if move.spoken else Step(state, (claim,))


def give_answer(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    opened = state.now.answer
    assert opened
    text = read_english(move.value)
    heard = move.alternatives or opened.alternatives
    others = tuple(other for other in heard if other != text and other.isprintable())
    answer = replace(opened, text=text, alternatives=others[:ALTERNATIVES_OFFERED], spoken=move.spoken)
    return Step(state.with_round(answer=answer))


def withdraw(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    if state.now.overtime:
        return end_enlighten(state, line("gibberers.time_up"), success=False)
    return Step(state.with_round(answer=None), (line("gibberers.withdrawn"),))


def confirm_answer(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    answer = state.now.answer
    assert answer
    state = replace(state.with_round(answer=replace(answer, confirmed=True)), tokens=state.tokens - 1)
    return Step(state, (line("gibberers.answered", answer=answer.text),))


def judge(state: Gibberers, move: Move, phonics: Phonics) -> Step[Gibberers]:
    answer, right = state.now.answer, move.value == "right"
    assert answer
    state = add_talk(state, Talk("right" if right else "wrong", answer.seat, answer=answer.text))
    word = state.basic("yes" if right else "no")
    state = familiarity.hearing(state, word.spelling)
    verdict = line("gibberers.right" if right else "gibberers.wrong", word=word)
    if right or state.now.open_card:
        # With an open card nothing has been told yet, so a slip of the finger can be put right.
        ended = replace(end_enlighten(state, verdict, success=right), undoable=state.now.open_card)
        return disclose_if_plain(ended, phonics) if move.spoken and right else ended
    if state.now.overtime:
        return end_enlighten(state, verdict, line("gibberers.time_up"), success=False)
    return after_paying(state.with_round(answer=None), verdict)


def after_paying(state: Gibberers, *news: Line) -> Step[Gibberers]:
    if state.hangs_on_appeal:
        return Step(state, news)
    if state.tokens == 0:
        return end_enlighten(state, *news, line("gibberers.out_of_tokens"), success=False)
    return Step(state, (*news, line("gibberers.tokens_left", count=state.tokens)))


def propose_hint(state: Gibberers, move: Move, phonics: Phonics) -> Step[Gibberers]:
    hint = next(hint for hint in HINT_COSTS if hint == move.value)
    return agree(state.with_round(proposal=Proposal(hint, ())), move, phonics)


def propose_giving_up(state: Gibberers, move: Move, phonics: Phonics) -> Step[Gibberers]:
    return agree(state.with_round(proposal=Proposal("give_up", ())), move, phonics)


def agree(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    """The table speaks for everyone: it is asked "does everyone agree?" first."""
    proposal = state.now.proposal
    assert proposal
    seats = state.yet_to_agree if move.seat == TABLE else (move.seat,)
    return act_if_agreed(state.with_round(proposal=replace(proposal, agreed=proposal.agreed + seats)))


def act_if_agreed(state: Gibberers) -> Step[Gibberers]:
    proposal = state.round.proposal if state.round else None
    if not proposal or state.yet_to_agree:
        return Step(state)
    state = state.with_round(proposal=None)
    if proposal.what == "give_up":
        return end_enlighten(state, line("gibberers.gave_up"), success=False)
    hint = proposal.what
    # A half-made Support Word gives way to the hint.
    state = replace(state, tokens=state.tokens - HINT_COSTS[hint], coining=None)
    state = state.with_round(hints=(*state.now.hints, hint), owed=hint)
    news = (line("gibberers.hint_bought", hint=line(f"gibberers.{hint}"), count=state.tokens),)
    if hint == "inspiration":
        return Step(replace(state, coining=Coining("inspiration", state.now.mentor)), news)
    if hint == "telepathy" and state.now.support_meaning:
        revealed = publish_support(state, state.now.support_meaning)
        return Step(revealed.state, news + revealed.news)
    return Step(state, news)


def decline(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    return Step(state.with_round(proposal=None), (line("gibberers.declined"),))


def point(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    drawing = next(drawing for drawing in state.drawings if drawing.meaning == move.value)
    return Step(
        state.with_round(pointed=drawing, owed=None), (line("gibberers.pointed", meaning=drawing.meaning),)
    )


def time_up(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    """An answer that was begun in time, or a hint that was paid for, earns a last call."""
    now = state.now
    if (now.answer or now.owed) and not now.overtime:
        return Step(state.with_round(overtime=True), (line("gibberers.last_call", count=OVERTIME_SECONDS),))
    return end_enlighten(state, line("gibberers.time_up"), success=False)
