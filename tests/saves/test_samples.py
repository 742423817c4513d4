"""Whatever a released gibble stored must open in every later one."""

import json
import random
import shutil
from contextlib import closing, suppress

import pytest

from gibble.games.moves import Refusal
from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.host.network.admission import device_of
from gibble.host.network.app import create_app
from gibble.host.storage import database, saves
from gibble.host.storage.store import Store
from gibble.simulation import players
from gibble.voice.speech import Speech
from tests.host.venue import write_rows
from tests.saves.samples import FOLDER, PLAYERS, token


def frozen(pattern):
    return pytest.mark.parametrize("sample", sorted(FOLDER.glob(pattern)), ids=lambda path: path.name)


def lost(old, new, place=""):
    """Where `old` holds something that `new` does not. A field that is renamed would silently be reset."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [fault for key in old for fault in lost(old[key], new.get(key, lost), f"{place}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [fault for pair in zip(old, new, strict=True) for fault in lost(*pair, f"{place}[]")]
    return [] if old == new else [place]


def play_to_the_end(room):
    chance, devices = random.Random(0), [device_of(token(seat)) for seat in range(PLAYERS + 1)]
    while room.party.playing:
        action, _ = players.choose(
            room.party, {one: room.view(one) for one in devices}, room.around.resources, chance
        )
        with suppress(Refusal):
            room.submit(action)


def test_the_present_formats_are_frozen():
    version = f"v{saves.FORMAT}"
    wanted = {f"store-v{database.LAYOUT}.sqlite3"}
    for game in GAMES:
        wanted |= {f"room-{version}-{game}-{state}.json" for state in ("mid-round", "finished")}
        wanted.add(f"record-{version}-{game}.json")
    assert wanted <= {path.name for path in FOLDER.iterdir()}


@frozen(f"r*-v{saves.FORMAT}-*.json")
def test_nothing_in_a_sample_is_lost_in_reading_it(sample):
    text = sample.read_text(encoding="utf-8")
    is_room = sample.name.startswith("room")
    again = (
        saves.dump_save(saves.load_save(text, GAMES))
        if is_room
        else saves.dump_record(saves.load_record(text, GAMES))
    )
    assert lost(json.loads(text)["content"], json.loads(again)["content"]) == []


@frozen("room-*-mid-round.json")
def test_a_game_in_mid_round_is_played_to_its_end(sample, tmp_path):
    write_rows(tmp_path, rooms={"BCDF": sample.read_text(encoding="utf-8")})
    with closing(Host(tmp_path, Speech(), GAMES)) as host:
        room = host.find_room("BCDF").room
        assert room.party.playing
        play_to_the_end(room)
        assert [record.players for record in host.store.records.values()] == [players.names(PLAYERS)]


@frozen("room-*-finished.json")
def test_a_finished_room_starts_another_game(sample, venue):
    write_rows(venue.data, rooms={"BCDF": sample.read_text(encoding="utf-8")})
    party = venue.rejoin("BCDF")
    assert party.tv.view["phase"] == "over"
    assert party.tv.take("start", "flibble")["ok"]
    assert party.tv.view["phase"] == "coin"


@frozen("record-*.json")
def test_a_record_is_listed_shown_and_downloaded(sample, tmp_path):
    text = sample.read_text(encoding="utf-8")
    stored = json.loads(text)["content"]
    write_rows(tmp_path, records={stored["id"]: text})
    with closing(Host(tmp_path, Speech(), GAMES)) as host:
        browser = create_app(host).test_client()
        browser.set_cookie(*host.key.cookie)
        assert [record["title"] for record in browser.get("/api/records").json] == [stored["title"]]
        assert browser.get(f"/api/records/{stored['id']}").json["board"]["round"] == stored["board"]["round"]
        words = stored["board"].get("coinages") or stored["board"]["dictionary"]
        sheet = browser.get(f"/api/records/{stored['id']}.csv").text
        assert all(word["word"]["spelling"] in sheet for word in words)


@frozen("store-*.sqlite3")
def test_a_whole_file_opens_with_its_room_record_and_seen_cards(sample, tmp_path):
    shutil.copy(sample, tmp_path / database.FILE)
    with closing(Host(tmp_path, Speech(), GAMES)) as host:
        assert host.problems() == []
        assert len(host.store.last_seen()) == 2 * PLAYERS
        play_to_the_end(host.find_room("BCDF").room)
    with closing(Store(tmp_path, GAMES)) as store:
        assert [record.game for record in store.records.values()] == ["open_flibble", "flibble"]
