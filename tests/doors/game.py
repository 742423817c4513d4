"""A whole game that gibble has never heard of: each player picks a door, and a prize is behind one."""

import random
from dataclasses import dataclass, replace

from gibble.games.bots.world_facts import WorldFacts
from gibble.games.chance import roll
from gibble.games.game import Game, Setup, Summary
from gibble.games.moves import Choice, Move, Offer, Phonics, Player, Step, View, check_offered, line, name_of
from gibble.games.settings import Setting

ROUNDS = Setting("door_rounds", ("2", "3"))


@dataclass(frozen=True)
class Doors:
    seed: int
    players: tuple[Player, ...]
    roster: tuple[Player, ...]
    rounds: int
    round: int = 1
    phase: str = "open"
    opened: tuple[int, ...] = ()
    finders: tuple[str, ...] = ()
    game: str = "doors"


@dataclass(frozen=True)
class Board:
    round: int
    finders: tuple[str, ...]


def start(setup: Setup) -> Step[Doors]:
    rounds = int(ROUNDS.of(setup.settings))
    return Step(Doors(setup.chance.getrandbits(62), setup.players, setup.players, rounds))


def view(state: Doors, seat: int, phonics: Phonics) -> View[Board]:
    waiting = tuple(player.seat for player in state.players if player.seat not in state.opened)
    # The second value is the stage: when it changes, earlier offers lapse.
    shown = View(state.phase, str(state.round), line("doors.done"), Board(state.round, state.finders))
    if state.phase == "over":
        return shown
    if seat not in waiting:
        return replace(shown, prompt=line("doors.waiting"), waiting=waiting)
    doors = tuple(Choice(str(number), line("doors.door", number=number), "🚪") for number in (1, 2, 3))
    # A personal offer is each seat's own, so one player's move does not use it up for the others.
    offer = Offer("open_door", line("doors.open"), "choice", doors, personal=True)
    return replace(shown, prompt=line("doors.ask"), offers=(offer,), waiting=waiting)


def apply(state: Doors, move: Move, phonics: Phonics) -> Step[Doors]:
    check_offered(view(state, move.seat, phonics), move)
    chance, seed = roll(state.seed)
    name, found = name_of(state.players, move.seat), chance.randint(1, 3) == int(move.value)
    news = (line("doors.found" if found else "doors.empty", name=name, number=move.value),)
    state = replace(
        state, seed=seed, opened=(*state.opened, move.seat), finders=state.finders + (name,) * found
    )
    if len(state.opened) < len(state.players):
        return Step(state, news)
    if state.round == state.rounds:
        return Step(replace(state, phase="over"), news)
    return Step(replace(state, round=state.round + 1, opened=(), players=state.roster), news)


def bot(
    view: View[Board], seat: int, phonics: Phonics, facts: WorldFacts, chance: random.Random
) -> Move | None:
    return Move(seat, "open_door", str(chance.randint(1, 3))) if view.offers else None


DOORS = Game(
    name="doors",
    picture="🚪",
    players=range(2, 5),
    package=__package__,
    state=Doors,
    board=Board,
    start=start,
    apply=apply,
    view=view,
    bot=bot,
    settings=(ROUNDS,),
    summary=lambda board: Summary({"prizes": len(board.finders)}),
)
