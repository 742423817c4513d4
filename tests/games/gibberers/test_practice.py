import random
from collections import Counter
from dataclasses import replace

import pytest

from gibble.decks.starters import starter_decks
from gibble.decks.world_facts import load_world_facts
from gibble.games.chance import shuffled
from gibble.games.gibberers.familiarity import weak
from gibble.games.gibberers.game import GIBBERERS
from gibble.games.gibberers.practice import PASS, wanted
from gibble.games.gibberers.state import ELDER, REQUIRED_MEANINGS
from gibble.games.moves import REFEREE, TABLE
from gibble_speech.sounds import phones_of
from tests.games.builders import (
    ADA,
    BEN,
    CLEO,
    PHONICS,
    choices,
    offered,
    play,
    reseated,
    seen,
    step,
    text,
    with_bots,
)
from tests.games.gibberers.positions import answered, applying, begun, named, taught


def first_round(*arguments, **options):
    state = play(named(*arguments, **options), TABLE, "teach_us")
    for player in state.players:
        state = play(state, player.seat, "introduce")
    return state


def after(state):
    return play(play(state, TABLE, "give_up"), REFEREE, "next")


def warming_up(**options):
    return after(taught(first_round(**options)))


def at_a_question():
    state = warming_up()
    while state.now.call.kind == "echo":
        state = play(state, REFEREE, "move_on")
    right = wanted(state, state.now.call)
    return state, right, next(one for one in choices(seen(state), "respond") if one != right)


def without_phones(state, *seats):
    return reseated(state, [replace(one, phone=one.seat not in seats) for one in state.players])


def word_for(state, meaning):
    return next(term.word.spelling for term in state.dictionary if meaning in term.meanings)


def test_teaching_is_the_main_offer_until_the_table_starts_on_its_own_words():
    state = named()
    assert "Shall I teach you" in text(seen(state).prompt)
    for seat, own in ((ADA, ["coin", "suggest"]), (TABLE, ["coin", "suggest"]), (BEN, [])):
        assert [offer.kind for offer in seen(state, seat).offers if not offer.aside] == ["teach_us", *own]
    begun_alone = play(state, TABLE, "coin", "zaki")
    assert "Keep it?" in text(seen(begun_alone, ADA).prompt)
    assert next(offer for offer in seen(begun_alone).offers if offer.kind == "teach_us").aside


def test_a_table_that_is_taught_has_no_drill_before_the_app_teaches_round_1():
    assert play(begun(), TABLE, "teach_us").phase == "ritual"
    state = first_round()
    assert (state.phase, state.mentor, len(state.dictionary)) == ("prepare", ELDER, 18)
    assert len(seen(state).board.unmet) == 16 and ELDER.name not in state.names


def test_the_elder_leaves_after_its_round_and_the_players_take_turns_from_the_first():
    state = play(warming_up(), TABLE, "skip_practice")
    assert (state.mentor.seat, ELDER in state.players, state.lessons[0].mentor) == (ADA, False, ELDER.name)


@pytest.mark.parametrize("kind", ["teach_us", "quick_start"])
def test_a_word_that_was_not_kept_is_gone_though_the_next_move_is_tapped(kind):
    misheard = play(named(), ADA, "coin", "zaki", spoken=True)
    assert play(misheard, BEN, kind).basic("yes").spelling != "zaki"
    assert play(play(misheard, ADA, "keep"), BEN, kind).basic("yes").spelling == "zaki"


def test_a_word_is_told_the_first_time_that_it_is_said():
    state = taught(first_round())
    sky = word_for(state, "sky")
    first = step(state, ELDER.seat, "say", sky)
    assert text(*first.news) == f"{sky} means sky. {sky}."
    assert seen(first.state).board.newly_met == (sky,)
    assert "means" not in text(*step(first.state, ADA, "say", sky).news)


def test_the_word_for_no_is_told_with_the_first_verdict():
    judged = step(answered(taught(first_round()), "fire"), ELDER.seat, "judge", "wrong")
    assert f"{judged.state.basic('no').spelling} means no." in text(*judged.news)


def test_a_question_waits_for_everyone_and_then_shows_everyone_the_result():
    state, right, wrong = at_a_question()
    state = play(play(state, ADA, "respond", right), BEN, "respond", wrong)
    view = seen(state, CLEO)
    assert (view.waiting, view.board.practice.replied, view.board.practice.replies) == (
        (CLEO,),
        (ADA, BEN),
        (),
    )
    assert "respond" not in offered(state, ADA)

    marked = step(state, CLEO, "respond", right)
    assert text(*marked.news).endswith(f"is {right}. Ada and Cleo had it.")
    replies = seen(marked.state, BEN).board.practice.replies
    assert [(one.seat, one.right) for one in replies] == [(ADA, True), (BEN, False), (CLEO, True)]
    assert "respond" not in offered(marked.state, BEN)
    assert play(marked.state, ADA, "next").now.number == state.now.number
    assert play(marked.state, REFEREE, "move_on").now.number == state.now.number + 1


