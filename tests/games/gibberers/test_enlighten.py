from dataclasses import replace

import pytest

from gibble.games.answers import matches
from gibble.games.moves import REFEREE, TABLE
from tests.games.builders import (
    ADA,
    BEN,
    CLEO,
    PHONICS,
    choices,
    not_a_choice,
    not_now,
    offered,
    play,
    players,
    refused,
    reseated,
    seen,
    step,
    text,
)
from tests.games.gibberers.positions import (
    answered,
    coined,
    dictionary,
    enlightening,
    judged,
    supported,
    taught,
)


def test_the_dictionary_the_new_words_and_names_may_be_said():
    said = step(supported(enlightening()), BEN, "say", "Mizoku, lopsu yalesh? cleo Zorbia!")
    assert seen(said.state).board.talk[-1].words == ("mizoku", "lopsu", "yalesh", "Cleo", "Zorbia")
    assert text(*said.news) == "mizoku lopsu yalesh Cleo Zorbia?"


@pytest.mark.parametrize("stray", ["water", "mizok"])
def test_typed_words_are_checked_exactly_and_the_stray_one_is_not_repeated_aloud(stray):
    with refused(f'"{stray}" is not in your dictionary') as refusal:
        play(enlightening(), ADA, "say", f"zaki {stray}")
    assert stray not in text(refusal.value.public)


def test_long_talk_is_forgotten_but_answers_are_not():
    state = judged(enlightening(), "wrong", "milk")
    for _ in range(70):
        state = play(state, ADA, "say", "zaki")
    assert (len(state.now.talk), state.now.talk[0].answer) == (60, "milk")


def test_the_mentor_may_add_one_support_word_whose_meaning_is_private():
    assert "support" not in offered(enlightening(), BEN)
    state = supported(enlightening())
    assert dictionary(state)["lopsu"] == ()
    assert "lopsu means: river." in text(*seen(state, ADA).secrets)
    assert "river" not in repr(seen(state, BEN))
    assert "support" not in offered(state, ADA)


def test_a_support_word_may_neither_mean_the_answer_nor_resemble_its_meaning():
    state = play(enlightening(), ADA, "support")
    with refused("would give the answer away") as answer:
        play(state, ADA, "meaning", "the waters")
    with refused('too much like "river"') as alike:
        play(play(state, ADA, "meaning", "river"), ADA, "coin", "rivera")
    assert not {"water", "river"} & set(text(answer.value.public, alike.value.public).split())


def test_students_play_on_while_a_support_word_is_made_and_it_can_be_dropped():
    state = play(enlightening(), ADA, "support")
    assert "know" in offered(state, BEN)
    assert "support" in offered(play(state, ADA, "drop_support"), ADA)


def test_a_support_word_stays_sayable_and_blank_unless_the_mentor_reveals_it_in_apply():
    state = judged(supported(enlightening()), "right")
    assert "reveal_support" not in offered(state, BEN)
    assert dictionary(play(state, ADA, "reveal_support"))["lopsu"] == ("river",)

    later = play(taught(play(state, REFEREE, "next")), CLEO, "say", "lopsu")
    assert dictionary(later)["lopsu"] == ()
    assert "river" not in repr(seen(later, BEN))


def test_one_student_at_a_time_answers_and_never_the_mentor():
    with not_now():
        play(enlightening(), ADA, "know")
    opened = step(enlightening(), BEN, "know")
    assert text(*opened.news) == "fenu dorasi!"
    assert (offered(opened.state, CLEO), offered(opened.state, ADA)) == ({"say", "hunch"}, {"say"})


def test_an_answer_is_read_back_and_costs_nothing_until_it_is_confirmed():
    state = play(play(enlightening(), BEN, "know"), BEN, "answer", "daughter", alternatives=("water",))
    assert '"daughter". Is that your answer?' in text(seen(state, BEN).prompt)
    assert choices(seen(state, BEN), "answer") == ["water"]
    assert "judge" not in offered(state, ADA)
    assert play(state, BEN, "withdraw").tokens == 5

    state = play(play(state, BEN, "answer", "water"), BEN, "confirm")
    assert (state.tokens, state.now.answer.text, offered(state, BEN)) == (4, "water", {"say", "hunch"})


