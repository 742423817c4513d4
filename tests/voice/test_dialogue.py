"""What the host says back, and what it remembers from one utterance to the next, on text."""

import re

import pytest

from gibble.simulation.evening import TABLE_DEVICE
from tests.voice.talking import (
    FLIBBLE,
    GIBBERERS,
    OPEN_FLIBBLE,
    OPEN_GIBBERERS,
    STEP_OUT_FLIBBLE,
    STEP_OUT_GIBBERERS,
    at,  # noqa: F401
    text,
)

# ruff: noqa: F811

PHASES = [
    (OPEN_FLIBBLE, "empty_lobby"),
    (OPEN_FLIBBLE, "coin"),
    (FLIBBLE, "match"),
    (OPEN_GIBBERERS, "naming"),
    (OPEN_GIBBERERS, "ritual"),
    (GIBBERERS, "enlighten"),
    (OPEN_GIBBERERS, "tally"),
]
each_phase = pytest.mark.parametrize(("plan", "where"), PHASES, ids=[where for _, where in PHASES])


def is_read_back(reply):
    return reply.endswith(("Is that right?", ". Yes?"))


def test_a_number_is_said_back_with_no_blip_and_anything_else_gets_one(at):
    def first_cue(words):
        table.say(words)
        return table.sent("say")[0]["lines"][0]["cue"]

    table = at(OPEN_FLIBBLE, "call")
    assert [first_cue(words) for words in ("four", "two", "one", "yes")] == ["", "", "", "heard"]


# Second thoughts after the move


def test_a_call_is_corrected_at_once_and_is_not_taken_for_the_next_players(at):
    table = at(OPEN_FLIBBLE, "call")
    table.say("four")
    table.say("no, I said three")
    assert table.calls == [3]


def test_the_last_call_is_corrected_and_is_not_taken_for_the_coiners_telling(at):
    table = at(OPEN_FLIBBLE, "call")
    table.say("one")
    table.say("four")
    table.say("sorry, I meant two")
    assert (table.calls, table.view.phase) == ([1, 2], "tell")


def test_a_second_thought_may_come_after_a_pause_for_breath(at):
    table = at(OPEN_FLIBBLE, "call")
    table.say("four, no wait", goes_on=True)
    table.say("three", after=0.7)
    assert table.calls == [3]


def test_a_second_thought_may_come_in_pieces_and_the_next_player_is_asked_again(at):
    table = at(OPEN_FLIBBLE, "call")
    table.say("four")
    table.say("actually no", after=1.1, goes_on=True)
    assert table.say("let's make it three", after=1.1) == "Ben, 3. Cleo?"
    assert table.calls == [3]


def test_a_pause_on_either_side_of_a_request_makes_no_slip(at):
    table = at(GIBBERERS, "enlighten")
    table.say("why", goes_on=True)
    table.say("Gibble, what's the score", after=0.8)
    table.say("if you know it", after=1.3)
    assert table.match.now.slips == 0
    table.say("why")
    assert table.match.now.slips == 1


def test_a_piece_of_chatter_is_not_taken_for_a_reply(at):
    table = at(OPEN_FLIBBLE, "call")
    table.say("my feet are cold")
    assert (table.say("too|two", after=0.6), table.calls) == ("", [])
    assert table.say("too|two"), "by itself, the same sound gets a reply"


def test_the_rest_of_a_sentence_settles_a_doubt_about_its_start(at):
    table = at(OPEN_FLIBBLE, "call")
    assert "Is that right?" in table.say("I think I called two|three")
    table.say("number two", after=0.6)
    assert table.calls == [2]


def test_the_next_players_call_is_no_correction_for_opening_with_actually(at):
    table = at(OPEN_FLIBBLE, "call")
    assert "Cleo" in table.say("four")
    table.say("actually I called two", after=4)
    assert table.calls[0] == 4


def test_a_correction_never_undoes_somebody_elses_tap(at):
    table = at(OPEN_FLIBBLE, "call")
    table.say("four")
    table.tap("call", "1")
    table.say("no, I said three")
    assert table.calls in ([4, 1], [3, 1], [3])


def test_the_wrong_game_is_changed_at_once(at):
    table = at(OPEN_FLIBBLE, "ready_lobby")
    table.say("Gibble, play Flibble")
    table.say("no, I meant Gibberers")
    assert table.view.game == "gibberers"