def test_the_table_answers_for_those_without_a_phone():
    state, right, _ = at_a_question()
    assert seen(play(without_phones(state, BEN, CLEO), TABLE, "respond", right)).waiting == (ADA,)
    by_ear = play(without_phones(state, ADA, BEN, CLEO), TABLE, "respond", right)
    assert (by_ear.now.number, by_ear.now.marked) == (state.now.number + 1, False)


def test_a_question_does_not_wait_for_one_who_has_left():
    state, right, _ = at_a_question()
    assert with_bots(
        play(play(state, ADA, "respond", right), BEN, "respond", right), CLEO, ELDER.seat
    ).now.marked


def test_a_word_that_most_missed_is_weak():
    state, right, wrong = at_a_question()
    for seat, reply in ((ADA, right), (BEN, wrong), (CLEO, PASS)):
        state = play(state, seat, "respond", reply)
    assert state.now.call.term in weak(state)


def test_one_player_skips_practice_only_for_themself():
    state = play(warming_up(), BEN, "skip_practice")
    assert (seen(state).waiting, offered(state, BEN)) == ((ADA, CLEO), set())
    assert play(play(state, ADA, "skip_practice"), CLEO, "skip_practice").phase == "prepare"


@pytest.mark.parametrize(("short", "eras"), [(True, [1, 2]), (False, [1, 2, 3, 4])])
def test_a_silent_room_has_at_most_one_warm_up_in_an_era(short, eras):
    state, warm_ups = first_round(short=short), []
    while (state := play(taught(state), TABLE, "give_up")).phase == "apply":
        state = play(state, REFEREE, "next")
        if state.phase == "practice":
            assert len(state.now.calls) <= 7
            warm_ups.append(state.coming_generation)
        while state.phase == "practice":
            state = play(state, REFEREE, seen(state, REFEREE).timers[0].kind)
    assert warm_ups == eras


def test_what_was_looked_up_is_asked_for_after_the_new_words():
    state = taught(first_round())
    fire = word_for(state, "fire")
    state = after(play(play(state, ADA, "say", fire), REFEREE, "looked_up", fire))
    assert [call.kind for call in state.now.calls[:5]] == ["echo"] * 4 + ["recall"]
    assert state.now.calls[4].term.word.spelling == fire


def test_a_word_that_is_used_stays_known_and_one_that_is_not_fades():
    state = taught(first_round())
    water, fire = word_for(state, "water"), word_for(state, "fire")
    state = play(play(state, BEN, "say", f"{water} {fire}"), BEN, "say", f"{water} {fire}")
    state = play(replace(state, round_number=5), BEN, "say", water)
    assert {water, fire} & {term.word.spelling for term in weak(state)} == {fire}


def test_a_table_can_ask_to_be_taught_between_rounds_without_hurrying_anyone():
    state = play(applying(), BEN, "teach_us")
    assert (state.phase, play(state, REFEREE, "next").phase) == ("apply", "practice")


@pytest.mark.parametrize("seed", range(10))
def test_generated_words_begin_differently_and_the_commonest_are_short(seed):
    state = play(replace(named(), seed=random.Random(seed).getrandbits(60)), TABLE, "quick_start")
    sounds = [term.word.sounds for term in state.dictionary]
    assert len({phones_of(one)[0] for one in sounds[:14]}) == 14
    assert [sum(map(str.isdigit, one)) for one in sounds[:9]] == [2] * 8 + [3]


def test_the_apps_first_idea_is_a_plain_one_that_varies_and_takes_few_words():
    cards = [card for deck in starter_decks() if deck.name == "standard" for card in deck.cards]
    ideas, start = Counter(), play(named(2), TABLE, "teach_us")
    for seed in range(12):
        chance = random.Random(seed)
        state = play(play(replace(start, deck=shuffled(cards, chance)), ADA, "introduce"), BEN, "introduce")
        while move := GIBBERERS.bot(seen(state, ELDER.seat), ELDER.seat, PHONICS, load_world_facts(), chance):
            state = GIBBERERS.apply(state, move, PHONICS).state
        required = {state.basic(meaning).spelling for meaning in REQUIRED_MEANINGS}
        assert len(state.now.talk) >= 2 and len(set(state.now.newly_met) - required) <= 5
        assert "concept" not in state.now.entry.icons
        ideas[state.now.entry.name] += 1
    assert len(ideas) >= 7, ideas


def app_explaining():
    state = taught(first_round(bots=(3,)), "mizoku")
    return play(state, state.mentor.seat, "say", "mizoku")


def test_the_app_tells_silent_students_once_that_it_is_their_turn():
    state = app_explaining()
    assert [timer.kind for timer in seen(state, REFEREE).timers] == ["invite"]
    invited = step(state, REFEREE, "invite")
    assert "Over to you" in text(invited.news[0]) and not seen(invited.state, REFEREE).timers


@pytest.mark.parametrize("move", [("say", "mizoku"), ("nudge",), ("know",)])
def test_students_who_have_begun_are_not_told_to(move):
    assert "invite" not in offered(play(app_explaining(), ADA, *move), REFEREE)
