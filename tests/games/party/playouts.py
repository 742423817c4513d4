"""Random evenings, in which people also come and go, change phones and fiddle with the settings."""

import random
from dataclasses import dataclass
from functools import lru_cache

import pytest

from gibble.games.moves import Refusal, Step
from gibble.games.party import rules
from gibble.games.party.rules import Action
from gibble.games.party.state import REFEREE_DEVICE, Party, bot_device
from gibble.simulation import players
from tests.games.party.rooms import TV, Room

# The game, how many have phones, how many have none, and the settings.
TABLES = (
    ("flibble", 3, 0, {}),
    ("flibble", 1, 3, {}),
    ("flibble", 0, 3, {}),
    ("gibberers", 3, 0, {"language": "old", "referee": "strict", "timer": "2", "mentor": "everyone"}),
    ("gibberers", 1, 2, {"language": "old", "mentor": "everyone"}),
    ("gibberers", 0, 2, {"language": "old", "length": "short"}),
    ("gibberers", 2, 0, {"mentor": "app_first"}),
)
TURNS = 160
SEEDS = [
    *range(len(TABLES)),
    *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(len(TABLES), 3 * len(TABLES))),
]
ACCIDENT_CHANCE = 0.12
ACCIDENTS = {
    "add_bot": 1, "admit": 20, "back": 6, "be_passed": 1, "be_table": 1, "claim": 2, "join": 2, "leave": 0.5,
    "make_owner": 0.3, "pause": 0.5, "remove": 1, "replace": 1, "resume": 100, "set": 0.2, "skip": 2,
    "slip": 10, "start": 100, "time_up": 2, "unask": 1, "undo": 5, "welcome_back": 3, "abandon": 0.02,
    "challenge": 100,
}  # fmt: skip


@dataclass(frozen=True)
class Turn:
    party: Party
    views: dict
    action: Action
    outcome: Step | Refusal


def attempt(party, action, resources):
    try:
        return rules.apply(party, action, resources)
    except Refusal as refusal:
        return refusal


def _devices(party, stranger):
    bots = [bot_device(one.seat) for one in party.playing.players if one.bot] if party.playing else []
    asking = [request.device for request in party.requests]
    held = [*party.tables, party.passed, *(seat.device for seat in party.seats), *asking]
    return [device for device in (*held, *bots, stranger, REFEREE_DEVICE) if device]


def _accident(views, chance):
    offered = [
        (one, offer) for one, view in views.items() for offer in view.offers if offer.kind in ACCIDENTS
    ]
    # The referee makes no move but a timer's or a slip.
    offered = [(one, offer) for one, offer in offered if (one, offer.kind) != (REFEREE_DEVICE, "challenge")]
    ((device, offer),) = chance.choices(offered, [ACCIDENTS[offer.kind] for _, offer in offered])
    return Action(device, offer.id, chance.choice(offer.choices).value if offer.choices else "")


def _move(room, views, chance):
    playing = {
        device: view
        for device, view in views.items()
        if device != REFEREE_DEVICE and (view.role != "watcher" or device.startswith("bot:"))
    }
    # Scores are over in a move, so a vote needs better odds.
    odds = 0.6 if views[TV].phase == "scores" else ACCIDENT_CHANCE
    if room.party.playing and not room.party.paused and chance.random() > odds:
        chosen = players.choose(room.party, playing, room.resources, chance)
        due = {timer.kind for timer in views[REFEREE_DEVICE].timers}
        timed = [offer for offer in views[REFEREE_DEVICE].offers if offer.kind in due]
        return (
            Action(REFEREE_DEVICE, timed[0].id)
            if timed and (not chosen or chance.random() < 0.1)
            else chosen[0]
        )
    return _accident(views, chance)


@lru_cache(maxsize=3 * len(TABLES))
def playout(seed, turns=TURNS):
    """The resources used, and every turn played."""
    game, phones, phoneless, settings = TABLES[seed % len(TABLES)]
    room, chance, history = Room(phones, phoneless, seed, **settings), random.Random(seed), []
    room.do(TV, "start", game)
    for number in range(turns):
        views = {device: room.view(device) for device in _devices(room.party, f"guest {number}")}
        action = _move(room, views, chance)
        history.append(Turn(room.party, views, action, attempt(room.party, action, room.resources)))
        if isinstance(history[-1].outcome, Step):
            room.party = history[-1].outcome.state
    return room.resources, history