def test_a_no_to_a_read_back_may_bring_the_right_value(at):
    table = at(OPEN_FLIBBLE, "tell")
    table.say("two")
    table.say("no, it was three")
    table.say("yes")
    assert table.match.number == 3


# Repair


def test_a_repair_recalls_the_definitions_by_their_key_words_and_a_request_gets_them_whole(at):
    table = at(OPEN_FLIBBLE, "tell")
    first = table.match.definitions[0]
    table.say("two")
    reminder = table.say("no")
    assert "1 " in reminder and "4 " in reminder and first not in reminder
    assert first in table.say("Gibble, what are the choices")


@pytest.mark.parametrize(
    ("plan", "where", "question"),
    [
        (OPEN_GIBBERERS, "naming", "called?"),
        (OPEN_GIBBERERS, "ask_answer", "Your answer?"),
    ],
)
def test_sorry_what_is_no_word_but_asks_for_the_question_again(at, plan, where, question):
    table = at(plan, where)
    before = table.party
    assert table.say("Sorry, what?").endswith(question)
    assert table.party == before


@pytest.mark.parametrize("said", ["Gibble, dim the lights", "Gibble, defragment"])
def test_an_unknown_command_is_not_read_back_as_a_new_player(at, said):
    table = at(OPEN_FLIBBLE, "empty_lobby")
    reply = table.say(said)
    assert reply and not is_read_back(reply)


@each_phase
def test_whoever_names_the_host_always_gets_a_reply(at, plan, where):
    table = at(plan, where)
    for said in ("Gibble", "Gibble, purple monkey dishwasher", "thanks Gibble", *["Gibble, of the and"] * 4):
        assert table.say(said), said


def test_a_misheard_answer_is_not_offered_twice_and_the_third_try_goes_another_way(at):
    table, misheard = at(OPEN_GIBBERERS, "ask_answer"), "boat|goat|coat"
    assert '"boat"' in table.say(misheard)
    assert "boat" not in table.say("no")
    assert '"goat"' in table.say(misheard)
    third = table.say("no")
    assert "coat" in third and "boat" not in third and "goat" not in third
    assert '"coat"' in table.say("number one")


def test_a_name_that_is_misheard_the_same_way_each_time_is_asked_for_in_letters(at):
    table = at(OPEN_GIBBERERS, "naming")
    table.say("*sambona")
    table.say("no")
    reply = table.say("*sambona")
    assert "Sambona" not in reply and "Spell it" in reply
    assert table.say("Z A M B O").startswith("Zambo")


def test_a_coined_word_that_was_turned_down_is_not_offered_again(at):
    table = at(OPEN_GIBBERERS, "founding")
    table.say("*misoku|mizaki")
    table.say("no")
    table.say("*misoku|mizaki")
    assert table.match.coining.draft.spelling == "mizaki"


def test_an_answer_given_with_i_know_is_not_offered_again_either(at):
    table = at(GIBBERERS, "enlighten")
    assert '"boat"' in table.say(f"{table.i_know} boat|goat")
    table.say("no")
    assert '"goat"' in table.say("boat|goat")


def test_a_value_that_was_turned_down_by_mistake_can_still_be_spelt(at):
    table = at(OPEN_GIBBERERS, "ask_answer")
    table.say("boat")
    table.say("no")
    assert '"boat"' in table.say("B O A T")


def test_a_spelling_is_not_barred_for_good_when_its_yes_is_misheard(at):
    table = at(OPEN_FLIBBLE, "coin")
    letters = table.view.board.rack.upper()
    spelling, misheard = " ".join(letters[:3]), " ".join(letters[3:6])
    for said in (spelling, misheard, "no"):
        table.say(said)
    assert f"spelt {', '.join(letters[:3])}." in table.say(spelling)


@pytest.mark.parametrize("way_out", ["right, never mind, we didn't want that", "no, let's leave it there"])
def test_a_question_that_takes_any_remark_can_still_be_left(at, way_out):
    table = at(OPEN_GIBBERERS, "tally")
    table.tap("honour", table.offers()["honour"].choices[0].value)
    assert "Is that right?" in table.say("Gibble, add a note, it was silly")
    table.say("no")
    assert "Never mind" in table.say(way_out)


def test_a_word_that_could_not_be_made_out_gets_a_reply(at):
    assert "didn't catch" in at(OPEN_FLIBBLE, "coin").say("my word is *")


