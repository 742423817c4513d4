import json
from pathlib import Path

from gibble.games.flibble.upgrades import UPGRADES
from gibble.games.readiness import Readiness
from gibble.games.registry import GAMES
from gibble.host.storage import saves

FOLDER = Path(__file__).parents[2] / "saves"


def test_a_first_format_save_keeps_its_last_call_and_its_words_can_be_starred_and_renamed():
    stored = json.loads((FOLDER / "room-v1-flibble-finished.json").read_text(encoding="utf-8"))
    stored["content"]["party"]["match"] |= {"phase": "scores", "ready": [2]}
    state = saves.load_save(json.dumps(stored), GAMES).party.match
    assert state.readiness == Readiness((2,), last_call=True)
    assert [state.names[made.seat] for made in state.coinages] == [made.author for made in state.coinages]


def test_authors_who_have_left_are_told_apart():
    old = {"players": [], "roster": [], "coinages": [{"author": "Ada"}, {"author": "Ben"}]}
    assert len({made["seat"] for made in UPGRADES[1].state(old)["coinages"]}) == 2
