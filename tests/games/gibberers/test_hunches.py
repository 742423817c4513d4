import random
from dataclasses import replace

import pytest

from gibble.games.moves import REFEREE, TABLE
from tests.games.builders import ADA, BEN, CLEO, offered, play, seen, step, text
from tests.games.gibberers.positions import enlightening, judged


def thoughts(state):
    return [(hunch.name, hunch.text, hunch.right) for hunch in seen(state).board.lessons[-1].hunches]


def test_a_hunch_is_free_silent_and_a_students_own():
    state = enlightening()
    noted = step(state, BEN, "hunch", "teapot")
    assert (noted.news, noted.relayed, noted.state.tokens) == ((), (), state.tokens)
    assert seen(noted.state, BEN).board.hunches == ("teapot",)
    assert next(offer for offer in seen(state, BEN).offers if offer.kind == "hunch").secret
    assert "hunch" not in offered(state, ADA) | offered(state, TABLE)


@pytest.mark.parametrize("seed", range(6))
def test_no_other_view_depends_on_a_hunch_until_the_idea_is_told(seed):
    chance, state = random.Random(seed), enlightening(open_cards=seed % 2 == 1)
    one, other = (play(state, BEN, "hunch", text) for text in chance.sample(["water", "teapot", "dream"], 2))
    if state.now.open_card:
        one, other = (play(each, TABLE, "give_up") for each in (one, other))
    for seat in (TABLE, REFEREE, ADA, CLEO):
        assert seen(one, seat) == seen(other, seat)


def test_a_student_cannot_tell_a_right_hunch_from_a_wrong_one():
    boards = [seen(play(enlightening(), BEN, "hunch", text), BEN).board for text in ("water", "teapot")]
    assert replace(boards[0], hunches=()) == replace(boards[1], hunches=())


def test_after_the_round_every_hunch_and_answer_stands_beside_the_truth():
    state = play(play(enlightening(), BEN, "hunch", "teapot"), CLEO, "hunch", "Rain")
    ended = step(judged(state, "wrong", "soup"), TABLE, "give_up")
    assert thoughts(ended.state) == [("Ben", "teapot", False), ("Cleo", "Rain", True), ("Ben", "soup", False)]
    assert "mizoku means water. Ben thought: teapot. And Cleo had it all along!" in text(*ended.news)


def test_with_an_open_card_hunches_are_marked_once_the_mentor_names_the_idea():
    state = play(play(enlightening(open_cards=True), BEN, "hunch", "dream"), CLEO, "hunch", "wheel")
    state = play(play(state, TABLE, "give_up"), ADA, "disclose", 4)
    assert thoughts(state) == [("Ben", "dream", False), ("Cleo", "wheel", True)]


def test_a_student_keeps_their_last_three_without_repeats():
    state = enlightening()
    for hunch in ("one", "two", "three", "four", "Three"):
        state = play(state, BEN, "hunch", hunch)
    assert seen(state, BEN).board.hunches == ("two", "four", "Three")


def test_without_a_phone_a_hunch_is_owned_up_to_afterwards():
    told = step(play(enlightening(), TABLE, "give_up"), TABLE, "hunch", "teapot", spoken=True)
    assert (text(*told.news), thoughts(told.state)) == ("Somebody thought: teapot.", [("", "teapot", False)])