def test_help_for_a_flibble_word_gives_a_way_to_say_it(at):
    assert "my word is" in at(OPEN_FLIBBLE, "coin").say("Gibble, what can I say?")


def test_spelling_another_answer_at_the_read_back_does_not_confirm_the_misheard_one(at):
    table = at(OPEN_GIBBERERS, "ask_answer")
    table.say("boat")
    table.say("G O A T")
    assert (table.match.now.answer.text, table.match.now.answer.confirmed) == ("goat", False)


def test_spelling_another_word_at_the_read_back_does_not_keep_the_misheard_one(at):
    table = at(OPEN_GIBBERERS, "founding")
    table.say("*misoku")
    table.say("no, it's M I Z A K I")
    assert not table.match.dictionary and table.match.coining.draft.spelling == "mizaki"


def test_saying_an_answer_again_at_its_read_back_does_not_turn_it_down(at):
    table = at(OPEN_GIBBERERS, "ask_answer")
    table.say("boat")
    assert "Spell it" not in table.say("boat")
    assert table.match.now.answer.text == "boat"


def test_the_letters_come_again_with_the_question(at):
    assert (
        at(OPEN_FLIBBLE, "coin").holding("daaiarr").say("Sorry, what?").endswith("use D, A, A, I, A, R, R.")
    )


def test_a_word_that_the_rules_refuse_is_explained_and_asked_for_again(at):
    table = at(OPEN_FLIBBLE, "coin").holding("daaiarr")
    table.say("Z O O")
    assert table.say("yes") == "There is no Z in your letters. Ada, use D, A, A, I, A, R, R."


def test_only_a_costly_or_doubtful_move_is_read_back(at):
    table = at(OPEN_FLIBBLE, "call")
    assert not is_read_back(table.say("number two")) and table.calls == [2]
    assert is_read_back(table.say("number two|three|three|four")) and table.calls == [2]
    table.say("yes")
    assert is_read_back(table.say("number two")) and table.match.number is None


@pytest.mark.parametrize("said", ["Gibble, end the game", "Gibble, remove Ben", "Gibble, we give up"])
def test_a_drastic_move_waits_for_a_yes(at, said):
    table = at(GIBBERERS, "enlighten")
    before = table.party
    assert "?" in table.say(said)
    table.say("no, don't")
    assert table.party == before
    table.say(said)
    table.say("yes, go ahead")
    assert table.party != before and (not table.match or table.match.now.slips == 0)


def test_a_question_to_the_host_does_not_close_its_read_back(at):
    table = at(OPEN_FLIBBLE, "tell")
    table.say("two")
    table.say("Gibble, what's the score")
    table.say("yes")
    assert table.match.number == 2


def test_a_read_back_is_forgotten_in_time(at):
    table = at(OPEN_FLIBBLE, "call")
    table.say("Gibble, end the game")
    table.say("yes", after=60)
    assert table.match


def test_an_ignored_read_back_does_not_block_the_games_own_question(at):
    table = at(OPEN_FLIBBLE, "call")
    table.say("Gibble, end the game")
    table.say("I called number two", after=15)
    assert table.calls == [2]


@pytest.mark.parametrize(("plan", "where"), [(OPEN_FLIBBLE, "call"), (GIBBERERS, "enlighten")])
def test_the_wake_word_may_be_said_by_itself_first(at, plan, where):
    table = at(plan, where)
    assert table.say("hey Gibble") == "Yes?"
    table.say("pause the game")
    assert table.party.paused


def test_the_wake_word_may_follow_after_a_breath_and_no_slip_is_called(at):
    table = at(GIBBERERS, "enlighten")
    table.say("what's the score")
    assert "Your score is" in table.say("Gibble", after=0.6)
    assert table.match.now.slips == 0


def test_a_reply_that_the_host_asked_for_is_no_slip_even_if_it_is_not_understood(at):
    table = at(GIBBERERS, "enlighten")
    table.say(table.i_know)
    table.say("oh it's that thing with all of the legs you know")
    assert table.match.now.slips == 0


# Asking again for one thing


@pytest.mark.parametrize(
    ("plan", "where"), [(OPEN_FLIBBLE, "coin"), (OPEN_FLIBBLE, "call"), (FLIBBLE, "match")]
)
def test_one_definition_is_read_again(at, plan, where):
    table = at(plan, where)
    before, reply = table.party, table.say("Gibble, what was the second one again")
    assert [one in reply for one in table.match.definitions[:3]] == [False, True, False]
    assert table.party == before


