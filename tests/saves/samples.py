"""Positions from played games, and the frozen samples made of them.

`python -m tests.saves.samples` writes the samples of the present format that are missing. Those that
have been released are never written again.
"""

import shutil
import tempfile
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import get_args, get_type_hints

from gibble.games.gibberers import phases
from gibble.games.party.state import AccessRequest
from gibble.games.registry import GAMES
from gibble.games.resources import Resources
from gibble.host.host import Host
from gibble.host.network.admission import device_of
from gibble.host.storage import database, saves
from gibble.host.storage.records import make_record
from gibble.host.storage.saves import Phrasebook, Save
from gibble.host.storage.store import Store
from gibble.simulation.evening import TABLE_DEVICE, Clock, Evening, Plan
from gibble.voice.phonics import RealPhonics
from gibble.voice.speech import Speech
from tests.games.builders import cards_in_play

FOLDER = Path(__file__).parent
PLAYERS = 4
PHASES = [
    *(
        (name, phase)
        for name in ("flibble", "open_flibble")
        for phase in get_args(get_type_hints(GAMES[name].state)["phase"])
    ),
    *(("gibberers", kind.phase) for kind in get_args(phases.Phase)),
]
MID_ROUND = {"flibble": "match", "open_flibble": "call", "gibberers": "enlighten"}
SAYINGS = {"moku": ("M OW K UW", "M AA K UW")}


def token(seat):
    """Seat 0 is the table."""
    return f"sample-token-{seat}"


def _snapshot(room):
    party = room.party
    seats = tuple(replace(seat, device=device_of(token(seat.seat))) for seat in party.seats)
    party = replace(party, tables=(device_of(token(0)),), seats=seats, kept=())
    return Save(
        f"sample{party.match.game}",
        party,
        dict(room.countdowns),
        dict(room.narrator.announcer.learnt),
        by_host=True,
    )


@cache
def history(game):
    """The saves after each move of as many games as it takes to see every phase."""
    kept, unseen = [], {phase for name, phase in PHASES if name == game}
    for seed in range(20):
        is_open = game == "open_flibble" or (game == "gibberers" and seed % 2)
        settings = {"cards": "open" if is_open else "secret", "length": "short", "timer": "10"}
        settings["mentor"] = "app_first" if seed else "everyone"
        clock, plan = Clock(), Plan(game.removeprefix("open_"), PLAYERS, seed, settings=settings)
        with tempfile.TemporaryDirectory() as data, closing(Host(Path(data), Speech(), GAMES, clock)) as host:
            evening = Evening(host, clock, plan)
            evening.begin()
            kept.append(_snapshot(evening.room))
            while evening.room.party.playing:
                evening.turn()
                kept.append(_snapshot(evening.room))
        unseen -= {save.party.match.phase for save in kept}
        if not unseen:
            return kept
    raise AssertionError(f"No game of {game} reached {unseen}")


def position(game, phase):
    return next(save for save in history(game) if save.party.match.phase == phase)


def situations(game):
    """One save for each different set of things that the players are being asked."""
    found = {}
    for save in history(game):
        match = save.party.match
        views = [GAMES[match.game].view(match, player.seat, RealPhonics()) for player in match.players]
        asked = frozenset(offer.kind for view in views for offer in view.offers if not offer.aside)
        found.setdefault((match.phase, asked), save)
    return list(found.values())


def _fullest(game):
    """From the first game, in mid-round, with as much of the state in use as any."""
    played = history(game)
    first_game = played[: played.index(position(game, "over"))]
    return max(
        (save for save in first_game if save.party.match.phase == MID_ROUND[game]),
        key=lambda save: len(saves.dump_save(save)),
    )


def _record(game):
    save = position(game, "over")
    made = make_record(f"{save.uid}-1", save.party.match, Resources(RealPhonics(), None, GAMES))
    return replace(made, ended="2026-01-01T20:00:00+00:00")


class WritingEvening(Evening):
    def take(self, device, kind, value="", about=""):
        super().take(device, kind, value, about)
        for number in range(5 if kind == "join" else 0):
            super().take(device, "write_card", f"Thing {number} that only happens to {value}")


