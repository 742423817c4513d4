"""Practice and look-ups at a table that is being taught: first on text, then with real audio."""

import random
from dataclasses import replace

import pytest

from gibble.games.gibberers.familiarity import KNOWN, MET
from gibble.games.gibberers.practice import wanted
from gibble.simulation.evening import TABLE_DEVICE
from gibble.simulation.forgetting import SAID_BACK, Memory
from tests.voice import living_room
from tests.voice.talking import GIBBERERS, OPEN_GIBBERERS, at  # noqa: F401

# ruff: noqa: F811

TAUGHT, TAUGHT_ON_PHONES = replace(OPEN_GIBBERERS, opening="teach"), replace(GIBBERERS, opening="teach")


def strength(table, meaning):
    return table.match.familiar[table.word(meaning).lstrip("*")].strength


def test_a_plain_yes_accepts_the_offer_to_teach(at):
    table = at(TAUGHT, "propose_teaching")
    assert "I'll go first" in table.say("yes please")


def test_a_request_to_be_taught_can_be_taken_back(at):
    table = at(TAUGHT, "propose_teaching")
    assert "I'll go first" in table.say("yes, do teach us how to speak it")
    table.say("Gibble, undo")
    assert table.match.proposing and not table.match.taught


@pytest.mark.parametrize("wording", ["we want lessons", "yes, we need some coaching"])
def test_a_wish_to_be_taught_is_not_coined_as_a_word(at, wording):
    table = at(TAUGHT, "propose_teaching")
    table.say(wording)
    assert table.match.taught or table.match.coining.draft is None


@pytest.mark.parametrize("wording", ["no", "no, we'll make them up"])
def test_a_table_that_turns_down_teaching_is_asked_for_its_first_word(at, wording):
    table = at(TAUGHT, "propose_teaching")
    assert "your word" in table.say(wording).lower() and not table.match.dictionary
    table.say("*zompachi")
    assert table.match.coining.draft.spelling == "zompachi"


def test_no_idea_answers_the_next_question_and_is_no_second_thought_about_the_last(at):
    table = at(TAUGHT, "call_recall")
    table.say(f"*{wanted(table.match, table.match.now.call)}")
    missed = table.match.now.call.term
    assert f"is {missed.word.spelling}." in table.say("no idea", after=1.5)


def test_a_look_up_aloud_marks_the_word_as_weak_but_one_on_a_phone_does_not(at):
    table = at(TAUGHT_ON_PHONES, "enlighten")
    before = strength(table, "know")
    assert before >= KNOWN
    for device, left in (("phone 0", before), (TABLE_DEVICE, MET)):
        assert "know" in table.say(f"Gibble, what does {table.word('know')} mean", device)
        assert strength(table, "know") == left


def test_a_look_up_leaves_the_last_move_open_to_undo(at):
    table = at(TAUGHT_ON_PHONES, "ask_entry", "phone 0")
    table.tap("entry", "1", "phone 0")
    table.say(f"Gibble, what does {table.word('know')} mean")
    assert strength(table, "know") == MET and "undo" in table.offers("phone 0")


def test_the_first_round_opens_with_one_tip_and_then_invites_the_students(at):
    table = at(TAUGHT, "app_prepares")
    table.events = []
    while table.view.phase != "enlighten":
        table.automatic_moves.play_a_bot()
    assert table.said().count("Gibble,") == 1 and "estures" not in table.said()

    while table.automatic_moves.play_a_bot():
        pass
    for _ in range(7):
        table.clock.now += 1
        table.automatic_moves.tick()
    assert table.said().count("Over to you") == 1


def test_words_that_are_said_back_aloud_are_heard_and_teach_the_listener(gather):
    room = gather(replace(living_room.OPEN_GIBBERERS, opening="teach"))
    room.play_until(lambda it: it.view.phase == "practice")
    words, right, heard = {term.word.spelling: term.word for term in room.match.dictionary}, 0, 0
    while room.view.phase == "practice":
        call = room.match.now.call
        room.hears(words[wanted(room.match, call)])
        known = room.match.familiar.get(call.term.word.spelling)
        right += call.kind != "echo" and known.strength > MET
        heard += 1
        assert heard <= 12
    assert right >= 2
    assert room.opened.microphones.conversation.lessons.in_force