def test_english_in_the_same_breath_as_i_know_is_the_answer():
    state = play(enlightening(), TABLE, "know", spoken=True, alternatives=("water", "daughter"))
    assert (state.now.answer.text, state.now.answer.alternatives) == ("water", ("daughter",))


def test_silence_closes_a_spoken_answer_at_no_cost():
    state = play(enlightening(), TABLE, "know", spoken=True)
    (timer,) = seen(state, REFEREE).timers
    state = play(state, REFEREE, timer.kind)
    assert (state.now.answer, state.tokens) == (None, 5)


def test_the_mentor_judges_in_the_new_language_and_a_right_answer_costs_its_token_too():
    state = answered(enlightening())
    right, wrong = step(state, ADA, "judge", "right"), step(state, ADA, "judge", "wrong")
    assert (text(right.news[0]), right.state.phase, right.state.tokens) == ("zaki!", "apply", 4)
    assert (text(wrong.news[0]), wrong.state.phase, wrong.state.tokens) == ("bulo.", "enlighten", 4)


def test_a_lesson_remembers_who_solved_it_and_the_answers_that_were_turned_down():
    state = step(answered(enlightening(), "a toaster"), ADA, "judge", "wrong").state
    board = seen(judged(state, "right"), ADA).board
    assert [(lesson.solver, lesson.wrong) for lesson in board.lessons] == [("Ben", ("a toaster",))]
    assert [(addend.what, addend.count) for addend in board.addends if addend.count] == [("plain", 1)]
    assert [(addend.what, addend.count) for addend in board.gains] == [("plain", 1)]


def test_the_last_token_can_win_and_an_empty_pool_is_a_failure():
    assert judged(enlightening(tokens=1), "right").now.success is True
    assert judged(enlightening(tokens=1), "wrong").now.success is False


def test_the_app_suggests_a_judgement_to_the_mentor_alone_who_decides():
    assert "That matches your card." in text(*seen(answered(enlightening(), "the rain"), ADA).secrets)
    near = answered(enlightening(), "a drink")
    assert "not on your card" in text(*seen(near, ADA).secrets)
    assert seen(near, BEN).secrets == ()
    assert play(near, ADA, "judge", "right").now.success


@pytest.mark.parametrize(
    ("answer", "meaning"),
    [
        ("Dogs!", "dog"), ("dog", "dogs"), ("boxes", "box"), ("churches", "church"), ("horses", "horse"),
        ("cities", "city"), ("wolves", "wolf"), ("knives", "knife"), ("mice", "mouse"),
        ("firemen", "fireman"), ("volcanoes", "volcano"), ("a wheel", "the wheel"), ("to hunt", "hunt"),
        ("is it an egg?", "egg"), ("it's rain", "rain"), ("icecream", "ice cream"), ("X-ray", "x ray"),
        ("cafe", "café"), ("night", "knight"), ("flowers", "flour"), ("🐉", "🐉"),
    ],
)  # fmt: skip
def test_plurals_articles_and_homophones_are_right(answer, meaning):
    assert matches(answer, ["something else", meaning], PHONICS)


@pytest.mark.parametrize(
    ("answer", "meaning"),
    [("planes", "plan"), ("capes", "cap"), ("mass", "mas"), ("hot dog", "dog"), ("a", "the"), ("?", "🐉")],
)
def test_other_words_are_not(answer, meaning):
    assert not matches(answer, [meaning], PHONICS)


def test_a_hint_needs_every_person_to_agree():
    state = play(play(enlightening(4, bots=[4]), BEN, "hint", "ancestor"), CLEO, "agree")
    assert (state.tokens, seen(state).waiting) == (5, (ADA,))
    assert play(state, ADA, "agree").tokens == 4
    declined = play(state, ADA, "decline")
    assert (declined.tokens, choices(seen(declined), "hint")) == (5, ["ancestor", "inspiration"])


def test_the_table_asks_everyone_before_it_speaks_for_them():
    offers = {offer.kind: offer for offer in seen(enlightening()).offers}
    assert "everyone" in text(offers["hint"].confirm)
    assert "everyone" in text(offers["give_up"].confirm)


def test_a_hint_does_not_wait_for_someone_who_has_left():
    state = play(play(enlightening(), BEN, "hint", "ancestor"), ADA, "agree")
    assert reseated(state, players(2)).now.bought == ("ancestor",)


