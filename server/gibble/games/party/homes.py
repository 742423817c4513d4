"""Which home each player and shared device is in."""

from dataclasses import replace

from gibble.games.moves import RARE, Choice, Move, Offer, Step, line
from gibble.games.party.state import FIRST_HOME, NEW_HOME, Party, Seat
from gibble.games.resources import Resources


def settled(party: Party, wanted: int | None) -> int:
    """The home to put a newcomer in. A link to one that everybody has left leads to a new one."""
    if wanted is None or wanted == FIRST_HOME or wanted in party.homes:
        return wanted or FIRST_HOME
    return max({FIRST_HOME, *party.homes, *(seat.home for seat in party.departed)}) + 1


def with_shared_device(party: Party, device: str, wanted: int | None) -> Party:
    """For a device that has just become a table, or the passed phone."""
    kept = {one: home for one, home in party.shared_homes.items() if one in (*party.tables, party.passed)}
    return replace(party, shared_homes=kept | {device: settled(party, wanted)})


def offers(party: Party, own: Seat, resources: Resources) -> list[Offer]:
    if not resources.public and len(party.homes) < 2:
        return []
    choices = [_choice(party, home) for home in sorted(party.homes - {own.home})]
    if not party.is_alone(own.device) or sum(seat.home == own.home for seat in party.people) > 1:
        choices.append(Choice(str(NEW_HOME), line("party.on_my_own"), "🏠"))
    label = line("party.move_home")
    offer = Offer(
        "move_home", label, "choice", tuple(choices), personal=True, aside=True, seat=own.seat, voice=RARE
    )
    return [offer] if choices else []


def _choice(party: Party, home: int) -> Choice:
    names = tuple(seat.name for seat in party.people if seat.home == home)
    label = line("party.home_with", names=names) if names else line("party.home_table", number=home + 1)
    return Choice(str(home), label, "🛋️")


def move_home(party: Party, device: str, move: Move, _: Resources) -> Step[Party]:
    return Step(party.with_seat(replace(party.seat(move.seat), home=settled(party, int(move.value)))))
