"""Who is let into which room, and as which device."""

import hashlib
import secrets
from dataclasses import dataclass

from gibble.games.moves import Refusal
from gibble.host import limits
from gibble.host.host import Host, OpenRoom
from gibble.host.limits import Allowance
from gibble.host.network.messages import Enter
from gibble.host.rooms import codes


def device_of(token: str) -> str:
    """Only digests are kept, so a save gives nobody a seat."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def _new_token() -> str:
    return secrets.token_urlsafe(24)


@dataclass(frozen=True)
class Admission:
    opened: OpenRoom
    token: str


class Admitter:
    def __init__(self, host: Host) -> None:
        self._host, clock = host, host.around.clock
        self._wrong_codes = Allowance(limits.WRONG_CODES, clock)
        self._new_rooms = Allowance(limits.NEW_ROOMS, clock)
        self._entries = Allowance(limits.ENTRIES, clock)

    def admit(self, message: Enter, guest: str | None) -> Admission:
        """A token counts only in a room that knows it, so every token that counts was made here."""
        from_anywhere = guest is not None and bool(self._host.around.public_url)
        if message.table and not message.room:
            if from_anywhere:
                raise Refusal("host.rooms_need_the_key")
            if not self._new_rooms.spend(guest):
                raise Refusal("host.too_many_new_rooms")
            token = _new_token()
            return Admission(self._host.open_room(device_of(token), by_host=guest is None), token)
        # Past the limit a right code gets the same answer as a wrong one, or guessing would go on.
        guessing, code = not self._wrong_codes.covers(guest), codes.tidy(message.room or "")
        try:
            opened = self._host.find_room(code)
            known = message.token if message.token and opened.room.knows(device_of(message.token)) else None
            if from_anywhere and not known and code != opened.room.long_code:
                raise Refusal("host.no_such_room", code=code)
        except Refusal:
            if self._wrong_codes.spend(guest):
                raise
            raise Refusal("host.too_many_codes") from None
        if known:
            return Admission(opened, known)
        if guessing:
            raise Refusal("host.too_many_codes")
        if not self._entries.spend(guest):
            raise Refusal("host.too_fast")
        if guest is not None and len(opened.room.connections) >= limits.MOST_PAGES_IN_A_ROOM:
            raise Refusal("host.room_crowded", count=limits.MOST_PAGES_IN_A_ROOM)
        return Admission(opened, _new_token())
