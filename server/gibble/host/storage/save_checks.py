"""Whether a save that has the right shape also makes sense."""

from gibble.games.party import settings
from gibble.games.party.state import REFEREE_DEVICE, Party
from gibble.games.resources import Resources
from gibble.host.network import messages
from gibble.host.rooms.room import views_for


def is_sound(party: Party, resources: Resources) -> bool:
    """Its parts refer to one another, and everyone in it can be shown their view."""
    numbers = [seat.seat for seat in party.seats]
    phones = [seat.device for seat in party.seats if seat.device]
    fixed = [setting for setting in settings.every(resources.games).values() if not setting.stored]
    if (
        len(set(numbers)) != len(numbers)
        or len(set(phones)) != len(phones)
        or any(not 0 < number <= party.seats_given for number in numbers)
        or party.owner not in (None, *numbers)
        or (party.loan and party.loan.seat not in numbers)
        or any(setting.of(party.settings) not in setting.values for setting in fixed)
    ):
        return False
    try:
        messages.encode(views_for(party, (REFEREE_DEVICE, "a watcher", *party.tables, *phones), resources))
        for match in filter(None, (party.match, *(kept.match for kept in party.kept))):
            messages.encode([resources.view(match, player.seat) for player in match.players])
    except Exception:  # The rules trust their state, so a broken one fails in any way.
        return False
    return True
