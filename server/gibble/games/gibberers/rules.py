"""Gibberers: invent a language together, and teach each other ideas in nothing else."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, TypeAlias

from gibble.games.cards import SHORT_SCHEDULE, Card, Drawing
from gibble.games.gibberers import (
    coining,
    ending,
    enlighten,
    familiarity,
    founding,
    hunches,
    moving_on,
    practice,
    rounds,
    slips,
    talk,
)
from gibble.games.gibberers.phases import Naming
from gibble.games.gibberers.state import AnyPhase, Gibberers, Options
from gibble.games.gibberers.views import view
from gibble.games.moves import Move, Phonics, Player, Refusal, Step, check_offered

# Offers are the law, so each handler names the phases that its move is offered in, and gets no other.
Handler: TypeAlias = Callable[[Gibberers[Any], Move, Phonics], Step[AnyPhase]]


def start(
    players: Sequence[Player], drawings: Sequence[Drawing], deck: Sequence[Card], options: Options, seed: int
) -> Step[AnyPhase]:
    """Cards are drawn in the order of `deck`."""
    for generation, needs in enumerate(options.schedule, 1):
        has = sum(card.generation == generation for card in deck)
        if has < needs:
            key = "small_deck" if has >= SHORT_SCHEDULE[generation - 1] else "tiny_deck"
            raise Refusal(f"gibberers.{key}", generation=generation, has=has, needs=needs)
    seated = tuple(players)
    return Step(Gibberers(seed, seated, seated, options, tuple(drawings), tuple(deck), Naming()))


def apply(state: AnyPhase, move: Move, phonics: Phonics) -> Step[AnyPhase]:
    check_offered(view(state, move.seat, phonics), move)
    return MOVES[move.kind](state, move, phonics)


def _about(matter: str, handler: Callable[[Gibberers[Any], Any, Move, Phonics], Step[AnyPhase]]) -> Handler:
    """For a move that is offered only while one of its phase's matters is open: the handler is given it."""
    return lambda state, move, phonics: handler(state, attrgetter(matter)(state.now), move, phonics)


MOVES: dict[str, Handler] = {
    "name": founding.name_civilization,
    "rechristen": founding.rechristen,
    "quick_start": founding.quick_start,
    "teach_us": founding.teach_us,
    "introduce": founding.introduce,
    "respond": practice.respond,
    "move_on": practice.move_on,
    "skip_practice": practice.skip,
    "looked_up": familiarity.looked_up,
    "meaning": _about("coining", coining.choose_meaning),
    "coin": _about("coining", coining.coin),
    "pronounce": _about("coining", coining.pronounce),
    "reread": _about("coining", coining.reread),
    "suggest": _about("coining", coining.suggest),
    "keep": _about("coining", coining.keep),
    "support": coining.begin_support,
    "drop_support": coining.drop_support,
    "reveal_support": _about("support", coining.reveal_support),
    "redraw": rounds.redraw,
    "entry": rounds.pick_entry,
    "say": talk.say,
    "mend": talk.mend,
    "nudge": talk.nudge,
    "invite": talk.invite,
    "hunch": hunches.note,
    "know": enlighten.open_answer,
    "answer": _about("answer", enlighten.give_answer),
    "withdraw": enlighten.withdraw,
    "confirm": _about("answer", enlighten.confirm_answer),
    "judge": _about("answer", enlighten.judge),
    "hint": enlighten.propose_hint,
    "give_up": enlighten.propose_giving_up,
    "agree": _about("proposal", enlighten.agree),
    "decline": enlighten.decline,
    "point": enlighten.point,
    "slip": slips.slip,
    "settle_slip": _about("appealable", slips.settle_slip),
    "appeal": _about("appealable", slips.appeal),
    "let_stand": slips.let_stand,
    "time_up": enlighten.time_up,
    "disclose": rounds.disclose,
    "overrule": rounds.overrule,
    "not_near": rounds.let_verdicts_stand,
    "bonus": rounds.buy_bonus,
    "next": moving_on.ready,
    "honour": ending.honour,
    "note": ending.note,
    "finish": moving_on.ready,
}
