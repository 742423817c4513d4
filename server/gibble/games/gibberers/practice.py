"""A warm-up between rounds, once an era at most: new words are said back, and everyone is quizzed."""

import random
from collections.abc import Sequence
from dataclasses import replace

from gibble.games.chance import roll, shuffled
from gibble.games.gibberers import familiarity
from gibble.games.gibberers.board import Call, Reply, Term
from gibble.games.gibberers.familiarity import sense
from gibble.games.gibberers.phases import WarmUp
from gibble.games.gibberers.rounds import begin_round
from gibble.games.gibberers.state import REQUIRED_MEANINGS, AnyPhase, Gibberers
from gibble.games.moves import TABLE, Line, Move, Phonics, Step, line

NEW_WORDS, QUESTIONS = 4, 3
FEWEST_WORDS = 2
PASS = "?"

WarmingUp = Gibberers[WarmUp]


def between_rounds(state: AnyPhase, *news: Line) -> Step[AnyPhase]:
    """An era of one round is too short to be worth it."""
    era = state.options.generations[state.round_number]
    # The App Mentor brings new words in as it needs them. A person can use only those that they know of.
    new = () if state.options.app_mentor else familiarity.unmet(state)[:NEW_WORDS]
    # Every round uses the required words, so they need no practice.
    weak = [term for term in familiarity.weak(state) if term.meanings[0] not in REQUIRED_MEANINGS]
    weak = weak[: 1 if new else QUESTIONS]
    due = state.taught and state.warmed_up < era and state.options.schedule[era - 1] > 1
    if not due or len(new) + len(weak) < FEWEST_WORDS:
        return begin_round(state, *news)
    chance, seed = roll(state.seed)
    questions = (*(Call("recall", term) for term in weak), *_questions(state, new, chance))
    calls = (*(Call("echo", term) for term in new), *questions[:QUESTIONS])
    warming = state.at(WarmUp(mentor=state.mentor.seat, terms=(*new, *weak), calls=calls))
    opening = line("gibberers.new_words", count=len(new)) if new else line("gibberers.warm_up")
    return Step(replace(warming, seed=seed, warmed_up=era), (*news, opening))


def _questions(state: AnyPhase, new: Sequence[Term], chance: random.Random) -> list[Call]:
    """Once the table has a Yes and a No, every other one is answered with those."""
    # The word that was said last is still in the ear.
    order = (*shuffled(new[:-1], chance), *new[-1:])
    can_reply = all(state.basic(reply).spelling in state.familiar for reply in ("yes", "no"))
    return [
        Call("check", term, chance.choice((term, order[place - 1])))
        if can_reply and place % 2
        else Call("recall", term)
        for place, term in enumerate(order)
    ]


def wanted(state: AnyPhase, call: Call) -> str:
    """The spelling that answers a call."""
    if call.kind != "check":
        return call.term.word.spelling
    return state.basic("yes" if call.claim == call.term else "no").spelling


def awaited(state: WarmingUp) -> tuple[int, ...]:
    """Each phone answers for itself, and the table for everyone else."""
    now = state.now
    seats = {player.seat if player.phone else TABLE for player in state.players if not player.bot}
    done = now.ready if now.marked else [reply.seat for reply in now.replies]
    # The result waits for eyes. Whoever goes by ear has heard it.
    return tuple(sorted(seats - {*done, *now.sitting_out, *([TABLE] if now.marked else ())}))


def respond(state: WarmingUp, move: Move, _: Phonics) -> Step[AnyPhase]:
    now = state.now
    reply = Reply(move.seat, move.value, move.value == wanted(state, now.call))
    state = state.with_now(replies=(*now.replies, reply))
    # A word that is said back is no question, so nobody is left with an answer that they did not give.
    return move_on(state) if now.call.kind == "echo" and move.seat == TABLE else go_on_if_all_have(state)


def ready(state: WarmingUp, move: Move) -> Step[AnyPhase]:
    return go_on_if_all_have(state.with_now(ready=(*state.now.ready, move.seat)))


def go_on_if_all_have(state: WarmingUp) -> Step[AnyPhase]:
    return Step(state) if awaited(state) else move_on(state)


def move_on(state: WarmingUp, *_: object) -> Step[AnyPhase]:
    now, spelling = state.now, state.now.call.term.word.spelling
    if now.marked or now.call.kind == "echo":
        return _next_call(state if now.marked else familiarity.hearing(state, spelling))
    right = [reply for reply in now.replies if reply.right]
    known = bool(right) and 2 * len(right) >= len(now.replies)
    state = (familiarity.recalling if known else familiarity.forgetting)(state, spelling).with_now(
        marked=True
    )
    return Step(state, _result(state)) if awaited(state) else _next_call(state, *_result(state))


def _result(state: WarmingUp) -> tuple[Line, ...]:
    replies, term = state.now.replies, state.now.call.term
    right = [reply.seat for reply in replies if reply.right]
    if right and len(right) == len(replies):
        return (line("gibberers.recalled"),)
    tried = not right and any(reply.word != PASS for reply in replies)
    told = line("gibberers.not_quite" if tried else "gibberers.remind", word=term.word, meaning=sense(term))
    names = tuple(state.player(seat).name for seat in right if seat != TABLE)
    return (told, line("gibberers.had_it", names=line("common.list", items=names))) if names else (told,)


def _next_call(state: WarmingUp, *news: Line) -> Step[AnyPhase]:
    number = state.now.number + 1
    if number == len(state.now.calls):
        return begin_round(state, *news)
    return Step(state.with_now(number=number, replies=(), marked=False, ready=()), news)


def skip(state: WarmingUp, move: Move, _: Phonics) -> Step[AnyPhase]:
    """A player speaks only for themself."""
    out = (*state.now.sitting_out, move.seat)
    if move.seat == TABLE or all(player.bot or player.seat in out for player in state.players):
        return begin_round(state)
    return go_on_if_all_have(state.with_now(sitting_out=out))