def _with_table_cards():
    """After one round, so that some are played and some wait."""
    clock = Clock()
    with tempfile.TemporaryDirectory() as data, closing(Host(Path(data), Speech(), GAMES, clock)) as host:
        evening = WritingEvening(host, clock, Plan("flibble", PLAYERS, 0))
        evening.begin()
        while evening.room.party.match.round < 2:
            evening.turn()
        return _snapshot(evening.room)


def _being_taught():
    """In the first warm-up."""
    clock = Clock()
    plan = Plan("gibberers", PLAYERS, 0, settings={"length": "short"}, opening="teach")
    with tempfile.TemporaryDirectory() as data, closing(Host(Path(data), Speech(), GAMES, clock)) as host:
        evening = Evening(host, clock, plan)
        evening.begin()
        while evening.room.party.match.phase != "practice":
            evening.turn()
        return _snapshot(evening.room)


def _in_three_homes():
    """The first has two players, the next a table and one, and the last a lone phone. Zoe asks to join."""
    save, far = position("gibberers", "enlighten"), device_of("far table")
    seats = tuple(replace(seat, home=max(0, seat.seat - 2)) for seat in save.party.seats)
    party = replace(
        save.party,
        seats=seats,
        tables=(*save.party.tables, far),
        shared_homes={far: 1},
        requests=(AccessRequest(device_of("asking"), "join", name="Zoe", home=1),),
    )
    return replace(save, party=party, sayings=SAYINGS, secret="sample", browsers={far: device_of("browser")})


def _with_undo():
    """The room's second game, with a word in the making that can be taken back."""
    clock = Clock()
    with tempfile.TemporaryDirectory() as data, closing(Host(Path(data), Speech(), GAMES, clock)) as host:
        evening = Evening(host, clock, Plan("flibble", PLAYERS, 0))
        evening.play()
        evening.take(TABLE_DEVICE, "start", "gibberers")
        while len(evening.room.party.kept) < 3:
            evening.turn()
        save = _snapshot(evening.room)
        kept = tuple(replace(one, device=device_of(token(0))) for one in evening.room.party.kept)
        return replace(save, party=replace(save.party, kept=kept))


def _phrasebook():
    record = _record("gibberers")
    language, viewers = GAMES["gibberers"].language(record.board), (device_of("browser"),)
    return Phrasebook("sample", language, record.players, 2, record.ended, ("sample",), viewers, SAYINGS)


def _freeze(name, text):
    if not (path := FOLDER / f"{name}.json").exists():
        path.write_text(f"{text}\n", encoding="utf-8")


def main():
    version = f"v{saves.FORMAT}"
    for game in GAMES:
        middle = _fullest(game)
        middle = replace(
            middle, party=replace(middle.party, requests=(AccessRequest(device_of("asking"), "2"),))
        )
        texts = {
            f"room-{version}-{game}-mid-round": saves.dump_save(middle),
            f"room-{version}-{game}-finished": saves.dump_save(position(game, "over")),
            f"record-{version}-{game}": saves.dump_record(_record(game)),
        }
        for name, text in texts.items():
            _freeze(name, text)
    _freeze(f"room-{version}-table_cards-mid-round", saves.dump_save(_with_table_cards()))
    _freeze(f"room-{version}-taught-mid-round", saves.dump_save(_being_taught()))
    _freeze(f"room-{version}-homes-mid-round", saves.dump_save(_in_three_homes()))
    _freeze(f"room-{version}-undo-mid-round", saves.dump_save(_with_undo()))
    _freeze(f"phrasebook-{version}", saves.dump_record(_phrasebook()))
    seen = replace(_record("gibberers"), room="sample", viewers=(device_of("browser"),))
    _freeze(f"record-{version}-viewers", saves.dump_record(seen))
    if (FOLDER / f"store-v{database.LAYOUT}.sqlite3").exists():
        return
    with tempfile.TemporaryDirectory() as data:
        with closing(Store(Path(data), GAMES)) as store:
            save = position("flibble", "coin")
            store.save("BCDF", save, cards_in_play(save.party.match), _record("open_flibble"), _phrasebook())
        shutil.copy(Path(data, database.FILE), FOLDER / f"store-v{database.LAYOUT}.sqlite3")


if __name__ == "__main__":
    main()