@pytest.mark.parametrize(
    ("tokens", "hints"),
    [(1, ""), (2, "ancestor"), (3, "ancestor telepathy"), (4, "ancestor telepathy inspiration")],
)
def test_a_hint_may_not_empty_the_pool(tokens, hints):
    assert choices(seen(supported(enlightening(tokens=tokens))), "hint") == hints.split()


def test_for_ancestor_the_mentor_points_at_a_drawing_once_a_round():
    state = play(enlightening(), TABLE, "hint", "ancestor")
    assert "point" not in offered(state, BEN)
    pointed = step(state, ADA, "point", "bird")
    assert (pointed.state.tokens, text(*pointed.news)) == (4, "The Ancestor points at: bird.")
    with not_a_choice():
        play(pointed.state, TABLE, "hint", "ancestor")
    later = taught(play(judged(pointed.state, "right"), REFEREE, "next"))
    assert "ancestor" in choices(seen(later), "hint")


def test_telepathy_needs_a_support_word_and_reveals_its_meaning():
    with not_a_choice():
        play(enlightening(), TABLE, "hint", "telepathy")
    bought = step(supported(enlightening()), TABLE, "hint", "telepathy")
    assert (bought.state.tokens, dictionary(bought.state)["lopsu"]) == (3, ("river",))
    assert "lopsu means river." in text(*bought.news)


def test_inspiration_adds_a_public_word_that_is_not_the_answer():
    state = play(enlightening(), TABLE, "hint", "inspiration")
    with refused("would give the answer away") as refusal:
        play(state, ADA, "meaning", "rain")
    assert "rain" not in text(refusal.value.public)
    state = play(coined(play(state, ADA, "meaning", "cloud"), "lopsu"), BEN, "say", "lopsu")
    assert (state.tokens, dictionary(state)["lopsu"]) == (2, ("cloud",))
    assert "know" in offered(state, BEN)


def test_the_table_may_give_up_which_fails_the_round_and_keeps_its_tokens():
    state = play(play(enlightening(), BEN, "give_up"), ADA, "agree")
    assert state.phase == "enlighten"
    state = play(state, CLEO, "agree")
    assert (state.phase, state.now.success, state.tokens) == ("apply", False, 5)


def test_a_time_limit_is_optional_and_running_out_is_a_failure():
    assert seen(enlightening(), REFEREE).timers == ()
    state = enlightening(minutes=2)
    (timer,) = seen(state, REFEREE).timers
    assert (timer.seconds, timer.shown) == (120, True)
    assert play(state, REFEREE, timer.kind).now.success is False
    with not_now():
        play(state, BEN, timer.kind)


def test_a_new_time_limit_restarts_the_count():
    state = enlightening(minutes=2)
    longer = replace(state, options=replace(state.options, minutes=10))
    assert seen(state, REFEREE).timers[0].name != seen(longer, REFEREE).timers[0].name


def test_a_gentle_slip_is_the_tables_word_for_no_and_a_mark_on_the_record():
    slipped = step(enlightening(), REFEREE, "slip")
    assert (text(slipped.news[0]), slipped.state.tokens) == ("bulo!", 5)
    assert "settle_slip" not in offered(slipped.state)
    assert judged(slipped.state, "right").lessons[0].slips == 1


@pytest.mark.parametrize(("reply", "tokens", "slips"), [("yes", 4, 1), ("no", 5, 0)])
def test_a_strict_slip_costs_a_token_once_a_player_confirms_it(reply, tokens, slips):
    state = play(enlightening(referee="strict"), REFEREE, "slip")
    assert state.tokens == 5
    state = play(state, CLEO, "settle_slip", reply)
    assert (state.tokens, state.now.slips, "settle_slip" in offered(state)) == (tokens, slips, False)


def test_a_strict_slip_can_cost_the_round():
    state = play(enlightening(referee="strict", tokens=1), REFEREE, "slip")
    assert play(play(state, TABLE, "settle_slip", "yes"), TABLE, "let_stand").now.success is False


def test_no_slip_is_called_with_the_referee_off_or_outside_enlighten():
    assert "slip" not in offered(enlightening(referee="off"), REFEREE)
    assert "slip" not in offered(judged(enlightening(), "right"), REFEREE)
