"""Things that once cost a table a token, a word or its time."""

from contextlib import nullcontext
from dataclasses import replace

import pytest

from gibble.decks.world_facts import load_world_facts
from gibble.games.cards import Entry
from gibble.games.gibberers.bots.judging import is_near_enough
from gibble.games.moves import REFEREE, TABLE
from tests.games.builders import (
    ADA,
    BEN,
    PHONICS,
    choices,
    offered,
    play,
    refused,
    seen,
    step,
    text,
    with_bots,
)
from tests.games.gibberers.positions import answered, dictionary, enlightening, judged, supported


def test_a_wrong_answer_given_again_gets_a_warning():
    state = play(judged(enlightening(), "wrong", "river"), BEN, "know")
    assert "already tried" in text(seen(play(state, BEN, "answer", "the rivers"), BEN).prompt)
    assert "already tried" not in text(seen(play(state, BEN, "answer", "lake"), BEN).prompt)


@pytest.mark.parametrize(
    ("verdict", "answer", "possible"),
    [("wrong", "knight", ["1", "3", "4", "5"]), ("right", "nap", list("12345"))],
)
def test_an_open_card_mentor_cannot_contradict_their_verdict(verdict, answer, possible):
    judging = step(answered(enlightening(open_cards=True), answer), ADA, "judge", verdict)
    assert choices(seen(judging.state, ADA), "disclose") == possible
    assert judging.undoable and step(judging.state, ADA, "disclose", possible[0]).undoable


def test_an_open_card_is_told_as_one_answer_and_not_as_a_price():
    state = play(play(enlightening(open_cards=True), BEN, "know"), BEN, "answer", "water")
    assert "only one" in text(seen(state, BEN).prompt)


@pytest.mark.parametrize(
    ("answer", "meanings", "right"),
    [
        ("kraken", ("sea monster",), True),
        ("a giant sea monster", ("sea monster",), True),
        ("sea monster", ("Kraken",), True),
        ("sorcerer", ("wizard",), True),
        ("photosinthesis", ("photosynthesis",), True),
        ("juggling", ("juggle",), True),
        ("sea horse", ("horse",), False),
        ("monster", ("sea monster",), False),
        ("university", ("universe",), False),
        ("mouse", ("house",), False),
    ],
)
def test_the_app_takes_what_is_near_enough_in_any_deck(answer, meanings, right):
    assert is_near_enough(answer, meanings, PHONICS, load_world_facts()) is right


def test_the_table_is_asked_about_the_answers_that_the_app_turned_down():
    state = with_bots(judged(enlightening(tokens=1), "wrong", "puddle"), ADA)
    assert text(seen(state).prompt) == "You said puddle. Was that near enough?"
    assert play(state, BEN, "overrule").now.success
    settled = play(state, BEN, "not_near")
    assert "near enough" not in text(seen(settled).prompt) and not settled.now.success


def test_an_answer_left_open_cannot_stop_the_clock():
    state = play(play(enlightening(minutes=2), BEN, "know"), REFEREE, "time_up")
    (clock,) = (timer for timer in seen(state, REFEREE).timers if timer.shown)
    assert (state.phase, clock.seconds) == ("enlighten", 20)
    for device, kind in ((REFEREE, "time_up"), (BEN, "withdraw")):
        assert play(state, device, kind).now.success is False


@pytest.mark.parametrize("verdict", ["right", "wrong"])
def test_an_answer_begun_in_time_is_judged_and_is_the_last(verdict):
    state = play(answered(enlightening(minutes=2)), REFEREE, "time_up")
    assert "time_up" not in offered(state, REFEREE)
    assert play(state, ADA, "judge", verdict).now.success is (verdict == "right")


def test_an_answer_that_is_never_typed_gives_way_to_the_others():
    assert [timer.kind for timer in seen(play(enlightening(), BEN, "know"), REFEREE).timers] == ["withdraw"]


def test_no_word_coined_in_mid_round_may_spell_the_answer():
    inspired = play(enlightening(), TABLE, "hint", "inspiration")
    for state in (play(enlightening(), ADA, "support"), inspired):
        with refused("too much like") as raised:
            play(play(state, ADA, "meaning", "cup"), ADA, "coin", "watera")
        assert "water" not in text(raised.value.public)


def test_every_support_word_is_revealed_by_the_tally():
    state = play(play(supported(enlightening()), TABLE, "give_up"), REFEREE, "next")
    assert dictionary(state)["lopsu"] == ()
    state = play(play(play(state, BEN, "entry", 1), BEN, "coin", "tavena"), BEN, "keep")
    state = play(play(play(state, BEN, "support"), BEN, "meaning", "cup"), BEN, "coin", "gorbish")
    last = step(replace(play(state, BEN, "keep"), round_number=15), TABLE, "give_up")
    assert [dictionary(last.state)[word] for word in ("lopsu", "gorbish")] == [("river",), ("cup",)]
    assert "gorbish meant cup" in text(*last.news)


def test_an_open_card_mentor_can_tell_the_last_support_word_at_the_tally():
    state = replace(supported(enlightening(open_cards=True)), round_number=15)
    state = play(play(state, TABLE, "give_up"), ADA, "disclose", 1)
    assert dictionary(play(state, ADA, "reveal_support", "cup"))["lopsu"] == ("cup",)


def test_a_hint_that_is_not_for_sale_says_why():
    def reasons(state):
        return [price.barred for price in seen(state).board.hint_prices]

    assert reasons(enlightening(tokens=3)) == ["", "no_support", "last_token"]
    assert reasons(play(enlightening(), TABLE, "hint", "ancestor"))[0] == "bought"


@pytest.mark.parametrize(
    ("meaning", "answer", "too_much"),
    [
        ("cooked", "cooking", True),
        ("cooked food", "cooking", True),
        ("a cooker", "cooking", True),
        ("rainy", "rain", True),
        ("volcanic", "volcano", True),
        ("mice", "mouse", True),
        ("red fire trucks", "fire truck", True),
        ("fire", "fire truck", False),
        ("kitchen", "cooking", False),
        ("car", "care", False),
        ("moth", "father", False),
    ],
)
def test_a_support_word_may_not_mean_any_form_of_the_answer(meaning, answer, too_much):
    state = enlightening().with_now(entry=Entry((answer,), ("daily",)))
    with refused("would give the answer away") if too_much else nullcontext():
        supported(state, meaning)
