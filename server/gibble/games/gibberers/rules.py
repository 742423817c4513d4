"""Gibberers: invent a language together, and teach each other ideas in nothing else."""

from collections.abc import Callable, Sequence

from gibble.games.cards import SHORT_SCHEDULE, Card, Drawing
from gibble.games.gibberers import coining, enlighten, familiarity, founding, practice, rounds, slips, talk
from gibble.games.gibberers.board import Term
from gibble.games.gibberers.state import Gibberers, Options
from gibble.games.gibberers.views import view
from gibble.games.moves import Move, Phonics, Player, Refusal, Step, check_offered


def start(
    players: Sequence[Player],
    drawings: Sequence[Drawing],
    deck: Sequence[Card],
    options: Options,
    seed: int,
    inherited: Sequence[Term] = (),
) -> Step[Gibberers]:
    """Cards are drawn in the order of `deck`. `inherited` is an older language's basic words."""
    for generation, needs in enumerate(options.schedule, 1):
        has = sum(card.generation == generation for card in deck)
        if has < needs:
            key = "small_deck" if has >= SHORT_SCHEDULE[generation - 1] else "tiny_deck"
            raise Refusal(f"gibberers.{key}", generation=generation, has=has, needs=needs)
    seated = tuple(players)
    return Step(
        Gibberers(seed, seated, seated, options, tuple(drawings), tuple(deck), dictionary=tuple(inherited))
    )


def apply(state: Gibberers, move: Move, phonics: Phonics) -> Step[Gibberers]:
    check_offered(view(state, move.seat, phonics), move)
    return MOVES[move.kind](state, move, phonics)


MOVES: dict[str, Callable[[Gibberers, Move, Phonics], Step[Gibberers]]] = {
    "name": founding.name_civilization,
    "rechristen": founding.rechristen,
    "quick_start": founding.quick_start,
    "own_words": founding.own_words,
    "teach_us": practice.teach_us,
    "respond": practice.respond,
    "move_on": practice.move_on,
    "skip_practice": practice.skip,
    "looked_up": familiarity.looked_up,
    "introduce": founding.introduce,
    "meaning": coining.choose_meaning,
    "coin": coining.coin,
    "pronounce": coining.pronounce,
    "reread": coining.reread,
    "suggest": coining.suggest,
    "keep": coining.keep,
    "support": coining.begin_support,
    "drop_support": coining.drop_support,
    "reveal_support": coining.reveal_support,
    "redraw": rounds.redraw,
    "entry": rounds.pick_entry,
    "say": talk.say,
    "mend": talk.mend,
    "nudge": talk.nudge,
    "invite": talk.invite,
    "know": enlighten.open_answer,
    "answer": enlighten.give_answer,
    "withdraw": enlighten.withdraw,
    "confirm": enlighten.confirm_answer,
    "judge": enlighten.judge,
    "hint": enlighten.propose_hint,
    "give_up": enlighten.propose_giving_up,
    "agree": enlighten.agree,
    "decline": enlighten.decline,
    "point": enlighten.point,
    "slip": slips.slip,
    "settle_slip": slips.settle_slip,
    "appeal": slips.appeal,
    "let_stand": slips.let_stand,
    "time_up": enlighten.time_up,
    "disclose": rounds.disclose,
    "overrule": rounds.overrule,
    "not_near": rounds.let_verdicts_stand,
    "bonus": rounds.buy_bonus,
    "next": practice.next_round,
    "honour": rounds.honour,
    "note": rounds.note,
    "finish": rounds.finish,
}
