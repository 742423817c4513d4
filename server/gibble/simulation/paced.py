"""Games at the pace of people: the table's page takes time over each line, and players over each move.

The times are estimates. They serve to compare one staging of a game with another, and to find its long waits.
"""

from collections import Counter, deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from gibble.games.moves import Offer, Refusal, Takes
from gibble.games.party.rules import ROOM_MOVES
from gibble.games.party.state import REFEREE_DEVICE
from gibble.games.party.views import PartyView
from gibble.host.host import Host
from gibble.host.rooms.connection import Connection
from gibble.simulation import players
from gibble.simulation.evening import TABLE_DEVICE, Clock, Evening, Plan

TICK_SECONDS = 0.25
LONGEST_GAME_SECONDS = 6 * 3600
# Of the default voice at its normal speed.
LETTERS_A_SECOND, SECONDS_A_LINE, SECONDS_A_CUE = 16.0, 0.25, 0.3
# A player takes from half of this to one and a half, once the host has stopped talking.
THINKING_SECONDS: dict[Takes, float] = {
    "nothing": 4, "choice": 7, "letters": 30, "word": 20, "sounds": 5, "name": 15,
    "english": 12, "sentence": 20,
}  # fmt: skip
# So many sentences are said in the table's language before anyone does anything else.
SENTENCES_TO_AN_IDEA = 6


@dataclass(frozen=True)
class _Line:
    text: str
    seconds: float
    until: str
    # The table's view when it came.
    view: PartyView

    def has_lapsed(self, now: PartyView) -> bool:
        moved_on = now.stage != self.view.stage or (self.until == "prompt" and now.prompt != self.view.prompt)
        return moved_on and self.until != "said"


@dataclass
class Pace:
    """Of one game. Time and words belong to the round and phase in which a line was sent."""

    seconds: dict[tuple[int, str], float] = field(default_factory=dict)
    host_seconds: float = 0
    words: Counter[int] = field(default_factory=Counter)
    # The longest that a player had nothing to do, and the phase in which that began.
    longest_wait: tuple[float, str] = (0, "")


@dataclass
class _Wait:
    """A time with no main move. Each kind of aside fills as much of it as making that move once would."""

    since: float
    phase: str
    pastimes: dict[str, float] = field(default_factory=dict)


