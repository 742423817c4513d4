"""Going on once everyone is ready, or once whoever was awaited has gone."""

from dataclasses import replace

from gibble.games.gibberers import ending, enlighten, practice
from gibble.games.gibberers.board import Board, Hunch, Lesson
from gibble.games.gibberers.phases import AfterRound, Apply, Enlighten, Tally, Taught, WarmUp
from gibble.games.gibberers.state import AnyPhase, Gibberers
from gibble.games.moves import COSTLY, Move, Phonics, Step, View, line

LAST_CALL_SECONDS = 5


def ready(state: Gibberers[AfterRound | WarmUp], move: Move, _: Phonics) -> Step[AnyPhase]:
    if isinstance(now := state.now, WarmUp):
        return practice.ready(state.at(now), move)
    # Around one speaker all have heard the round out and heard this reply, so a last call would be dead air.
    if move.spoken and not any(player.phone for player in state.players if not player.bot):
        return _go_on(state.at(now))
    if readiness := now.readiness.after_next(move.seat, state.players):
        return Step(state.with_now(readiness=readiness))
    return _go_on(state.at(now))


def _go_on(state: Gibberers[AfterRound]) -> Step[AnyPhase]:
    return (
        ending.finish(state.at(state.now)) if isinstance(state.now, Tally) else practice.between_rounds(state)
    )


def with_readiness(state: Gibberers[AfterRound], seat: int, shown: View[Board]) -> View[Board]:
    ends = isinstance(state.now, Tally)
    label, mine = ("finish", "ready_to_finish") if ends else ("next_round", "ready")
    labels = line(f"gibberers.{label}"), line(f"gibberers.{mine}")
    shown = state.now.readiness.staged(shown, state.players, seat, *labels, LAST_CALL_SECONDS)
    if not ends:
        return replace(shown, good_to_stop=shown.board.era_ends)
    # The tally asks for Great Words, so to finish comes second.
    finish = (replace(offer, kind="finish", voice=COSTLY) for offer in shown.offers if offer.kind == "next")
    return replace(
        shown,
        offers=(*(offer for offer in shown.offers if offer.kind != "next"), *finish),
        timers=tuple(replace(timer, kind="finish") for timer in shown.timers),
    )


def reseated(state: AnyPhase) -> Step[AnyPhase]:
    state = _renamed(state)
    match now := state.now:
        case Enlighten():
            return enlighten.act_if_agreed(state.at(now))
        case WarmUp() if now.replies:
            return practice.go_on_if_all_have(state.at(now))
        case Apply() | Tally() if not state.coining and now.readiness.is_complete(state.players):
            return _go_on(state.at(now))
    return Step(state)


def _renamed(state: AnyPhase) -> AnyPhase:
    """A player who takes a new name keeps the credit for what they did under the old one."""
    names: dict[int | None, str] = {player.seat: player.name for player in (*state.players, *state.roster)}

    def hunches(old: tuple[Hunch, ...]) -> tuple[Hunch, ...]:
        return tuple(replace(hunch, name=names.get(hunch.seat, hunch.name)) for hunch in old)

    def lesson(old: Lesson) -> Lesson:
        mentor, solver = names.get(old.mentor_seat, old.mentor), names.get(old.solver_seat, old.solver)
        return replace(old, mentor=mentor, solver=solver, hunches=hunches(old.hunches))

    if isinstance(now := state.now, Taught):
        state = state.with_now(teacher=now.teacher.renamed(state.players), hunches=hunches(now.hunches))
    return replace(state, lessons=tuple(map(lesson, state.lessons)))
