"""The app teaches the language: a few words at a time, said back and then asked for."""

import random
from collections.abc import Sequence
from dataclasses import replace

from gibble.games.chance import roll, shuffled
from gibble.games.gibberers import familiarity, founding
from gibble.games.gibberers.board import Call, Term
from gibble.games.gibberers.familiarity import sense
from gibble.games.gibberers.rounds import begin_round
from gibble.games.gibberers.state import REQUIRED_MEANINGS, Drill, Gibberers
from gibble.games.moves import Line, Move, Phonics, Step, line

FIRST_WORDS, FIRST_BATCH = 8, 4
# Between rounds.
NEW_WORDS, WEAK_BESIDE_NEW, WEAK_ALONE = 3, 2, 4
PASS = "?"


def teach_us(state: Gibberers, move: Move, phonics: Phonics) -> Step[Gibberers]:
    """At the start the app coins whatever is missing, and later it takes the language as it stands."""
    if state.round:
        return _between_rounds(
            _knowing_what_was_said(replace(state, taught=True)), line("gibberers.will_teach")
        )
    news: tuple[Line, ...] = ()
    if not state.civilization:
        state = replace(state, civilization=founding.suggested_names(state, phonics)[0])
        news = (line("gibberers.named_by_the_app", name=state.civilization),)
    state = founding.without_a_doubtful_draft(state, move)
    state = replace(founding.with_basic_words(state, phonics), taught=True, coining=None)
    return _first_words(state, *news, line("gibberers.teaching"))


def _knowing_what_was_said(state: Gibberers) -> Gibberers:
    said = (word for lesson in state.lessons for sentence in lesson.sentences for word in sentence)
    return familiarity.hearing(state, *said, *(state.basic(one).spelling for one in REQUIRED_MEANINGS))


def _first_words(state: Gibberers, *news: Line) -> Step[Gibberers]:
    if len(state.familiar) >= FIRST_WORDS:
        return founding.begin_ritual(replace(state, drill=None), *news)
    return _drill(state, familiarity.unmet(state)[:FIRST_BATCH], (), news)


def next_round(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    return _between_rounds(state) if state.taught else begin_round(state)


def _between_rounds(state: Gibberers, *news: Line) -> Step[Gibberers]:
    # The App Mentor brings new words in as it needs them. A person can use only those that they know of.
    new = () if state.options.app_mentor else familiarity.unmet(state)[:NEW_WORDS]
    weak = familiarity.weak(state)[: WEAK_BESIDE_NEW if new else WEAK_ALONE]
    if not new and not weak:
        return begin_round(state, *news)
    opening = line("gibberers.warm_up") if weak else line("gibberers.new_words", count=len(new))
    return _drill(state, new, weak, (*news, opening))


def _drill(
    state: Gibberers, new: Sequence[Term], weak: Sequence[Term], news: Sequence[Line]
) -> Step[Gibberers]:
    chance, seed = roll(state.seed)
    calls = (
        *(Call("recall", term) for term in weak),
        *(Call("echo", term) for term in new),
        *_questions(state, new, chance),
    )
    return Step(replace(state, seed=seed, phase="practice", drill=Drill((*weak, *new), calls)), tuple(news))


def _questions(state: Gibberers, new: Sequence[Term], chance: random.Random) -> list[Call]:
    """One for each new word. Once the table has a Yes and a No, every other one is answered with those."""
    # The word that was said last is still in the ear.
    order = (*shuffled(new[:-1], chance), *new[-1:])
    can_reply = all(state.basic(reply).spelling in state.familiar for reply in ("yes", "no"))
    return [
        Call("check", term, chance.choice((term, order[place - 1])))
        if can_reply and place % 2
        else Call("recall", term)
        for place, term in enumerate(order)
    ]


def wanted(state: Gibberers, call: Call) -> str:
    """The spelling that answers a call."""
    if call.kind != "check":
        return call.term.word.spelling
    return state.basic("yes" if call.claim == call.term else "no").spelling


def respond(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    drill = state.drilling
    call, spelling = drill.call, drill.call.term.word.spelling
    if call.kind == "echo":
        return _go_on(familiarity.hearing(state, spelling), None)
    if move.value == wanted(state, call):
        state = familiarity.recalling(state, spelling, move.value)
        return _go_on(state, True, line("gibberers.recalled"))
    if _is_worth_asking_again(state):
        state = replace(
            state, drill=replace(drill, calls=(*drill.calls, Call("recall", call.term, again=True)))
        )
    return _reminding(state, "gibberers.remind" if move.value == PASS else "gibberers.not_quite")


def _is_worth_asking_again(state: Gibberers) -> bool:
    """Not as the very next question. Before round 1, what play can begin without waits for a warm-up."""
    drill = state.drilling
    needed = bool(state.round) or drill.call.term.meanings[0] in REQUIRED_MEANINGS
    return needed and not drill.call.again and drill.number + 1 < len(drill.calls)


def move_on(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    """Nothing was heard, perhaps for lack of a microphone."""
    call = state.drilling.call
    if call.kind == "echo":
        return _go_on(familiarity.hearing(state, call.term.word.spelling), None)
    return _reminding(state, "gibberers.remind")


def _reminding(state: Gibberers, key: str) -> Step[Gibberers]:
    term = state.drilling.call.term
    state = familiarity.forgetting(state, term.word.spelling)
    return _go_on(state, False, line(key, word=term.word, meaning=sense(term)))


def _go_on(state: Gibberers, right: bool | None, *news: Line) -> Step[Gibberers]:
    drill = replace(state.drilling, number=state.drilling.number + 1, last=right)
    if drill.number < len(drill.calls):
        if drill.call.kind == "echo" != state.drilling.call.kind:
            news += (line("gibberers.new_words", count=sum(call.kind == "echo" for call in drill.calls)),)
        return Step(replace(state, drill=drill), news)
    if state.round:
        return begin_round(replace(state, drill=None), *news)
    more = (line("gibberers.more_words"),) if len(state.familiar) < FIRST_WORDS else ()
    return _first_words(state, *news, *more)


def skip(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    state = replace(state, drill=None)
    if state.round:
        return begin_round(state)
    # The Ritual tells two of these, and the first verdicts the others.
    required = (state.basic(meaning).spelling for meaning in REQUIRED_MEANINGS)
    return founding.begin_ritual(familiarity.hearing(state, *required))