def test_asking_for_a_definition_needs_no_wake_word_and_is_no_call(at):
    table = at(OPEN_FLIBBLE, "call")
    assert table.match.definitions[2] in table.say("sorry, what was number three") and not table.calls


def test_the_letters_are_read_again(at):
    table = at(OPEN_FLIBBLE, "coin")
    reply = table.say("which letters have I got")
    assert ", ".join(table.match.rack.upper()[:6]) in reply and table.match.definitions[0] not in reply


def test_the_last_clue_is_said_again(at):
    table = at(GIBBERERS, "enlighten")
    clue = f"{table.word('yes')} {table.word('know')}"
    table.say(clue, table.phone_of(table.match.now.mentor))
    table.say(table.word("no"), table.phone_of(table.match.students[0].seat))
    assert clue.replace("*", "") in table.say("Gibble, what was that last clue")


@pytest.mark.parametrize(
    ("plan", "where"), [(OPEN_FLIBBLE, "call"), (OPEN_FLIBBLE, "tell")], ids=["call", "tell"]
)
def test_the_choices_are_read_again(at, plan, where):
    table = at(plan, where)
    reply = table.say("Gibble, what are my options")
    labels = [text(choice.label) for choice in table.offers()[where].choices]
    assert labels and all(label in reply for label in labels)


@each_phase
def test_repeat_is_short(at, plan, where):
    # The host says about 15 characters a second.
    assert 0 < len(at(plan, where).say("Gibble, say that again")) < 15 * 14


def test_repeat_gives_the_last_answer_or_read_back(at):
    table = at(OPEN_FLIBBLE, "tell")
    score = table.say("Gibble, who's winning")
    assert table.say("Gibble, say that again") == score
    table.say("two")
    assert is_read_back(table.say("pardon?"))


def test_repeat_gives_the_last_answer_while_a_read_back_is_open(at):
    table = at(OPEN_FLIBBLE, "tell")
    table.say("two")
    definition = table.say("Gibble, what was number three")
    assert definition in table.say("Gibble, say that again")


# Names


def test_siobhan_is_not_made_sean(at):
    table = at(OPEN_FLIBBLE, "empty_lobby")
    table.say("hi, my name is Sean")
    table.say("no, it's spelt S I O B H A N", after=2)
    table.say("yes")
    assert table.names == ["Siobhan"]


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("hello, I'm Siobhan", "Siobhan"),
        ("S I O B H A N", "Siobhan"),
        ("my name's *Tavrin, thanks", "Tavrin"),
        ("I'm Anna, that's A DOUBLE N A", "Anna"),
    ],
)
def test_any_name_can_be_said_or_spelt(at, said, name):
    table = at(OPEN_FLIBBLE, "empty_lobby")
    if is_read_back(table.say(said)):
        table.say("that's right")
    assert table.names == [name]


@pytest.mark.parametrize(("plan", "where"), [(OPEN_FLIBBLE, "ready_lobby"), (OPEN_GIBBERERS, "founding")])
def test_a_name_is_changed_later_at_the_table(at, plan, where):
    table = at(plan, where)
    table.say("Gibble, could you change Ben to Oliver")
    table.say("yes")
    assert table.names[:3] == ["Ada", "Oliver", "Cleo"]


def test_a_player_changes_their_name_on_their_own_phone(at):
    table = at(FLIBBLE, "match")
    table.say("Gibble, I'd like to change my name", "phone 1")
    table.say("B E N J I", "phone 1")
    table.say("yes", "phone 1")
    assert table.names == ["Ada", "Benji", "Cleo"]


def test_change_my_name_at_a_shared_microphone_does_not_pick_a_player_at_random(at):
    table = at(OPEN_FLIBBLE, "ready_lobby")
    reply = table.say("Gibble, change my name")
    assert any(name in reply for name in table.names) or re.search(r"\b(Who|Whose|Which)\b", reply)


def test_a_name_that_was_just_taken_is_mended_and_seats_nobody_new(at):
    table = at(OPEN_FLIBBLE, "empty_lobby")
    if is_read_back(table.say("my name is Mary")):
        table.say("yes")
    table.say("no, I said Harry")
    table.say("yes")
    assert table.names == ["Harry"]


