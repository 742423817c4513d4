"""Kills, bad disks and damaged saves, against `gibble serve`."""

import json
import os
import random
import shutil
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from datetime import timedelta

import pytest
import socketio

from gibble.games.party.state import Loan
from gibble.games.registry import GAMES
from gibble.games.resources import Resources
from gibble.host.storage.database import FILE, StoreError
from gibble.host.storage.records import make_record
from gibble.host.storage.saves import dump_record, dump_save
from gibble.host.storage.store import Store, timestamp
from gibble.voice.phonics import RealPhonics
from tests.host.venue import RealVenue, eventually, refusal, said, tokens, write_rows
from tests.saves.samples import position

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Uses Linux's limits on a process")


def play_until_killed(venue, party, seconds):
    """The ids of the moves that were acknowledged."""
    acknowledged, killer = [], threading.Timer(seconds, venue.kill)
    with suppress(OSError):
        while True:
            party.tv.catch_up()
            party.catch_up()
            game = party.chance.choice(["flibble", "gibberers"])
            start = party.tv.offer("start")
            page, move = (
                (party.tv, {"offer": start["id"], "value": game})
                if start
                else party.choose() or (party.tv, None)
            )
            if page.call("move", move)["ok"]:
                acknowledged = [] if start else [*acknowledged, move["offer"]]
                # Counted from a move, so that a busy machine too has one to lose.
                if not killer.ident:
                    killer.start()
    killer.join()
    return acknowledged


def assert_survived(saved, offer, *, taken):
    """An id holds the number of its game, and how often its offer had been taken in that game."""
    counter, stage, count = offer.rsplit("/", 2)
    if stage != "room":
        assert (saved.games, saved.taken.get(counter, 0)) >= (int(stage.split(".")[0]), int(count) + taken), (
            offer
        )


def moves_through_kills(data, kills):
    chance, moves = random.Random(data.name), 0
    with RealVenue(data) as venue:
        party = venue.party(3, "flibble")
        room = party.tv.room
        for _ in range(kills):
            acknowledged = play_until_killed(venue, party, chance.uniform(0, 0.3))
            seen = [offer["id"] for page in (party.tv, *party.phones) for offer in page.view["offers"]]
            assert "Traceback" not in venue.host.errors
            venue.restart()

            saved = venue.saved(room)
            for offer in acknowledged:
                assert_survived(saved, offer, taken=True)
            for offer in seen:
                assert_survived(saved, offer, taken=False)
            party = venue.rejoin(room, tokens(party))
            party.chance.seed(chance.random())
            assert [page.view["seat"] for page in party.pages] == [None, 1, 2, 3]
            moves += len(acknowledged)
    return moves


