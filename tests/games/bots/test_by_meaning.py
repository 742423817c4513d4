"""The app as judge, and with a player's own deck, with the real sentence model."""

from dataclasses import replace

import pytest

from gibble.games.gibberers import rules
from gibble.games.gibberers.ending import worst
from gibble.games.moves import TABLE
from tests.games.builders import text


def answering(table, phonics, idea, answer):
    game = table("bp", idea, phonics=phonics)
    # Only the model can help.
    game.state = game.state.with_now(entry=replace(game.state.now.entry, meanings=(idea,)))
    game.answer(2, answer).listen()
    return game


@pytest.mark.parametrize(
    ("idea", "answer", "phase", "tokens"),
    [
        ("volcano", "a volcanic eruption", "apply", 4),
        ("bicycle", "bike", "apply", 4),
        ("danger", "threat", "enlighten", 5),
        ("space elevator", "elevator", "enlighten", 5),
        ("volcano", "teapot", "enlighten", 4),
    ],
)
def test_an_answer_is_right_close_or_wrong_by_its_meaning(table, by_meaning, idea, answer, phase, tokens):
    state = answering(table, by_meaning, idea, answer).state
    assert (state.phase, state.tokens) == (phase, tokens)


def test_a_close_answer_can_be_changed_for_nothing(table, by_meaning):
    game = answering(table, by_meaning, "danger", "threat")
    prompt = text(rules.view(game.state, 2, by_meaning).prompt)
    assert '"threat" is close' in prompt and "danger" not in prompt
    game.move(2, "answer", "danger").move(2, "confirm").listen()
    assert (game.state.now.success, game.state.tokens) == (True, 4)


def test_the_table_judges_a_close_answer_that_it_stands_by(table, by_meaning):
    game = answering(table, by_meaning, "danger", "threat").move(2, "confirm")
    assert "You said threat. Was that near enough?" in text(rules.view(game.state, TABLE, by_meaning).prompt)
    state = game.move(TABLE, "overrule").state
    assert (state.tokens, state.lessons[0].success, state.lessons[0].solver) == (4, True, "Seat2")


def test_the_worst_misunderstanding_is_the_farthest_in_meaning(table, by_meaning):
    game = table("pp", "volcano", phonics=by_meaning)
    for hunch in ("mountain", "birthday", "earthquake"):
        game.move(2, "hunch", hunch)
    assert [moment.hunch for moment in worst(game.move(TABLE, "give_up").state.lessons)] == ["birthday"]


@pytest.mark.slow
def test_it_explains_an_idea_that_it_was_never_told_of_by_one_that_is_like_it(table, by_meaning):
    assert "know" not in " ".join(table("bp", "librarian").opening)
    assert "know" in " ".join(table("bp", "librarian", phonics=by_meaning).opening)


@pytest.mark.slow
def test_it_guesses_an_idea_of_a_players_own_deck(table, by_meaning):
    game = table("pb", "tiger", "librarian", "espresso", "mortgage", phonics=by_meaning)
    game.state = replace(game.state, own_cards=game.state.now.cards)
    game.say(1, "WORD know person").say(1, "person speak know").move(1, "nudge").listen()
    assert game.state.now.answer.text == "librarian"


def test_a_bot_student_has_hunches_too_and_spends_nothing_on_them(table):
    game = table("ppb", "rain")
    game.say(1, "WORD water sky").say(1, "sky water move earth").listen()
    assert (game.made, game.state.tokens) == (["hunch"], 5)
    assert game.move(TABLE, "give_up").state.lessons[0].hunches[0].right
