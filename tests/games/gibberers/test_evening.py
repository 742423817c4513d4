"""What surrounds the rounds: how a game begins, moves on, rests, ends, and is remembered."""

from dataclasses import replace

import pytest

from gibble.games.gibberers.game import GIBBERERS
from gibble.games.moves import REFEREE, TABLE
from tests.games.builders import ADA, BEN, CLEO, offered, play, reseated, seen, step, text, with_bots
from tests.games.gibberers.positions import applying, enlightening, judged, next_round, preparing, taught
from tests.games.party.rooms import TV, Room


def last_round(state):
    return replace(state, round_number=15)


def test_a_new_room_plays_the_short_game_and_the_app_teaches_first_without_taking_a_seat():
    room = Room(3)
    assert (room.view().settings["length"], room.view().settings["mentor"]) == ("short", "app_first")
    assert "about 25 minutes" in room.do(TV, "start", "gibberers")
    room.do(TV, "name", "Ur")
    room.do(TV, "quick_start")
    for name in ("Ada", "Ben", "Cleo"):
        room.do(name, "introduce")
    assert (sum(room.view().board.schedule), room.match.mentor.bot, len(room.party.seats)) == (7, True, 3)


def test_a_lone_player_is_shown_that_the_app_always_teaches():
    room = Room(1)
    assert room.view("Ada").settings["mentor"] == "app"
    room.do("Ada", "start", "gibberers")
    assert room.view("Ada").settings["mentor"] == "app" and room.view().board.app_teaches


@pytest.mark.parametrize(
    ("kind", "phase", "then"), [("next", "apply", "prepare"), ("finish", "tally", "over")]
)
def test_nobody_moves_on_alone(kind, phase, then):
    state = play(enlightening() if kind == "next" else last_round(enlightening()), TABLE, "give_up")
    one = play(state, ADA, kind)
    assert (one.phase, seen(one).ready, kind in offered(one, ADA)) == (phase, (ADA,), False)
    assert play(play(one, BEN, kind), CLEO, kind).phase == with_bots(one, BEN, CLEO).phase == then

    called = play(state, TABLE, kind)
    (timer,) = seen(called, REFEREE).timers
    assert (called.phase, kind in offered(called), timer.shown) == (phase, False, True)
    assert play(called, REFEREE, timer.kind).phase == then


@pytest.mark.parametrize(
    ("phones", "spoken", "then"), [(False, True, "prepare"), (False, False, "apply"), (True, True, "apply")]
)
def test_a_table_with_no_phones_that_says_go_on_needs_no_last_call(phones, spoken, then):
    state = play(enlightening(), TABLE, "give_up")
    state = replace(state, players=tuple(replace(one, phone=phones) for one in state.players))
    assert play(state, TABLE, "next", spoken=spoken).phase == then


def test_a_bonus_word_calls_off_the_last_call():
    state = play(play(applying("wonder"), TABLE, "next"), BEN, "bonus", "wonder")
    for move in ((BEN, "meaning", "soup"), (ADA, "suggest"), (ADA, "keep")):
        state = play(state, *move)
    assert (state.phase, seen(state, REFEREE).timers) == ("apply", ())


def test_each_era_but_the_last_ends_with_a_good_place_to_stop():
    state, stops = preparing(short=True), []
    while state.phase == "prepare":
        view = seen(play(taught(state), TABLE, "give_up"))
        assert view.good_to_stop == ("ends the era" in text(view.prompt))
        stops += [state.round_number] * view.good_to_stop
        state = next_round(state)
    assert stops == [2, 4, 5, 6]


def test_previously_tells_the_score_the_latest_words_and_how_to_answer():
    state = judged(play(enlightening(), CLEO, "hunch", "teapot"), "right")
    assert text(*GIBBERERS.previously(play(state, REFEREE, "next"))) == (
        "Previously, in Zorbia: you won 1 of 1 rounds, and your score is 1. mizoku means water. "
        "mizoku meant water. Cleo thought: teapot. To answer, say: fenu dorasi."
    )


def test_the_ending_is_a_reel_of_misunderstandings_and_best_words_aloud():
    state = play(
        play(last_round(enlightening()), ADA, "say", "nerimba wolk nerimba"), CLEO, "hunch", "teapot"
    )
    over = step(play(judged(state, "right"), BEN, "honour", "wolk"), REFEREE, "finish")
    board = seen(over.state).board
    assert [moment.kind for moment in board.reel] == ["blunder", "busy", "brief", "great"]
    for said in (
        "Cleo thought: teapot",
        "nerimba, cold, said 2 times",
        "Ada taught mizoku, water, in 3 words",
    ):
        assert said in text(*over.news)
    assert [(one.kind, one.meaning, one.taken_for) for one in GIBBERERS.highlights(board)][::3] == [
        ("word", "eat", ""),
        ("misunderstanding", "water", "teapot"),
    ]


def test_a_stand_ins_round_is_not_credited_to_whoever_left():
    away = [replace(one, bot=one.seat != CLEO, stand_in=one.seat != CLEO) for one in preparing().players]
    (lesson,) = judged(taught(reseated(preparing(), away)), "right").lessons
    assert (lesson.mentor, lesson.solver, lesson.mentor_seat) == ("Ada's bot", "Ben's bot", None)
    assert judged(reseated(enlightening(), away), "right").lessons[0].mentor == "Ada"


def test_a_renamed_player_is_one_author():
    state = judged(play(enlightening(), BEN, "hunch", "teapot"), "right")
    (lesson,) = reseated(state, [replace(one, name=one.name + "!") for one in state.players]).lessons
    assert (lesson.mentor, lesson.solver, lesson.hunches[0].name) == ("Ada!", "Ben!", "Ben!")


def test_a_word_helped_to_teach_only_an_idea_that_was_won_and_the_spreadsheet_says_which():
    state = play(replace(last_round(enlightening(bots=[ADA])), tokens=1), ADA, "say", "nerimba")
    lost = play(judged(state, "wrong", "a drink"), BEN, "honour", "nerimba")
    for state, ideas, result in ((lost, (), "lost"), (play(lost, BEN, "overrule"), ("water",), "won")):
        board = seen(state).board
        head, *rows = GIBBERERS.summary(board).rows
        assert board.great_words[0].taught == ideas
        assert {row[0]: row[head.index("round")] for row in rows if row[-1]} == {"mizoku": result}
    assert board.lessons[0].solver == "Ben" and not board.lessons[0].wrong
