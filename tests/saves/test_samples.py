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
from gibble.host.rooms.automatic_moves import AutomaticMoves
from gibble.host.storage import database, saves
from gibble.host.storage.store import Store
from gibble.simulation import players
from gibble.voice.speech import Speech
from tests.host.venue import write_rows
from tests.saves.samples import FOLDER, PLAYERS, SAYINGS, token


def frozen(pattern, *, long=False):
    """Other tests play on from the present format, so its long ones are left to the slow suite."""
    samples = [
        pytest.param(path, marks=[pytest.mark.slow] * (long and f"-v{saves.FORMAT}" in path.name))
        for path in sorted(FOLDER.glob(pattern))
    ]
    return pytest.mark.parametrize("sample", samples, ids=lambda path: path.name)


def lost(old, new, place=""):
    """Where `old` holds something that `new` does not. A field that is renamed would silently be reset."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [fault for key in old for fault in lost(old[key], new.get(key, lost), f"{place}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [fault for pair in zip(old, new, strict=True) for fault in lost(*pair, f"{place}[]")]
    return [] if old == new else [place]


def play_to_the_end(room):
    chance, devices = random.Random(0), [device_of(token(seat)) for seat in range(PLAYERS + 1)]
    bots = AutomaticMoves(room, chance)
    while room.party.playing:
        if not bots.play_a_bot():
            views = {one: room.view(one) for one in devices}
            action, _ = players.choose(room.party, views, room.around.resources, chance)
            with suppress(Refusal):
                room.submit(action)


def test_the_present_formats_are_frozen():
    version = f"v{saves.FORMAT}"
    wanted = {f"store-v{database.LAYOUT}.sqlite3", f"phrasebook-{version}.json"}
    for game in GAMES:
        wanted |= {f"room-{version}-{game}-{state}.json" for state in ("mid-round", "finished")}
        wanted.add(f"record-{version}-{game}.json")
    assert wanted <= {path.name for path in FOLDER.iterdir()}


def up_to_date(text):
    stored = json.loads(text)
    content, since = stored["content"], stored["format"]
    if "party" in content:
        return content | {"party": saves.upgraded_party(content["party"], since, GAMES)}
    if "board" in content:
        return content | {"board": saves.upgraded_board(content["board"], since, GAMES[content["game"]])}
    return content


@frozen("[rp]*.json")
def test_nothing_in_a_sample_is_lost_in_reading_it(sample):
    """Whatever has been renamed or dropped since, an upgrade must have seen to."""
    text, kind = sample.read_text(encoding="utf-8"), sample.name.partition("-")[0]
    again = {
        "room": lambda: saves.dump_save(saves.load_save(text, GAMES)),
        "record": lambda: saves.dump_record(saves.load_record(text, GAMES)),
        "phrasebook": lambda: saves.dump_record(saves.load_phrasebook(text)),
    }[kind]()
    assert lost(json.loads(json.dumps(up_to_date(text))), up_to_date(again)) == []


def test_format_1_is_told_which_players_are_stand_ins_and_which_have_no_phone():
    stored = json.loads((FOLDER / "room-v1-flibble-mid-round.json").read_text(encoding="utf-8"))
    party = stored["content"]["party"]
    party["seats"][0]["away"], party["seats"][1]["bot"], party["seats"][2]["device"] = "replaced", True, ""
    for player in party["match"]["players"][:2]:
        player["bot"] = True
    read = saves.load_save(json.dumps(stored), GAMES).party
    assert read.match.players == read.roster
    assert [(one.stand_in, one.phone) for one in read.roster[:3]] == [
        (True, True),
        (False, True),
        (False, False),
    ]


@frozen("room-*-mid-round.json", long=True)
def test_a_game_in_mid_round_is_played_to_its_end(sample, tmp_path):
    write_rows(tmp_path, rooms={"BCDF": sample.read_text(encoding="utf-8")})
    with closing(Host(tmp_path, Speech(), GAMES)) as host:
        room = host.find_room("BCDF").room
        assert room.party.playing
        play_to_the_end(room)
        assert [record.players for record in host.store.records.values()] == [players.names(PLAYERS)]


@frozen("room-*-finished.json", long=True)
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
        words = stored["board"].get("coinages") or stored["board"].get("dictionary", ())
        sheet = browser.get(f"/api/records/{stored['id']}.csv").text
        assert all(word["word"]["spelling"] in sheet for word in words)


@frozen("store-*.sqlite3", long=True)
def test_a_whole_file_opens_with_its_room_record_and_seen_cards(sample, tmp_path):
    shutil.copy(sample, tmp_path / database.FILE)
    with closing(Host(tmp_path, Speech(), GAMES)) as host:
        assert host.problems() == []
        assert list(host.store.phrasebooks) == ([] if "v1" in sample.name else ["sample"])
        assert len(host.store.last_seen()) == 2 * PLAYERS
        play_to_the_end(host.find_room("BCDF").room)
    with closing(Store(tmp_path, GAMES)) as store:
        assert [record.game for record in store.records.values()] == ["open_flibble", "flibble"]


def test_a_language_in_a_record_of_format_1_becomes_a_phrasebook_that_stays_deleted(tmp_path):
    text = (FOLDER / "record-v1-viewers.json").read_text(encoding="utf-8")
    old = json.loads(text)["content"]
    write_rows(tmp_path, records={old["id"]: text})
    with closing(Host(tmp_path, Speech(), GAMES)) as host:
        browser = create_app(host).test_client()
        browser.set_cookie("gibble-browser", "browser")
        assert [book["name"] for book in browser.get("/api/phrasebooks").json] == [old["title"]]
        phrases = browser.get(f"/api/phrasebooks/{old['id']}").json["phrases"]
        told = [(term["word"], term["meanings"]) for term in old["board"]["dictionary"] if term["meanings"]]
        assert [(phrase["word"], phrase["meanings"]) for phrase in phrases] == told
        assert host.store.phrasebooks[old["id"]].sayings == SAYINGS
        host.store.delete_phrasebook(old["id"])
    with closing(Store(tmp_path, GAMES)) as store:
        assert (list(store.records), store.phrasebooks) == ([old["id"]], {})
