"""The moves that nobody makes: timers running out, bots' turns, and a new owner for a deserted room."""

import random
from collections.abc import Collection

from gibble.decks.world_facts import load_world_facts
from gibble.games.moves import Move, Refusal
from gibble.games.party.rules import Action
from gibble.games.party.state import REFEREE_DEVICE, Party, bot_device
from gibble.host.rooms.room import Room

BOT_PAUSE_SECONDS = 1.0
# Long enough for a locked screen or a reload.
OWNER_GRACE_SECONDS = 30
RETRY_SECONDS = 1.0
UNHURRIED_PACE = 0.25
# The most that a restart gives back of a time limit.
SAVE_CLOCK_SECONDS = 2
# Talk that runs on for longer than the first, with no gap as long as the second, is a television or a crowd.
LONGEST_TURN_SECONDS, GAP_SECONDS = 6.0, 1.0


class AutomaticMoves:
    def __init__(self, room: Room, chance: random.Random | None = None) -> None:
        self._room = room
        self._chance = chance or random.Random()
        self._last_tick = self._owner_seen = self._retry_at = self._clock_saved = room.around.clock()
        self._was_held = False
        # For each home with talk in it: when that began, and when it was last heard.
        self._talk: dict[int, tuple[float, float]] = {}
        self._bots_idle_in: Party | None = None

    def tick(self, talking: Collection[int] = (), *, asking: bool = False) -> None:
        """`talking` are the homes in which someone is. While the host is `asking`, someone is about to."""
        room = self._room
        with room.lock:
            now = room.around.clock()
            elapsed, self._last_tick = now - self._last_tick, now
            someone_is_talking = self._is_worth_waiting_for(talking, now) or asking
            if not room.connections:
                self._owner_seen = now
                return
            if now < self._retry_at:
                return
            self._replace_absent_owner(now)
            speaking, held = room.speaking, room.clock_is_held
            timers = room.view(REFEREE_DEVICE).timers
            if held != self._was_held and any(timer.shown for timer in timers):
                room.publish()
            self._was_held = held
            if held:
                return
            for timer in timers:
                # Only the clock that players can see runs while they talk.
                if timer.name in room.countdowns and (timer.shown or not (speaking or someone_is_talking)):
                    room.countdowns[timer.name] -= elapsed if timer.shown else elapsed * self._pace()
                    if room.countdowns[timer.name] <= 0:
                        self._make(REFEREE_DEVICE, Move(0, timer.kind))
            if any(timer.shown for timer in timers) and now - self._clock_saved >= SAVE_CLOCK_SECONDS:
                self._clock_saved = now
                room.save()
            if now - room.last_sound >= BOT_PAUSE_SECONDS and not (speaking or someone_is_talking):
                self.play_a_bot()

    def play_a_bot(self) -> bool:
        """Whether any bot wanted to move."""
        room, party = self._room, self._room.party
        match = party.playing
        if not match or party.paused or party is self._bots_idle_in:
            return False
        resources = room.resources
        choose = resources.game_of(match).bot
        for seat in (player.seat for player in match.players if player.bot):
            view = resources.view(match, seat)
            if move := choose(view, seat, resources.phonics, load_world_facts(), self._chance):
                self._make(bot_device(seat), move)
                return True
        self._bots_idle_in = party
        return False

    def _pace(self) -> float:
        """Of the timers that nobody sees or chose, which must not outrun a player who goes by ear."""
        room, now = self._room, self._room.around.clock()
        if any(home.is_reading_to_a_seat(now) and not room.has_a_voice(home) for home in room.homes.playing):
            return 0
        offers = (
            offer for page in room.connections if page.unhurried for offer in room.view(page.device).offers
        )
        is_asked = any(offer.takes not in ("nothing", "sentence") and not offer.aside for offer in offers)
        return UNHURRIED_PACE if is_asked else 1

    def _is_worth_waiting_for(self, talking: Collection[int], now: float) -> bool:
        """One home's television is no reason to stop waiting for another's players."""
        paused = {home: talk for home, talk in self._talk.items() if now - talk[1] < GAP_SECONDS}
        self._talk = paused | {home: (self._talk.get(home, (now,))[0], now) for home in talking}
        return any(now - self._talk[home][0] < LONGEST_TURN_SECONDS for home in talking)

    def _replace_absent_owner(self, now: float) -> None:
        party = self._room.party
        present = {connection.device for connection in self._room.connections}
        here = [seat.seat for seat in party.seats if seat.device in present]
        if party.owner in here or not here:
            self._owner_seen = now
        elif now - self._owner_seen > OWNER_GRACE_SECONDS:
            self._make(REFEREE_DEVICE, Move(0, "make_owner", str(here[0])))

    def _make(self, device: str, move: Move) -> None:
        """A move that is refused, or not on offer yet, is tried again at a later tick."""
        for offer in self._room.view(device).offers:
            if (offer.kind, offer.about) == (move.kind, move.about):
                try:
                    self._room.submit(Action(device, offer.id, move.value, move.sounds))
                except Refusal:
                    self._retry_at = self._room.around.clock() + RETRY_SECONDS
                return