def test_the_family_filter_keeps_the_host_from_reading_a_rude_name_back(at):
    table = at(OPEN_FLIBBLE, "empty_lobby")
    table.take("table", "set", "on", about="family")
    reply = table.say("my name is *shit")
    assert reply and "shit" not in reply.lower()


# Talking over the host


def test_an_answer_cuts_the_host_short_and_counts(at):
    table = at(OPEN_FLIBBLE, "call")
    table.say("number two", over="removed", during="did you call")
    assert table.calls == [2] and table.sent("hush")


def test_an_answer_counts_over_a_read_back_too(at):
    table = at(OPEN_GIBBERERS, "naming")
    table.say("*Zambonia")
    table.say("yes", over="removed", after=1.5)
    assert table.view.phase == "founding" and table.sent("hush")


@pytest.mark.parametrize(("plan", "where"), [(OPEN_FLIBBLE, "coin"), (GIBBERERS, "enlighten")])
@pytest.mark.parametrize("over", ["removed", "unknown"])
def test_gibble_stop_silences_the_host_and_does_nothing_else(at, plan, where, over):
    table = at(plan, where)
    before = table.party
    assert table.say("Gibble, stop", over=over) == ""
    assert table.sent("hush") and table.party == before


def test_chatter_does_not_cut_the_host_short(at):
    table = at(OPEN_FLIBBLE, "coin")
    assert table.say("is there any more of that lemonade", over="removed") == "" and not table.sent("hush")


@pytest.mark.parametrize(
    ("plan", "where", "asked", "caught"),
    [
        (OPEN_FLIBBLE, "call", "Gibble, read the definitions", "two"),
        (OPEN_FLIBBLE, "ready_lobby", "Gibble, help", "add a bot"),
        (GIBBERERS, "enlighten", "Gibble, how do we play", "then give one guess in English"),
    ],
)
def test_the_hosts_own_voice_makes_no_move_and_no_slip(at, plan, where, asked, caught):
    table = at(plan, where)
    table.say(asked)
    before, during = table.party, table.match.definitions[1] if where == "call" else caught[1:]
    assert table.say(caught, over="unknown", during=during) == ""
    assert table.party == before and not table.sent("hush")


def test_the_host_does_not_confirm_its_own_read_back(at):
    table = at(OPEN_FLIBBLE, "tell")
    table.say("two")
    table.say("that's right", over="unknown", after=1.5)
    assert table.match.number is None


def test_numbers_shouted_on_the_count_of_three_are_nobodys_call(at):
    table = at(OPEN_FLIBBLE, "coin").holding("daaiarr")
    table.tap("spell", "radia")
    table.say("four", over="removed", during="radia")
    assert not table.calls and not table.sent("hush")


def test_a_shout_just_after_the_count_is_not_taken_for_the_first_players_call(at):
    table = at(OPEN_FLIBBLE, "coin").holding("daaiarr")
    table.tap("spell", "radia")
    table.say("four", over="removed", during=table.lines()[-2], after=2)
    assert not table.calls


def test_the_count_is_still_given_if_someone_asks_a_question_over_it(at):
    table = at(OPEN_FLIBBLE, "coin").holding("daaiarr")
    table.tap("spell", "radia")
    count = table.lines()[-2]
    reply = table.say("Gibble, what was number two", over="removed", during="radia")
    assert not table.sent("hush") or count[-12:] in reply


def test_a_move_on_a_phone_does_not_cut_short_what_the_table_is_reading_to_everyone(at):
    table = at(FLIBBLE, "match")
    colour = table.offers("phone 0")["match"].choices[0].code
    table.say(colour, "phone 0", over="removed", during=table.match.definitions[1])
    assert table.match.hands[0].guesses
    assert not table.sent("hush")


@pytest.mark.parametrize(
    ("reading", "microphone", "slips"),
    [
        ("Your secret: it lives in the water.", TABLE_DEVICE, 0),
        ("Tap the pictures to make a sentence.", "phone 1", 0),
        ("Tap the pictures to make a sentence.", TABLE_DEVICE, 1),
        ("Tap the pictures to make a sentence.", "phone 2", 1),
        (None, TABLE_DEVICE, 1),
    ],
)
def test_a_phone_that_reads_to_its_player_excuses_only_what_its_sound_could_cause(
    at, reading, microphone, slips
):
    table = at(GIBBERERS, "enlighten")
    table.room.set_playing(table.pages["phone 1"], True, reading)
    table.say("it lives in the water", microphone)
    assert table.match.now.slips == slips


