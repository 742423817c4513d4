"""Many rooms playing by touch, and a long game's last round beside its first."""

import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from gibble.bench.figures import Figure, p95
from gibble.bench.host_party import SocketParty
from gibble.bench.host_process import HostProcess, serve_command
from gibble.games.moves import Offer
from gibble.games.party.rules import Action
from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.host.network import messages
from gibble.host.rooms.connection import Connection
from gibble.simulation.evening import TABLE_DEVICE, Clock, Evening, Plan
from gibble.voice.speech import Speech

PLAYERS = 8
FEW, MANY = 5, 50
# In one room, on average: each of its eight players moves every 16 seconds, all evening.
SECONDS_BETWEEN_MOVES = 2
SECONDS = {FEW: 80, MANY: 30}
LONG_GAMES = 5


def measure() -> Iterator[Figure]:
    yield from rooms(SECONDS)
    yield rounds(LONG_GAMES)


def rooms(seconds: dict[int, int]) -> Iterator[Figure]:
    """`seconds` gives the smaller and the larger number of rooms, and how long each plays."""
    (few, many), on_linux = seconds, sys.platform == "linux"
    slow, memory, busy, parties = {}, {}, {}, list[SocketParty]()
    with TemporaryDirectory() as data, HostProcess(serve_command(Path(data))) as host, ExitStack() as stack:
        memory[0] = host.megabytes() if on_linux else 0
        for count in (few, many):
            while len(parties) < count:
                parties.append(stack.enter_context(closing(_in_mid_game(host, len(parties)))))
            used = host.processor_seconds() if on_linux else 0
            with ThreadPoolExecutor(count) as threads:
                waits = threads.map(partial(_play, until=time.perf_counter() + seconds[count]), parties)
                slow[count] = p95([wait for room in waits for wait in room])
            if on_linux:
                memory[count] = host.megabytes()
                busy[count] = (host.processor_seconds() - used) / seconds[count] * 100
    yield Figure(
        f"A move among {many} rooms of {PLAYERS}, p95",
        slow[many],
        "ms",
        f"{slow[few]:.1f} ms among {few}",
        f"at most {2 * slow[few]:.1f} ms",
    )
    if on_linux:
        yield Figure(f"CPU for {many} rooms", busy[many], "% of a core", f"{busy[few]:.1f}% for {few}")
        each = {count: (memory[count] - memory[0]) / count for count in (few, many)}
        yield Figure(
            f"Memory for each of {many} rooms", each[many], "MB", f"{each[few]:.2f} MB among {few}", "no more"
        )


def _in_mid_game(host: HostProcess, number: int) -> SocketParty:
    party = SocketParty.gather(host.page, PLAYERS, number)
    party.tv.take("start", ("flibble", "gibberers")[number % 2])
    # Each five rooms start from the same spread of places in their games.
    moves = iter(range(number % 5 * 20, -1, -1))
    party.play_until(lambda _: not next(moves))
    return party


def _play(party: SocketParty, until: float) -> list[float]:
    """Milliseconds from sending each move to its acknowledgement, which follows the save and every view."""
    waits, chance = [], random.Random(party.chance.random())
    while (pause := chance.expovariate(1 / SECONDS_BETWEEN_MOVES)) < until - time.perf_counter():
        time.sleep(pause)
        if chosen := party.choose():
            start = time.perf_counter()
            if chosen[0].call("move", chosen[1])["ok"]:
                waits.append((time.perf_counter() - start) * 1000)
    return waits


def _encode(event: str, payload: object) -> None:
    messages.encode(payload)


class _TimedEvening(Evening):
    """Every page is connected, and each of its messages is encoded."""

    def __init__(self, host: Host, clock: Clock, plan: Plan, costs: dict[int, list[float]]) -> None:
        super().__init__(host, clock, plan)
        self.table, self._costs = Connection(TABLE_DEVICE, _encode), costs

    def add_phone(self, device: str) -> None:
        super().add_phone(device)
        self.room.connect(Connection(device, _encode))

    def make(self, action: Action, offer: Offer) -> None:
        view, start = self.room.view(TABLE_DEVICE), time.thread_time()
        super().make(action, offer)
        if view.board and view.phase in ("prepare", "enlighten", "apply"):
            self._costs[view.board.round].append((time.thread_time() - start) * 1000)


def rounds(games: int) -> Figure:
    costs: dict[int, list[float]] = defaultdict(list)
    for seed in range(games):
        clock = Clock()
        with TemporaryDirectory() as data, closing(Host(Path(data), Speech(), GAMES, clock)) as host:
            _TimedEvening(
                host, clock, Plan("gibberers", PLAYERS, seed, settings={"length": "full"}), costs
            ).play()
    first = mean(costs[1])
    return Figure(
        "A move in round 15 of Gibberers, mean CPU",
        mean(costs[15]),
        "ms",
        f"{first:.1f} ms in round 1",
        f"at most {2 * first:.1f} ms",
    )