class PacedEvening(Evening):
    """Its players keep to the main line of play: they undo and dispute nothing."""

    def __init__(self, host: Host, clock: Clock, plan: Plan) -> None:
        super().__init__(host, clock, plan)
        self.transcript: list[str] = []
        self._lines: deque[_Line] = deque()
        self._sounding: tuple[_Line, float] | None = None
        # A state, and the offers of each person's seat in it.
        self._seated: tuple[object, dict[int, tuple[Offer, ...]]] = None, {}
        # For each device: the offers that it is thinking about, the one chosen, and the seconds still needed.
        self._thoughts: dict[str, tuple[tuple[str, ...], Offer, float]] = {}

    def add_phone(self, device: str) -> None:
        super().add_phone(device)
        self.room.connect(Connection(device, lambda *_: None))

    def receive(self, event: str, payload: Any) -> None:
        for line in payload["lines"] if event == "say" else ():
            text = "".join(part if isinstance(part, str) else part["spelling"] for part in line["text"])
            seconds = len(text) / LETTERS_A_SECOND / line["rate"] + SECONDS_A_LINE * bool(text)
            seconds += line["pause"] + SECONDS_A_CUE * bool(line["cue"])
            self._lines.append(_Line(text, seconds, line["until"], self.room.view(TABLE_DEVICE)))

    def first_game(self) -> Pace:
        self.begin()
        return self._timed()

    def next_game(self) -> Pace:
        self.take(TABLE_DEVICE, "start", self.plan.game)
        return self._timed()

    def _timed(self) -> Pace:
        pace, began, idle = Pace(), self.clock.now, dict[int, _Wait]()
        ticks: Counter[tuple[int, str]] = Counter()
        while self.room.party.playing or self._sounding or self._lines:
            assert self.clock.now - began < LONGEST_GAME_SECONDS, "the game is stuck"
            self._speak(pace)
            table = self._sounding[0].view if self._sounding else self.room.view(TABLE_DEVICE)
            ticks[_round(table), table.phase] += 1
            self.clock.now += TICK_SECONDS
            self._note_waits(idle, pace)
            if self._sounding:
                pace.host_seconds += TICK_SECONDS
            elif self.room.party.playing:
                self._think()
            self.automatic_moves.tick()
        pace.seconds = {moment: count * TICK_SECONDS for moment, count in ticks.items()}
        return pace

    def _note_waits(self, idle: dict[int, _Wait], pace: Pace) -> None:
        party = self.room.party
        if not (match := party.playing):
            return
        if self._seated[0] is not match:
            self._seated = (
                match,
                {one.seat: self.resources.view(match, one.seat).offers for one in party.people},
            )
        for seat, offers in self._seated[1].items():
            if any(not offer.aside for offer in offers):
                idle.pop(seat, None)
                continue
            wait = idle.setdefault(seat, _Wait(self.clock.now, match.phase))
            wait.pastimes |= {offer.kind: THINKING_SECONDS[offer.takes] for offer in _moves(offers)}
            seconds = self.clock.now - wait.since - sum(wait.pastimes.values())
            pace.longest_wait = max(pace.longest_wait, (seconds, wait.phase))

    def _speak(self, pace: Pace) -> None:
        view, now = self.room.view(TABLE_DEVICE), self.clock.now
        if self._sounding and now < self._sounding[1] and not self._sounding[0].has_lapsed(view):
            return
        was_sounding, self._sounding = self._sounding, None
        self._lines = deque(line for line in self._lines if not line.has_lapsed(view))
        if self._lines:
            line = self._lines.popleft()
            self._sounding = line, now + line.seconds - TICK_SECONDS / 2
            pace.words[_round(line.view)] += len(line.text.split())
            self.transcript.append(f"{now // 60:3.0f}:{int(now % 60):02} {line.view.phase:10} {line.text}")
            self.room.set_playing(self.table, True, line.text)
        elif was_sounding:
            self.room.set_playing(self.table, False)

    def _think(self) -> None:
        open_to = {device: self._worth_taking(device) for device in self.devices}
        if any(open_to[phone] for phone in self.devices[1:]):
            open_to[TABLE_DEVICE] = []
        for device, offers in open_to.items():
            ids = tuple(offer.id for offer in offers)
            thought = self._thoughts.pop(device, None)
            if not offers:
                continue
            if not thought or thought[0] != ids:
                (offer,) = self.chance.choices(offers, [self.people.weight(one) for one in offers])
                thought = ids, offer, THINKING_SECONDS[offer.takes] * self.chance.uniform(0.5, 1.5)
            _, offer, seconds = thought
            if seconds <= 0:
                with suppress(Refusal):
                    self.make(
                        players.action(self.room.party, device, offer, self.resources, self.chance), offer
                    )
                return
            self._thoughts[device] = ids, offer, seconds - TICK_SECONDS

    def _worth_taking(self, device: str) -> list[Offer]:
        """People leave to the host whatever it is about to do by itself."""
        opener, shunned = self.people.openings()[self.plan.opening] if self.plan.opening else ("", ())
        timed = {timer.kind for timer in self.room.view(REFEREE_DEVICE).timers if not timer.shown}
        offers = [
            offer
            for offer in _moves(self.room.view(device).offers)
            if offer.kind not in (*timed, *shunned) and self.people.weight(offer)
        ]
        main = [offer for offer in offers if not offer.aside]
        if not (talk := [offer for offer in main if offer.takes == "sentence"]):
            return [offer for offer in offers if offer.kind == opener] or main
        return talk if len(self.people.talk(self.room.party.match)) < SENTENCES_TO_AN_IDEA else offers


def _moves(offers: Iterable[Offer]) -> list[Offer]:
    """The game's own, but for its odd corners."""
    own = (offer for offer in offers if offer.kind not in ROOM_MOVES)
    return [offer for offer in own if not (offer.aside and offer.voice.rare)]


def _round(view: PartyView) -> int:
    return view.board.round if view.board else 0