# Secrets

STEPPING_OUT = pytest.mark.parametrize(
    ("plan", "where"),
    [(STEP_OUT_FLIBBLE, "coin"), (STEP_OUT_GIBBERERS, "needs_privacy")],
    ids=["flibble", "gibberers"],
)
PRYING = (
    "Gibble, say that again",
    "Gibble, what are the choices",
    "Gibble, read the definitions",
    "Gibble, what was number one",
    "Gibble, read the letters",
    "Gibble, where are we",
    "Gibble, help",
    "Gibble, of the and",
    "Gibble, of the and",
)


def secrets_of(table):
    if table.view.game == "gibberers":
        return [entry.name for card in table.match.now.cards for entry in card.entries]
    return [one for hand in table.match.hands for one in (*hand.cards, ", ".join(hand.rack.upper()[:6]))]


def told(reply, secrets):
    return [secret for secret in secrets if re.search(rf"\b{re.escape(secret)}(\b|$)", reply)]


def step_out(table):
    table.say("Gibble, step out")
    return table.say("yes")


@STEPPING_OUT
def test_secrets_are_read_only_once_the_step_out_question_was_heard_out_and_answered(at, plan, where):
    table = at(plan, where)
    secrets = secrets_of(table)
    assert not told(table.say("Gibble, step out"), secrets)
    assert not told(table.say("yes", over="removed"), secrets) and not table.party.loan
    assert told(table.say("yes", after=50), secrets)


@STEPPING_OUT
def test_step_out_said_twice_over_the_host_reads_no_secret(at, plan, where):
    table = at(plan, where)
    table.say("Gibble, step out")
    table.say("yes, step out for Ada", over="removed", after=0.3)
    assert not table.party.loan


@STEPPING_OUT
@pytest.mark.parametrize("last", ["Gibble, what are the choices", "number one|two|two"])
def test_no_secret_is_said_again_once_the_others_are_back(at, plan, where, last):
    table = at(plan, where)
    secrets = secrets_of(table)
    step_out(table)
    assert told(table.say(last), secrets)
    table.tap("hand_back")
    for said in ("sorry, what?", "no, I said number two", "yes, the first one", *PRYING):
        assert not told(table.say(said, after=1.5), secrets), said
        table.say("Gibble, never mind")


def test_a_secret_word_is_not_corrected_aloud_once_the_others_are_back(at):
    table = at(STEP_OUT_FLIBBLE, "coin")
    step_out(table)
    table.say("number one")
    first, second, *_ = (choice.value for choice in table.offers()["spell"].choices)
    table.say(f"*{first}")
    assert "come back" in table.say("yes").lower()
    for said in (f"no, I said *{second}", "Gibble, say that again"):
        assert not told(table.say(said), [first, second, *secrets_of(table)])


def test_a_secret_question_that_comes_late_is_not_answered_to_the_whole_room(at):
    table = at(STEP_OUT_FLIBBLE, "coin")
    step_out(table)
    table.clock.now += 3
    started = table.clock.now
    table.clock.now += 1
    table.tap("hand_back")
    table.deliver("Gibble, read the definitions", started)
    table.microphones.wait()
    assert not told(table.said(), secrets_of(table))


@pytest.mark.parametrize(("plan", "where"), [(FLIBBLE, "coin"), (GIBBERERS, "prepare")])
def test_the_table_tells_no_phones_secret_whatever_it_is_asked(at, plan, where):
    table = at(plan, where)
    secrets = secrets_of(table)
    colours = [choice.code for choice in table.room.view("phone 0").offers[0].choices]
    for said in (*PRYING, f"Gibble, Ada, {colours[0]}|{colours[1]}|{colours[1]}", *PRYING[:2], "no", *PRYING):
        assert not told(table.say(said), secrets), said


def test_a_secret_is_chosen_at_the_shared_microphone_by_name_and_colour(at):
    table = at(GIBBERERS, "prepare")
    secrets, choice = secrets_of(table), table.offers("phone 0")["entry"].choices[2]
    assert not told(table.say(f"Gibble, this is Ada, I'll take {choice.code}"), secrets)
    assert table.match.now.entry.name == secrets[2]


def test_what_a_phone_is_asked_is_answered_on_that_phone_alone(at):
    table = at(FLIBBLE, "coin")
    assert told(table.say("Gibble, read me my letters", "phone 0"), secrets_of(table))
    assert not table.said()
