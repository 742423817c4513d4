"""People coming, going, and changing devices."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gibble.games.game import AnyGame, Match
from gibble.games.moves import MOST_SEATS, Line, Move, Player, Refusal, Step, line
from gibble.games.party import homes, table_cards
from gibble.games.party.sharing import hand_back
from gibble.games.party.state import FIRST_HOME, AccessRequest, Party, Seat
from gibble.games.resources import Resources
from gibble.games.typed import likeness, read_text

LONGEST_NAME = 24
MOST_REQUESTS = 8
MOST_TABLES = 8
ANIMALS = {
    "Fox": "🦊", "Panda": "🐼", "Tiger": "🐯", "Penguin": "🐧", "Monkey": "🐵", "Rabbit": "🐰",
    "Turtle": "🐢", "Octopus": "🐙", "Koala": "🐨", "Dolphin": "🐬", "Elephant": "🐘", "Unicorn": "🦄",
}  # fmt: skip
BOT_NAMES = ("Gizmo", "Widget", "Sprocket", "Pixel", "Rivet", "Turbo", "Cosmo", "Domino", "Echo")
BOT_PICTURE = "🤖"
# No device has this digest.
NO_PHONE_NOW = "removed"


def reseated(party: Party, resources: Resources, *news: Line) -> Step[Party]:
    """Tells the game who is there now, and mends whatever pointed at someone who is not."""
    phones = [seat.seat for seat in party.seats if seat.device]
    if party.owner not in phones:
        heir = next((party.seat(seat) for seat in phones), None)
        if heir and party.owner is not None:
            news += (line("party.new_owner", name=heir.name),)
        party = replace(party, owner=heir.seat if heir else None)
    seats = {str(seat.seat) for seat in party.claimable} | {"join", "table", "passed"}
    party = replace(party, requests=tuple(request for request in party.requests if request.wants in seats))
    if party.playing:
        step = reseat(resources.game_of(party.playing), party.playing, party.roster, end_skips(party).roster)
        party, news = replace(party, match=step.state, kept=()), news + step.news
    if party.loan and not any(seat.seat == party.loan.seat and not seat.device for seat in party.in_round):
        ended = hand_back(party)
        return Step(ended.state, news + ended.news)
    return Step(party, news)


def reseat(game: AnyGame, match: Any, now: Sequence[Player], next_round: Sequence[Player]) -> Step[Match]:
    """Mid-round nobody comes or goes: a bot plays on for whoever is missing from `now`."""
    here = {player.seat: player for player in now}
    players = tuple(
        here.get(one.seat, replace(one, bot=True, stand_in=one.stand_in or not one.bot))
        for one in match.players
    )
    return game.reseated(replace(match, players=players, roster=tuple(next_round)))


def _taken_names(party: Party) -> set[str]:
    playing = party.playing.players if party.playing else ()
    names = [seat.name for seat in (*party.seats, *_awaited_back(party))] + [one.name for one in playing]
    return {likeness(name) for name in (*names, *(request.name for request in party.requests)) if name}


def _awaited_back(party: Party) -> list[Seat]:
    """The seats given up that still have something in them: a score, or cards."""
    writers = {card.seat for card in party.table_cards}
    return [seat for seat in party.departed if party.playing or seat.seat in writers]


def free_animals(party: Party) -> dict[str, str]:
    pictures, taken = {seat.picture for seat in party.seats}, _taken_names(party)
    return {
        name: picture
        for name, picture in ANIMALS.items()
        if picture not in pictures and name.lower() not in taken
    }


def _sit(party: Party, name: str, *, device: str = "", bot: bool = False, home: int | None = None) -> Party:
    if len(party.seats) >= MOST_SEATS:
        raise Refusal("party.full", count=MOST_SEATS)
    number, animals = party.seats_given + 1, free_animals(party)
    picture = BOT_PICTURE if bot else animals.get(name) or next(iter(animals.values()), "🙂")
    seat = Seat(number, name, picture, device, bot, home=homes.settled(party, home))
    return _forgetting_departed(replace(party, seats=(*party.seats, seat), seats_given=number))


def _forgetting_departed(party: Party) -> Party:
    """Nobody can return to a name that is seated again, or unasked from a phone that is."""
    names = {likeness(seat.name) for seat in party.seats}
    phones = {seat.device for seat in party.seats} - {""}
    kept = (
        replace(seat, device=NO_PHONE_NOW) if seat.device in phones else seat
        for seat in party.departed
        if likeness(seat.name) not in names
    )
    return replace(party, departed=tuple(kept))


def _return_to(party: Party, seat: Seat, phone: str, resources: Resources) -> Step[Party]:
    if len(party.seats) >= MOST_SEATS:
        raise Refusal("party.full", count=MOST_SEATS)
    if any(other.picture == seat.picture for other in party.seats):
        seat = replace(seat, picture=next(iter(free_animals(party).values()), seat.picture))
    seats = sorted((*party.seats, replace(seat, device=phone, away="")), key=lambda one: one.seat)
    party = _forgetting_departed(_without_request(replace(party, seats=tuple(seats)), phone))
    return reseated(party, resources, line("party.is_back", name=seat.name))


def join(party: Party, device: str, move: Move, resources: Resources) -> Step[Party]:
    name = read_text(move.value, LONGEST_NAME)
    phone = device if party.role(device) == "watcher" else ""
    home = resources.invited_to.get(device) if phone else party.home_of(device)
    left = next((seat for seat in party.departed if likeness(seat.name) == likeness(name)), None)
    if left and left.device == phone and (phone or left.home == home):
        return _return_to(party, left, phone, resources)
    # A seat holds secrets, so any other phone must ask for it.
    if left in _awaited_back(party) and phone:
        return _asking(party, AccessRequest(device, str(left.seat), home=home))
    if left in _awaited_back(party) and party.keeps_the_door(device):
        return _return_to(party, replace(left, home=FIRST_HOME), "", resources)
    _require_free(party, name)
    from_afar = resources.public or home not in (None, FIRST_HOME)
    if phone and from_afar and device not in resources.with_key:
        return _asking(party, AccessRequest(device, "join", name=name, home=home))
    return _joined(party, name, phone, home, resources)


def _require_free(party: Party, name: str, *, own: str = "") -> None:
    if likeness(name) in _taken_names(party) - {likeness(own)}:
        raise Refusal("party.name_taken", name=name)


def _joined(party: Party, name: str, phone: str, home: int | None, resources: Resources) -> Step[Party]:
    news = line("party.joins_next_round" if party.playing else "party.joined", name=name)
    return reseated(_sit(party, name, device=phone, home=home), resources, news)


def join_alone(party: Party, device: str, move: Move, resources: Resources) -> Step[Party]:
    """A table becomes the phone of the one person in front of it, who goes on running the room."""
    name = read_text(move.value, LONGEST_NAME)
    _require_free(party, name)
    seated = _joined(party, name, device, party.home_of(device), resources)
    owner = seated.state.seats_given if party.keeps_the_door(device) else seated.state.owner
    tables = tuple(table for table in party.tables if table != device)
    return Step(replace(seated.state, tables=tables, owner=owner), seated.news)


def rename(party: Party, device: str, move: Move, resources: Resources) -> Step[Party]:
    seat, name = party.seat(int(move.about)), read_text(move.value, LONGEST_NAME)
    _require_free(party, name, own=seat.name)
    party = replace(party, evening=tuple(played.renamed(seat.name, name) for played in party.evening))
    return reseated(
        _forgetting_departed(party.with_seat(replace(seat, name=name))),
        resources,
        line("party.renamed", old=seat.name, name=name),
    )


def add_bot(party: Party, device: str, move: Move, resources: Resources) -> Step[Party]:
    taken = _taken_names(party)
    name = next((name for name in BOT_NAMES if name.lower() not in taken), f"Bot {party.seats_given + 1}")
    return reseated(_sit(party, name, bot=True), resources, line("party.bot_joined", name=name))


def leave(party: Party, device: str, move: Move, resources: Resources) -> Step[Party]:
    """Also how the owner removes someone: then the move's value names the seat."""
    gone = party.seat(int(move.value or move.seat))
    # A phone that was put out is not invited back.
    if not gone.bot:
        kept = gone if move.kind == "leave" or not gone.device else replace(gone, device=NO_PHONE_NOW)
        party = replace(party, departed=(*party.departed, kept)[-MOST_SEATS:])
    if move.kind == "remove":
        party = table_cards.without_those_of(party, gone.seat, resources)
    return reseated(
        replace(party, seats=tuple(seat for seat in party.seats if seat != gone)),
        resources,
        line("party.left", name=gone.name),
    )


