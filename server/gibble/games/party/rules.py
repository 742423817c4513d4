"""One path for every move, whether a finger, a voice, a bot or a timer made it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from gibble.games.family import is_rude
from gibble.games.moves import TABLE, BestReading, Move, Offer, Refusal, Step, check_value, line
from gibble.games.party import evening, homes, hurrying, seating, settings, sharing, starting, table_cards
from gibble.games.party.state import Kept, Party
from gibble.games.party.views import counter, view
from gibble.games.resources import Resources
from gibble.games.settings import is_filtered

UNDO_DEPTH = 10


@dataclass(frozen=True)
class Action:
    """A device taking one of its view's offers."""

    device: str
    offer: str
    value: str = ""
    sounds: str = ""
    # Heard by a microphone, with what else it might have been.
    spoken: bool = False
    alternatives: tuple[str, ...] = ()
    guess: BestReading | None = None


def apply(party: Party, action: Action, resources: Resources) -> Step[Party]:
    offer = next(
        (offer for offer in view(party, action.device, resources).offers if offer.id == action.offer), None
    )
    if offer is None:
        raise Refusal("party.is_paused" if party.paused else "common.not_now")
    value = "" if offer.takes == "nothing" else action.value
    check_value(offer, value)
    if is_filtered(party.settings):
        _check_polite(offer, value)
    move = Move(
        offer.seat,
        offer.kind,
        value,
        offer.about,
        action.sounds,
        action.spoken,
        action.alternatives,
        action.guess,
    )
    if party.evening_is_over:
        party = replace(party, evening=(), evening_is_over=False)
    step = ROOM_MOVES.get(offer.kind, _play)(party, action.device, move, resources)
    step = _ending_skips(party, step, resources)
    taken = {**step.state.taken, counter(offer): party.taken.get(counter(offer), 0) + 1}
    after = replace(step.state, taken=taken)
    if after.match and (party.playing or after.playing):
        after = evening.noting_cast(after)
        after = after if after.playing else evening.remembering(after, resources)
    return Step(after, step.news, relayed=step.relayed)


def _check_polite(offer: Offer, value: str) -> None:
    if offer.takes in ("word", "letters"):
        # The games drop the gaps in a word, so the filter must too.
        value = "".join(filter(str.isalnum, value))
    # The host's own decks may hold what the filter would refuse.
    is_own_english = offer.takes == "english" and all(value != choice.value for choice in offer.choices)
    if (is_own_english or offer.takes in ("name", "word", "letters")) and is_rude(value):
        raise Refusal("party.rude")


def _play(party: Party, device: str, move: Move, resources: Resources) -> Step[Party]:
    assert party.match
    played = resources.game_of(party.match).apply(party.match, move, resources.phonics)
    if played.bookkeeping:
        return Step(replace(party, match=played.state))
    kept = (*party.kept, Kept(party.match, device))[-UNDO_DEPTH:] if played.undoable else ()
    loan = sharing.end_spent_loan(party, replace(party, match=played.state, kept=kept), device, resources)
    after = table_cards.noting_played(loan.state, resources)
    return Step(after, loan.news + played.news, relayed=played.relayed)


def _ending_skips(before: Party, step: Step[Party], resources: Resources) -> Step[Party]:
    """A skip lasts for its round, which can end with a move or with somebody's going."""
    after = step.state
    if not (before.playing and after.match and any(seat.away == "skipped" for seat in after.seats)):
        return step
    was, now = (resources.view(match, TABLE).board.round for match in (before.playing, after.match))
    return step if was == now else seating.reseated(seating.end_skips(after), resources, *step.news)


def _undo(party: Party, *_: object) -> Step[Party]:
    return Step(replace(party, match=party.kept[-1].match, kept=party.kept[:-1]), (line("party.undone"),))


def _pause(party: Party, device: str, move: Move, _: Resources) -> Step[Party]:
    return Step(replace(party, paused=move.kind == "pause"))


def _abandon(party: Party, device: str, move: Move, resources: Resources) -> Step[Party]:
    party = evening.remembering(party, resources) if party.playing else party
    return sharing.hand_back(replace(party, match=None, kept=(), paused=False))


ROOM_MOVES: dict[str, Callable[[Party, str, Move, Resources], Step[Party]]] = {
    "join": seating.join,
    "join_alone": seating.join_alone,
    "move_home": homes.move_home,
    "rename": seating.rename,
    "add_bot": seating.add_bot,
    "leave": seating.leave,
    "remove": seating.leave,
    "skip": seating.stand_in,
    "replace": seating.stand_in,
    "back": seating.come_back,
    "welcome_back": seating.come_back,
    "make_owner": seating.make_owner,
    "claim": seating.ask,
    "be_table": seating.ask,
    "be_passed": seating.ask,
    "unask": seating.take_back_request,
    "admit": seating.admit,
    "step_out": sharing.lend,
    "take_phone": sharing.lend,
    "hand_back": sharing.hand_back,
    "set": settings.change,
    "write_card": table_cards.write,
    "drop_card": table_cards.drop,
    "start": starting.start,
    "hurry": hurrying.hurry,
    "undo": _undo,
    "pause": _pause,
    "resume": _pause,
    "abandon": _abandon,
}
