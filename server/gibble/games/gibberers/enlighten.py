"""Enlighten: talking in the new language, answers, hints and slips."""

import re
from dataclasses import replace

from gibble.games.gibberers.board import Answer, Coining, Proposal, Talk
from gibble.games.gibberers.coining import publish_support
from gibble.games.gibberers.rounds import end_enlighten
from gibble.games.gibberers.state import HINT_COSTS, Gibberers
from gibble.games.gibberers.words import read_english
from gibble.games.moves import TABLE, Line, Move, Phonics, Refusal, Step, Word, line
from gibble.games.resemblance import fold

LONGEST_SENTENCE = 30
TALK_REMEMBERED = 60
ALTERNATIVES_OFFERED = 3


def _add_talk(state: Gibberers, talk: Talk) -> Gibberers:
    turns = (*state.now.talk, talk)
    if len(turns) > TALK_REMEMBERED:
        # Answers stay, so that none is paid for twice.
        oldest = next(place for place, turn in enumerate(turns) if not turn.answer)
        turns = turns[:oldest] + turns[oldest + 1 :]
    return state.with_round(talk=turns)


def _split(text: str) -> list[str]:
    return re.findall(r"[^\s.,!?]+", text)


def say(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    allowed: dict[str, Word | str] = {fold(part): part for name in state.names for part in _split(name)}
    allowed |= {term.word.spelling: term.word for term in state.terms}
    said = [fold(part) for part in _split(move.value)]
    if not said:
        raise Refusal("common.empty")
    if len(said) > LONGEST_SENTENCE:
        raise Refusal("gibberers.long_sentence", count=LONGEST_SENTENCE)
    for part in said:
        if part not in allowed:
            # Secret, since the stray word could be the answer.
            raise Refusal("gibberers.not_in_dictionary", secret=True, text=part)
    words = tuple(allowed[part] for part in said)
    spellings = tuple(word if isinstance(word, str) else word.spelling for word in words)
    state = _add_talk(state, Talk("sentence", move.seat, spellings))
    if move.spoken:
        return Step(state)
    key = "gibberers.mentor_says" if move.seat == state.now.mentor else "gibberers.student_says"
    return Step(state, (line(key, sentence=line("common.sentence", items=words)),))


def nudge(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    return Step(_add_talk(state, Talk("nudge", move.seat)))


def open_answer(state: Gibberers, move: Move, phonics: Phonics) -> Step[Gibberers]:
    claim = line("gibberers.claim", i=state.basic("I"), know=state.basic("know"))
    state = state.with_round(answer=Answer(move.seat, spoken=move.spoken))
    if move.alternatives:
        # The answer followed in the same breath.
        return give_answer(state, replace(move, value=move.alternatives[0]), phonics)
    return Step(state, () if move.spoken else (claim,))


def give_answer(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    opened = state.now.answer
    assert opened
    text = read_english(move.value)
    heard = move.alternatives or opened.alternatives
    others = tuple(other for other in heard if other != text and other.isprintable())
    answer = replace(opened, text=text, alternatives=others[:ALTERNATIVES_OFFERED], spoken=move.spoken)
    return Step(state.with_round(answer=answer))


def withdraw(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    return Step(state.with_round(answer=None), (line("gibberers.withdrawn"),))


def confirm_answer(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    answer = state.now.answer
    assert answer
    state = replace(state.with_round(answer=replace(answer, confirmed=True)), tokens=state.tokens - 1)
    return Step(state, (line("gibberers.answered", answer=answer.text),))


def judge(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    answer, right = state.now.answer, move.value == "right"
    assert answer
    state = _add_talk(state, Talk("right" if right else "wrong", answer.seat, answer=answer.text))
    if right:
        return end_enlighten(state, line("gibberers.right", word=state.basic("yes")), success=True)
    verdict = line("gibberers.wrong", word=state.basic("no"))
    if state.now.open_card:
        return end_enlighten(state, verdict, success=False)
    return _after_paying(state.with_round(answer=None), verdict)


def _after_paying(state: Gibberers, *news: Line) -> Step[Gibberers]:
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


def slip(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    """The move does not carry the English that was heard, so nothing can repeat it."""
    state = state.with_round(slips=state.now.slips + 1, unconfirmed_slip=state.options.referee == "strict")
    return Step(state, (line("gibberers.slip", word=state.basic("no")),))


def settle_slip(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    state = state.with_round(unconfirmed_slip=False)
    if move.value == "no":
        return Step(state.with_round(slips=state.now.slips - 1))
    return _after_paying(replace(state, tokens=state.tokens - 1))


def time_up(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    return end_enlighten(state, line("gibberers.time_up"), success=False)