def stand_in(party: Party, device: str, move: Move, resources: Resources) -> Step[Party]:
    seat = party.seat(int(move.value))
    seat = replace(seat, away="skipped" if move.kind == "skip" else "replaced")
    return reseated(party.with_seat(seat), resources, line(f"party.{seat.away}", name=seat.name))


def come_back(party: Party, device: str, move: Move, resources: Resources) -> Step[Party]:
    if party.role(device) == "watcher" and (left := party.left_by(device)):
        return _return_to(party, left, device, resources)
    seat = party.seat(int(move.value or move.seat))
    return reseated(party.with_seat(replace(seat, away="")), resources, line("party.is_back", name=seat.name))


def end_skips(party: Party) -> Party:
    return replace(
        party, seats=tuple(replace(seat, away="") if seat.away == "skipped" else seat for seat in party.seats)
    )


def make_owner(party: Party, device: str, move: Move, _: Resources) -> Step[Party]:
    seat = party.seat(int(move.value))
    return Step(replace(party, owner=seat.seat), (line("party.new_owner", name=seat.name),))


def _without_request(party: Party, device: str) -> Party:
    return replace(party, requests=tuple(request for request in party.requests if request.device != device))


def _wanted(party: Party, wants: str) -> Seat | None:
    return next((seat for seat in party.claimable if str(seat.seat) == wants), None)


