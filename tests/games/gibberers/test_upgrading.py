import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from gibble.games.gibberers.board import Board
from gibble.games.gibberers.game import GIBBERERS
from gibble.games.gibberers.state import Gibberers
from gibble.games.moves import REFEREE, TABLE
from tests.games.builders import offered, play, step, text

SAVES = Path(__file__).parents[2] / "saves"
UPGRADE = GIBBERERS.upgrades[1]


def stored(name):
    content = json.loads((SAVES / f"{name}.json").read_text(encoding="utf-8"))["content"]
    return content["party"]["match"] if "party" in content else content["board"]


def upgraded(old):
    return TypeAdapter(Gibberers).validate_python(UPGRADE.state(old))


def in_round(phase, **changes):
    old = stored("room-v1-gibberers-finished")
    played = old["round"] | changes
    return old | {"phase": phase, "round": played, "round_number": 7 if phase == "enlighten" else 1}


@pytest.mark.parametrize("name", ["gibberers-mid-round", "gibberers-finished", "taught-mid-round"])
def test_a_released_save_keeps_its_game_and_its_phase(name):
    old = stored(f"room-v1-{name}")
    new = to_jsonable_python(upgraded(old))
    for field in (
        "dictionary",
        "deck",
        "tokens",
        "development",
        "round_number",
        "great_words",
        "civilization",
    ):
        assert new[field] == old[field]
    moved = old["drill"] if old["phase"] == "practice" else old["round"]
    shared = {"mentor", "cards", "entry", "word", "support", "slips", "number", "terms"} & moved.keys()
    assert shared and {key: new["now"][key] for key in shared} == {key: moved[key] for key in shared}
    assert new["now"]["phase"] == old["phase"]


@pytest.mark.parametrize("phase", ["prepare", "enlighten", "disclose", "apply", "tally"])
def test_every_phase_of_a_round_opens_with_something_to_do(phase):
    state = upgraded(in_round(phase))
    assert state.phase == phase and offered(state, state.mentor.seat)


def test_the_drill_before_round_1_gives_way_to_the_ritual():
    old = stored("room-v1-taught-mid-round") | {"round": None, "round_number": 0, "introduced": []}
    state = upgraded(old)
    assert (state.phase, state.taught, state.options.app_first) == ("ritual", True, True)


def test_an_answer_that_was_paid_for_is_not_paid_for_again():
    answer = {"seat": TABLE, "text": "soup", "confirmed": True}
    state = upgraded(in_round("enlighten", answer=answer) | {"tokens": 3})
    assert play(state, state.mentor.seat, "judge", "wrong").tokens == 3


def test_a_question_about_a_slip_can_be_answered_either_way():
    state = upgraded(in_round("enlighten", unconfirmed_slip=True, slips=1) | {"tokens": 3})
    assert play(state, TABLE, "settle_slip", "no").now.slips == 0
    assert play(state, TABLE, "settle_slip", "yes").tokens == 2


def test_a_support_word_that_only_its_round_knew_is_told_at_the_tally():
    word = {"spelling": "lopsu", "sounds": "L AA1 P S UW0"}
    old = in_round("enlighten", support=word, support_meaning="river")
    old["dictionary"].append({"word": word, "meanings": [], "origin": "support", "generation": 5})
    ended = step(upgraded(old), TABLE, "give_up")
    assert "lopsu meant river" in text(*ended.news) and play(ended.state, REFEREE, "finish").phase == "over"


def test_an_old_record_credits_no_lost_idea_and_its_language_can_be_kept():
    old = stored("record-v1-gibberers")
    lost = old["lessons"][0] | {"success": False}
    great = {"word": lost["word"], "meaning": "", "taught": lost["entry"]["meanings"][:1]}
    board = TypeAdapter(Board).validate_python(
        UPGRADE.board(old | {"lessons": [lost], "great_words": [great]})
    )
    assert board.great_words[0].taught == ()
    assert all(phrase.known for phrase in GIBBERERS.language(board).phrases)