@pytest.mark.parametrize("kills", [4, pytest.param(100, marks=[pytest.mark.slow, pytest.mark.timeout(900)])])
def test_every_move_that_was_acknowledged_or_seen_survives_a_kill(tmp_path, kills):
    # Two hosts share the kills, since nearly all the time goes on starting again.
    with ThreadPoolExecutor(2) as threads:
        moves = sum(threads.map(moves_through_kills, [tmp_path / "one", tmp_path / "two"], [kills // 2] * 2))

    assert moves > 0
    print(f"{moves} acknowledged moves survived {kills} kills")


def test_a_reconnecting_client_finds_its_seat_unaided_after_a_kill(tmp_path):
    with RealVenue(tmp_path) as venue:
        ada = venue.party(3, "flibble").phones[0]
        ada.take("pick", "2")
        client, hands = (
            socketio.Client(reconnection_delay=0.1, reconnection_delay_max=0.2, handle_sigint=False),
            [],
        )
        client.on("connect", lambda: client.emit("enter", {"room": ada.room, "token": ada.token}))
        client.on("view", lambda view: hands.append(view["board"]["hand"]))
        client.connect(venue.host.url)
        try:
            eventually(lambda: hands)
            venue.kill()
            eventually(lambda: not client.connected)
            hands.clear()
            venue.restart()
            eventually(lambda: hands)
        finally:
            client.shutdown()
        assert hands[0] == ada.view["board"]["hand"]


def assert_refused_aloud(venue, party, cause):
    before = venue.stored(party.tv.room), [page.view for page in party.pages]

    assert all(cause in refusal(phone.take("pick", "1")) for phone in party.phones)

    assert sum("could not be saved" in line and cause in line for line in said(party.tv)) == 1
    assert cause in refusal(venue.page().enter(table=True))
    party.catch_up()
    assert (venue.stored(party.tv.room), [page.view for page in party.pages]) == before


@on_linux
def test_a_disk_that_fills_or_turns_read_only_refuses_moves_aloud_until_it_is_mended(tmp_path):
    import resource

    # Root would write to a read-only folder all the same.
    launcher = (
        ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    )
    with RealVenue(tmp_path, launcher=launcher) as venue:
        full, locked = venue.party(3, "flibble"), venue.party(3, "flibble")
        pid, unlimited = venue.host.process.pid, resource.RLIM_INFINITY

        # Room for a part of the next write, as on a disk that fills.
        resource.prlimit(
            pid, resource.RLIMIT_FSIZE, ((tmp_path / f"{FILE}-wal").stat().st_size + 1000, unlimited)
        )
        assert_refused_aloud(venue, full, "disk is full")
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        assert full.phones[0].take("pick", "2")["ok"]

        tmp_path.chmod(0o500)
        assert_refused_aloud(venue, locked, "read-only")
        tmp_path.chmod(0o700)
        assert locked.phones[0].take("pick", "2")["ok"]

        venue.kill()
        assert "Traceback" not in venue.host.errors
        venue.restart()
        for party in (full, locked):
            hands = [
                phone.view["board"]["hand"] for phone in venue.rejoin(party.tv.room, tokens(party)).phones
            ]
            assert [hand["picked"] for hand in hands] == [hands[0]["cards"][1], None, None]

        venue.stop()
        (tmp_path / FILE).chmod(0o400)
        tmp_path.chmod(0o500)
        with pytest.raises(OSError, match=r"start: Games cannot be saved in .*\.\n$"):
            venue.start()


def test_moves_are_refused_once_the_data_folder_has_been_deleted(venue):
    party = venue.party(3, "flibble")
    shutil.rmtree(venue.data)

    assert "read-only or missing" in refusal(party.phones[0].take("pick", "1"))


def test_bots_do_not_fill_the_room_with_complaints_about_the_disk_and_go_on_when_it_is_back(venue):
    party = venue.party(1)
    for kind, value in [("add_bot", ""), ("add_bot", ""), ("start", "flibble")]:
        party.tv.take(kind, value)
    away = venue.data.rename(venue.data.with_name("away"))

    for _ in range(10):
        venue.wait(1)
    assert sum("could not be saved" in line for line in said(party.tv)) == 1

    away.rename(venue.data)
    eventually(lambda: venue.wait(1) or party.tv.view["waiting"] == [1])


def newer(text):
    return json.dumps(json.loads(text) | {"format": 99, "gibble": "7.3.0", "content": "unheard of"})


def test_unreadable_saves_are_named_and_left_as_they_are_while_other_rooms_open(tmp_path):
    good = position("flibble", "match")
    party, text = good.party, dump_save(good)
    record = dump_record(
        make_record("kept", position("flibble", "over").party.match, Resources(RealPhonics(), None, GAMES))
    )
    damaged = {
        "CUT": text[:900],
        "BYTES": text.encode().replace(b"Ada", b"A\xffa"),
        "LIST": "[]",
        "HANDS": dump_save(
            replace(good, party=replace(party, match=replace(party.match, players=party.match.players[1:])))
        ),
        "OWNER": dump_save(replace(good, party=replace(party, owner=9))),
        "LOAN": dump_save(replace(good, party=replace(party, loan=Loan(9, "phone")))),
    }
    rooms = damaged | {"NEWER": newer(text), "BCDF": text}
    records = {"torn": record[:50], "later": newer(record), "kept": record}
    write_rows(tmp_path, rooms, records, saved=timestamp(timedelta(days=400)))

    with RealVenue(tmp_path) as venue:
        before = {code: venue.stored(code) for code in (*damaged, "NEWER")}
        listed = {room["code"]: room for room in venue.http("GET", "/api/rooms").json()}
        for code in before:
            reason = refusal(venue.page().enter(code, table=True))
            assert code in reason and ("newer gibble, 7.3.0" if code == "NEWER" else "damaged") in reason
            assert listed[code]["problem"] == reason and reason in venue.host.errors
        torn, later = venue.http("GET", "/api/problems").json()
        assert "torn is damaged" in torn and "7.3.0" in later and torn in venue.host.errors
        assert [kept["id"] for kept in venue.http("GET", "/api/records").json()] == ["kept"]

        assert listed["BCDF"]["players"] == ["Ada", "Ben", "Cleo", "Diego"] and not listed["BCDF"]["finished"]
        venue.rejoin("BCDF").play_until(lambda view: view["phase"] == "reveal")

        assert {code: venue.stored(code) for code in before} == before
        assert venue.http("DELETE", "/api/rooms/CUT").ok and venue.stored("CUT") is None
        assert "Traceback" not in venue.host.errors


def test_a_deleted_rooms_pages_are_hung_up_on_and_told_why_when_they_return(venue):
    party = venue.party(3, "flibble")
    ada = party.phones[0]

    assert venue.http("DELETE", f"/api/rooms/{ada.room.lower()}").ok

    eventually(lambda: not party.pages)
    assert "no room with the code" in refusal(venue.guest().enter(ada.room, ada.token))
    assert venue.http("GET", "/api/rooms").json() == []
    assert venue.http("DELETE", f"/api/rooms/{ada.room}").status_code == 404


def with_ten_rooms(data):
    write_rows(data, rooms={f"R{number}": dump_save(position("flibble", "match")) for number in range(10)})
    return (data / FILE).read_bytes()


def set_aside(data):
    return [path.read_bytes() for path in data.glob(f"damaged-*/{FILE}")]


def test_a_damaged_file_is_set_aside_whole_and_its_sound_rooms_open(tmp_path):
    sound = with_ten_rooms(tmp_path)
    middle = len(sound) // 8192 * 4096
    damaged = sound[:middle] + b"\xff" * 4096 + sound[middle + 4096 :]
    (tmp_path / FILE).write_bytes(damaged)

    with RealVenue(tmp_path) as venue:
        (problem,) = venue.http("GET", "/api/problems").json()
        opening = [room["code"] for room in venue.http("GET", "/api/rooms").json() if not room["problem"]]
        assert "set aside" in problem and problem in venue.host.errors
        assert len(opening) >= 8
        venue.rejoin(opening[0]).play_until(lambda view: view["phase"] == "reveal")

    assert set_aside(tmp_path) == [damaged]


@pytest.mark.parametrize("seed", range(20))
def test_however_the_file_is_damaged_the_host_starts_and_can_save(tmp_path, seed):
    chance, sound = random.Random(seed), with_ten_rooms(tmp_path)
    # Half of the damage is to the first page, which describes the others.
    start = chance.randrange(16, chance.choice([4096, len(sound)]))
    noise = chance.randbytes(chance.choice([1, 100, 5000]))
    damaged = [sound[:start], noise + sound, sound[:start] + noise + sound[start + len(noise) :]][
        min(seed % 5, 2)
    ]
    (tmp_path / FILE).write_bytes(damaged)

    with closing(Store(tmp_path, GAMES)) as store:
        store.save("BCDF", position("flibble", "coin"))
        assert store.load("BCDF") == position("flibble", "coin")
        if store.problems:
            assert set_aside(tmp_path) == [damaged]
        else:
            assert len(store.saved_times()) == 11


def test_most_rooms_are_rescued_from_a_file_that_was_cut_short(tmp_path):
    sound = with_ten_rooms(tmp_path)
    (tmp_path / FILE).write_bytes(sound[: len(sound) * 3 // 4])

    with closing(Store(tmp_path, GAMES)) as store:
        assert len(store.saved_times()) >= 5


def test_a_file_from_a_newer_gibble_is_refused_by_name_and_untouched(tmp_path):
    with_ten_rooms(tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE)) as database:
        database.executescript("PRAGMA user_version = 99; UPDATE written_by SET gibble = '7.3.0'")
    before = (tmp_path / FILE).read_bytes()

    with pytest.raises(StoreError, match=r"newer gibble, 7\.3\.0"):
        Store(tmp_path, GAMES)

    assert (tmp_path / FILE).read_bytes() == before