def ask(party: Party, device: str, move: Move, resources: Resources) -> Step[Party]:
    wants = {"claim": move.value, "be_table": "table", "be_passed": "passed"}[move.kind]
    seat = _wanted(party, wants)
    contested = seat is not None and seat in party.seats and seat.device in resources.connected
    return _asking(party, AccessRequest(device, wants, contested, home=resources.invited_to.get(device)))


def _asking(party: Party, request: AccessRequest) -> Step[Party]:
    if len(party.requests) >= MOST_REQUESTS:
        raise Refusal("party.many_requests")
    return Step(replace(party, requests=(*party.requests, request)), (request_line(party, request),))


def request_line(party: Party, request: AccessRequest) -> Line:
    if seat := _wanted(party, request.wants):
        had_a_phone = seat.device and seat in party.seats
        key = (
            "wants_used_seat" if request.contested else "wants_offline_seat" if had_a_phone else "wants_seat"
        )
        return line(f"party.{key}", name=seat.name)
    elsewhere = request.wants != "passed" and request.home not in (None, FIRST_HOME)
    return line(f"party.wants_{request.wants}{'_elsewhere' * elsewhere}", name=request.name)


def take_back_request(party: Party, device: str, move: Move, _: Resources) -> Step[Party]:
    return Step(_without_request(party, device))


def admit(party: Party, device: str, move: Move, resources: Resources) -> Step[Party]:
    request = party.requests[0]
    party = _without_request(party, request.device)
    if move.value == "no":
        return Step(party, (line("party.not_admitted"),))
    if request.wants == "join":
        return _joined(party, request.name, request.device, request.home, resources)
    if request.wants == "table":
        return Step(trust_as_table(party, request.device, request.home), (line("party.table_added"),))
    if request.wants == "passed":
        ended = hand_back(party)
        party = homes.with_shared_device(
            replace(ended.state, passed=request.device), request.device, request.home
        )
        return Step(party, (line("party.passed_added"), *ended.news))
    seat = _wanted(party, request.wants)
    assert seat, "a request goes with its seat"
    had_left = seat in party.departed
    if request.home is not None:
        seat = replace(seat, home=homes.settled(party, request.home))
    if had_left:
        return _return_to(party, seat, request.device, resources)
    party = _forgetting_departed(party.with_seat(replace(seat, device=request.device, away="")))
    return reseated(
        party, resources, line("party.moved" if request.contested else "party.is_back", name=seat.name)
    )


def trust_as_table(party: Party, device: str, home: int | None = None) -> Party:
    if party.role(device) != "watcher":
        return party
    party = replace(_without_request(party, device), tables=(*party.tables, device)[-MOST_TABLES:])
    return homes.with_shared_device(party, device, home)
