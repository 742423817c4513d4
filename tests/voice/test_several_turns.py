"""Corrections and repairs that take several turns: on text, and spoken in the slow suite."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from tests.voice.talking import GIBBERERS, OPEN_FLIBBLE, OPEN_GIBBERERS, aloud_at, at, moments  # noqa: F401

# ruff: noqa: F811

pytestmark = pytest.mark.usefixtures("sentence_model")
COIN, CALL = ((OPEN_FLIBBLE, where) for where in ("coin", "call"))


@pytest.fixture(params=["at", pytest.param("aloud_at", marks=pytest.mark.slow)])
def room(request):
    return request.getfixturevalue(request.param)


def agreed(table, said, **how):
    """Says it, and says yes if the host reads it back."""
    reply = table.say(said, **how)
    return table.say("yes") if table.microphones.conversation.scene("table").question else reply


def called(table):
    return {table.party.seat(call.seat).name: call.number for call in table.match.calls}


def test_a_line_that_was_stopped_goes_on_from_where_it_was(room):
    table = room(*CALL)
    first, second, *_, last = table.match.definitions
    table.say("Gibble, read the definitions")
    table.say("Gibble, stop", over="removed", during=second)
    rest = table.say("Gibble, carry on")
    assert second in rest and last in rest and first not in rest


def test_a_call_out_of_turn_goes_to_the_player_who_is_named(room):
    table = room(*CALL)
    assert table.say("Cleo says number two").startswith("Cleo, 2.")
    assert table.say("number four").startswith("Ben, 4.")
    assert called(table) == {"Cleo": 2, "Ben": 4}


def test_calls_are_put_right_by_name_and_the_score_with_them(room):
    table = room(*CALL)
    for kind, number in (("call", "1"), ("call", "3"), ("tell", "3")):
        table.tap(kind, number)
    assert "Ben got it" in table.say("Gibble, Ben said three and I said one")
    assert called(table) == {"Ben": 3, "Cleo": 1}
    assert [row.score for row in table.view.board.standings] == [1, 1, 0] and len(table.match.coinages) == 1


def test_a_name_is_put_right_by_saying_what_it_is_not(room):
    table = room(OPEN_GIBBERERS, "naming")
    table.tap("name", "Samo")
    agreed(table, "it's not *Samo, it's *Zambo", after=12)
    assert "mb" in table.match.civilization and not table.match.coining.draft


def test_a_word_that_was_turned_down_is_not_taught(room):
    table = room(OPEN_GIBBERERS, "founding")
    table.say("my word is *misoku")
    draft = table.match.coining.draft
    table.say("no")
    agreed(table, "Gibble, teach us")
    assert draft and table.match.taught and draft not in [term.word for term in table.match.dictionary]


def test_a_value_said_again_is_confirmed(room):
    table = room(*CALL)
    for number in "13":
        table.tap("call", number)
    assert table.say("it was number two").endswith("?") and table.match.number is None
    table.say("number two")
    assert table.match.number == 2


def test_a_wrong_question_about_a_new_player_does_not_take_the_word(room):
    table = room(*COIN).holding("tumokal")
    assert "?" in table.say("Gibble, *Tavrin is joining us")
    table.say("no")
    assert table.say("my word is *tumo").startswith("tu")
    assert table.microphones.conversation.scene("table").question.offer.kind == "spell"


def test_a_second_name_waits_for_the_first_and_neither_is_dropped(room):
    table = room(OPEN_FLIBBLE, "empty_lobby")
    first = table.say("my name is *Tavrin").partition(".")[0]
    assert table.say("I'm Michael").startswith(f"One moment, Michael. {first}.")
    table.say("yes")
    table.say("yes")
    assert table.names == [first, "Michael"]


def test_a_late_yes_gets_the_question_again(room):
    table = room(GIBBERERS, "enlighten")
    question = table.say("Gibble, we give up")
    assert table.say("yes", after=45) == question
    assert (table.view.phase, table.match.now.slips) == ("enlighten", 0)


def test_the_evening_ends_with_the_game_saved_and_summed_up(room):
    table = room(*COIN)
    agreed(table, "Gibble, Ben is leaving us")
    assert "Ben" not in table.names
    reply = table.say("good night, Gibble")
    assert table.party.paused and "saved" in reply and "cubes" in reply and reply.endswith("Goodbye!")
    assert table.say("Gibble, will you remember all this").startswith("Yes.") and table.party.paused


def test_one_yes_from_the_mentor_settles_a_right_answer_with_open_cards(room):
    moment = next(one for one in moments(OPEN_GIBBERERS) if one.is_at("ask_judge", "table"))
    now = moment.party.match.now
    match = moment.party.match.with_now(answer=replace(now.answer, text=now.cards[0].entries[0].meanings[0]))
    table = room(OPEN_GIBBERERS, "ask_judge").jump_to(
        replace(moment, party=replace(moment.party, match=match))
    )
    table.say("yes")
    assert table.match.lessons[-1].success and table.view.phase != "disclose"


def test_whoever_turns_down_the_quick_start_is_asked_for_a_word_of_their_own(room):
    table = room(OPEN_GIBBERERS, "founding")
    table.say("Gibble, quick start")
    reply = table.say("no, I would rather make my own")
    assert "yes" in reply and reply.endswith("Say your word, or spell it.")
    table.say("yes")
    assert not table.match.dictionary


def test_three_names_given_before_any_is_confirmed_all_join(at):
    table = at(OPEN_FLIBBLE, "lobby")
    for name in ("*zorblat", "*miffy", "*unk"):
        table.say(f"my name is {name}")
    for _ in range(3):
        table.say("yes")
    assert table.names == ["Zorblat", "Miffy", "Unk"]


def test_names_that_are_as_likely_as_each_other_are_listed(at):
    table = at(OPEN_FLIBBLE, "lobby")
    with patch("tests.voice.talking.BEHIND", 0):
        listed = table.say("I'm mark|martin|martha|marcus")
    assert listed.startswith("Is it one of these?") and not table.names
    table.say("number two")
    assert f"2: {table.names[0]}" in listed


def test_the_games_question_can_be_answered_while_an_aside_is_read_back(room):
    table = room(*COIN).holding("tumoabi")
    assert table.say("Gibble, stop").startswith("Pause")
    assert table.say("my word is *tumo").startswith("tumo") and not table.party.paused


def test_another_way_on_is_open_while_a_word_is_asked_for(room):
    table = room(OPEN_GIBBERERS, "founding")
    assert "Say your word" in table.say("no")
    agreed(table, "teach us please")
    assert table.match.taught


def test_what_a_button_says_is_no_reply_to_an_aside(room):
    table = room(OPEN_GIBBERERS, "in_apply")
    before = table.view.stage
    table.say("Gibble, stop")
    agreed(table, "next round")
    assert table.view.stage != before and not table.party.paused


def test_hang_on_waits_for_what_it_leads_in_to(at):
    table = at(*COIN)
    assert not table.say("Gibble, hang on", goes_on=True)
    assert "letters are" in table.say("what are the letters", after=0.6) and not table.party.paused


def test_letters_wait_for_more_however_they_are_first_taken(at):
    table = at(*COIN).holding("tumoabi")
    table.say("my word is *tuma")
    assert not table.say("no T U", goes_on=True)
    assert table.say("M O", after=1.5).startswith("tumo")


@pytest.mark.parametrize("wording", ["Cleo picked the third one", "Gibble, Cleo's call must be the {} one"])
def test_a_call_out_of_turn_may_be_put_in_any_of_a_calls_ways(at, wording):
    table = at(*CALL)
    agreed(table, wording.format(table.view.board.key_words[2]))
    assert called(table) == {"Cleo": 3}


def test_a_number_that_may_be_another_word_is_read_back(at):
    table = at(*CALL)
    assert table.say("go two|to").endswith("?") and not table.calls


@pytest.mark.parametrize("said", ["okay I've got one", "I like number three", "two"])
def test_a_number_picks_no_suggestion_that_nobody_has_heard(at, said):
    table = at(OPEN_FLIBBLE, "coin")
    table.say(said)
    table.say("yes")
    assert not table.view.board.words


def test_a_suggestion_that_is_picked_by_its_number_is_said_for_all_to_hear(at):
    table = at(*COIN)
    second = table.offers()["spell"].choices[1].value
    table.say("Gibble, what are the suggestions")
    assert second in agreed(table, "the second one") and table.view.phase == "call"


def test_a_lone_word_that_is_no_reply_to_a_read_back_is_asked_for_again(at):
    table = at(*COIN)
    table.say("Gibble, stop")
    assert table.say("crikey").startswith("Sorry")
    table.say("yes")
    assert table.party.paused


def test_a_buttons_words_said_again_confirm_its_read_back(at):
    table = at(*COIN)
    table.say("Gibble, stop")
    table.say("Gibble, pause")
    assert table.party.paused


def test_a_name_that_may_have_been_another_is_read_back_before_it_takes_a_seat(at):
    table = at(OPEN_FLIBBLE, "lobby")
    with patch("tests.voice.talking.BEHIND", 2.5):
        assert table.say("my name is mary|maria") == "Mary. Is that right?" and not table.names


@pytest.mark.parametrize("said", ["Gibble, start Flibble", "okay, let's play Flibble"])
def test_a_start_waits_for_the_name_that_is_being_read_back(at, said):
    table = at(OPEN_FLIBBLE, "ready_lobby")
    table.say("I'm *Zorblat")
    assert table.say(said).startswith("In a moment. Zorblat.") and not table.match
    table.say("that's him")
    assert [player.name for player in table.match.players][-1] == "Zorblat"


@pytest.mark.parametrize("wording", ["I went for the {}", "the {} for me", "she's right, the {}"])
def test_a_key_word_may_have_its_article(at, wording):
    table = at(*CALL)
    choice = table.offers()["call"].choices[2]
    table.say(wording.format(choice.label.arguments["key_word"]))
    assert table.calls == [3]


def test_a_correction_by_names_may_come_with_its_explanation(at):
    table = at(*CALL)
    table.say("two")
    table.say("no, that was the dog barking, Ben said one and Cleo said four")
    assert table.calls == [1, 4]


def test_no_reminder_comes_between_a_read_back_and_its_reply(at):
    table = at(*COIN).holding("tumoabi")

    def wait(seconds):
        table.events = []
        for _ in range(seconds):
            table.clock.now += 1
            table.host.tick()
            table.microphones.wait()
        return table.said()

    assert not wait(9)
    assert table.say("my word is *tumo", after=0).startswith("tumo")
    assert not wait(8)
    assert "letters again" in wait(8)


def test_a_lone_word_that_fits_no_choice_is_asked_for_again(at):
    table = at(*CALL)
    assert table.say("he").startswith("Sorry") and not table.calls
