"""Plays a whole game through a real host, on a clock that jumps."""

import random
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from gibble.games.moves import Offer, Refusal
from gibble.games.party.rules import Action
from gibble.games.party.state import REFEREE_DEVICE
from gibble.games.simulated import Simulated
from gibble.host.host import Host
from gibble.host.rooms.automatic_moves import AutomaticMoves
from gibble.host.rooms.connection import Connection
from gibble.simulation import players

TABLE_DEVICE = "table"
MOST_TURNS = 20_000
SLIP_CHANCE = 0.03
LONG_THINK_SECONDS = 200
# How often people let a timer run out, when they could only challenge, undo or the like.
PATIENCE = 0.8


class Clock:
    def __init__(self) -> None:
        self.now = 0.0

    def __call__(self) -> float:
        return self.now


@dataclass(frozen=True)
class Plan:
    game: str
    players: int
    seed: int
    phones: bool = True
    settings: Mapping[str, str] = field(default_factory=dict)
    names: tuple[str, ...] = ()
    # One of the game's ways to begin. By default it is left to chance.
    opening: str = ""


class Evening:
    """Its players use their fingers. `on_say` is given each line that the table's speaker says."""

    long_think_chance = 0.01

    def __init__(
        self, host: Host, clock: Clock, plan: Plan, on_say: Callable[[str], None] | None = None
    ) -> None:
        self.plan, self.clock, self.chance = plan, clock, random.Random(plan.seed)
        self.opened = host.open_room(TABLE_DEVICE, self.chance.getrandbits(62), by_host=True)
        self.room, self.resources = self.opened.room, host.around.resources
        self.automatic_moves = AutomaticMoves(self.room, random.Random(plan.seed))
        self.on_say = on_say
        self.table = Connection(TABLE_DEVICE, self.receive)
        self.devices = [TABLE_DEVICE]

    def play(self) -> dict[str, Any]:
        self.begin()
        for _ in range(MOST_TURNS):
            if not self.room.party.playing:
                break
            self.turn()
        self.room.disconnect(self.table)
        return self.result()

    def begin(self) -> None:
        self.room.connect(self.table)
        for number, name in enumerate(self.plan.names or players.names(self.plan.players)):
            device = f"phone {number}" if self.plan.phones else TABLE_DEVICE
            if self.plan.phones:
                self.add_phone(device)
            self.take(device, "join", name)
        for name, value in self.plan.settings.items():
            self.take(TABLE_DEVICE, "set", value, about=name)
        self.take(TABLE_DEVICE, "start", self.plan.game)

    def add_phone(self, device: str) -> None:
        self.devices.append(device)

    def take(self, device: str, kind: str, value: str = "", about: str = "") -> None:
        offer = next(
            offer for offer in self.room.view(device).offers if (offer.kind, offer.about) == (kind, about)
        )
        if offer.current != value or not value:
            self.make(Action(device, offer.id, value), offer)

    def make(self, action: Action, offer: Offer) -> None:
        self.room.submit(action)

    def slip(self, offer: Offer) -> None:
        self.room.submit(Action(REFEREE_DEVICE, offer.id))

    def turn(self) -> None:
        if self.automatic_moves.play_a_bot():
            return
        opener, shunned = self.people.openings()[self.plan.opening] if self.plan.opening else ("", ())
        # Not before the first move, so that the game has the chance to propose it.
        if opener and self.kinds.total() and not self.kinds[opener]:
            self.take(TABLE_DEVICE, opener)
            return
        slip = next(
            (offer for offer in self.room.view(REFEREE_DEVICE).offers if offer.voice.on_english), None
        )
        if slip and self.chance.random() < SLIP_CHANCE:
            self.slip(slip)
        elif self.chance.random() < self.long_think_chance:
            self.clock.now += LONG_THINK_SECONDS
            self.automatic_moves.tick()
        elif self._only_a_timer_is_due() and self.chance.random() < PATIENCE:
            self._let_the_timer_run()
        elif chosen := players.choose(
            self.room.party,
            {one: self.room.view(one) for one in self.devices},
            self.resources,
            self.chance,
            shunned,
        ):
            # People try words that the rules turn down, and then try again.
            with suppress(Refusal):
                self.make(*chosen)
        else:
            self._let_the_timer_run()

    def _only_a_timer_is_due(self) -> bool:
        offers = (offer for device in self.devices for offer in self.room.view(device).offers)
        return bool(self.room.countdowns) and all(
            one.aside or one.kind in players.LEFT_ALONE for one in offers
        )

    def _let_the_timer_run(self) -> None:
        self.clock.now += max(1, min(self.room.countdowns.values(), default=0))
        self.automatic_moves.tick()

    @property
    def people(self) -> Simulated[Any, Any]:
        return players.simulated(self.room.party, self.resources)

    @property
    def kinds(self) -> Counter[str]:
        """How many moves of each kind this game has had."""
        kinds: Counter[str] = Counter()
        for counter, count in self.room.party.taken.items():
            kinds[counter.partition("/")[0]] += count
        del kinds["start"]
        return kinds

    def result(self) -> dict[str, Any]:
        view = self.room.view(TABLE_DEVICE)
        assert view.board
        result = {"finished": view.phase == "over", "rounds": view.board.round, "moves": self.kinds.total()}
        return result | dict(self.people.result(view.board))

    def receive(self, event: str, payload: Any) -> None:
        if event == "say" and self.on_say:
            for line in payload["lines"]:
                if text := "".join(
                    part if isinstance(part, str) else part["spelling"] for part in line["text"]
                ):
                    self.on_say(f"{'Mentor' if line['voice'] == 'mentor' else 'Host'}: {text}")