@pytest.mark.parametrize(("seconds", "fewest", "most"), [(1, 97, 100), (SAID_BACK, 35, 65), (1200, 0, 3)])
def test_a_simulated_table_forgets_with_time(seconds, fewest, most):
    memory = Memory(random.Random(0))
    for number in range(100):
        memory.told(str(number), 0, SAID_BACK)
    assert fewest <= sum(memory.recalls(str(number), seconds) for number in range(100)) <= most
    assert not memory.recalls("never told", 0)


@pytest.mark.parametrize("phase", ["enlighten", "apply"])
def test_a_look_up_finds_the_word_that_was_said(gather, phase):
    room = gather(replace(living_room.OPEN_GIBBERERS, opening="quick"))
    room.play_until(lambda it: it.view.phase == phase)
    words = [term.word for term in room.match.dictionary[:6]]
    replies = [room.hears("Gibble, what does", word, "mean?") for word in words]
    assert sum(f"{word.spelling} means" in said for word, said in zip(words, replies, strict=True)) >= 5, (
        replies
    )
    assert "not in your dictionary" in room.hears("Gibble, what does computer mean?")


def test_one_right_answer_with_open_cards_takes_one_yes(at):
    table = at(OPEN_GIBBERERS, "ask_coin_open")
    for kind in ("suggest", "keep", "know"):
        table.tap(kind)
    idea = table.match.now.cards[0].entries[2]
    for kind, value in (("answer", idea.name), ("confirm", "")):
        table.tap(kind, value)
    table.say("yes")
    assert (table.match.lessons[-1].entry, table.match.lessons[-1].success) == (idea, True)


def test_a_word_that_was_turned_down_is_gone_though_teach_us_is_then_tapped(at):
    table = at(TAUGHT, "propose_teaching")
    table.say("my word is *zompachi")
    assert table.match.coining.draft
    table.say("no")
    table.tap("teach_us")
    assert "zompachi" not in {term.word.spelling for term in table.match.dictionary}


def test_a_hunch_is_never_taken_or_repeated_where_others_can_hear(at):
    table = at(GIBBERERS, "enlighten")
    for device in (TABLE_DEVICE, table.phone_of(table.match.students[0].seat)):
        assert "volcano" not in table.say("Gibble, my hunch is volcano", device)
        table.say("never mind", device)
    assert not table.match.now.hunches


def test_the_table_is_told_to_keep_a_hunch_to_itself(at):
    table = at(OPEN_GIBBERERS, "enlighten")
    assert "Keep it to yourself" in table.say("Gibble, I have a hunch") and not table.match.now.slips


def test_with_an_open_card_a_hunch_is_said_to_ones_phone_as_a_colour(at):
    table = at(
        replace(GIBBERERS, settings={**GIBBERERS.settings, "cards": "open"}), "ask_coin_open", "phone 0"
    )
    for kind in ("suggest", "keep"):
        table.tap(kind, "", "phone 0")
    idea = next(offer for offer in table.room.view("phone 1").offers if offer.kind == "hunch").choices[2]
    said = table.say("Gibble, I have a hunch", "phone 1") + table.say(idea.code, "phone 1")
    assert [hunch.text for hunch in table.match.now.hunches] == [idea.value] and idea.value not in said


@pytest.mark.parametrize(
    "wording",
    ["I thought it was a volcano", "I honestly believed it meant volcano", "I would have gone for volcano"],
)
def test_after_the_round_a_hunch_is_owned_up_to_aloud(at, wording):
    table = at(OPEN_GIBBERERS, "enlighten")
    table.tap("give_up")
    assert "volcano" in table.say(f"Gibble, {wording}")
    table.say("yes")
    assert table.match.lessons[-1].hunches[-1].text == "volcano"
