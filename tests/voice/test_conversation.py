"""Synthesized speech, through real Vosk, into a real room."""

from dataclasses import replace

import numpy as np

from gibble.games.moves import BestReading
from gibble.games.party.rules import Action
from gibble.simulation.acoustics import picked_up
from gibble.simulation.evening import TABLE_DEVICE
from gibble.voice.phonics import for_speech
from gibble_speech.audio import decode_audio
from tests.voice.living_room import GIBBERERS, OPEN_FLIBBLE, OPEN_GIBBERERS


def test_a_doubtful_name_is_read_back_before_it_takes_a_seat_and_can_be_spelt(gather):
    table = gather(OPEN_FLIBBLE)
    table.room.connect(table.table)
    assert "?" in table.hears("my name is", table.resources.phonics.word("zorvik"))
    assert not table.view.seats
    table.hears("no")
    assert table.hears("zulu india golf").startswith("Zig, spelt Z, I, G.")
    table.hears("yes")
    assert [seat.name for seat in table.view.seats] == ["Zig"]


def test_a_call_can_be_its_key_word(gather):
    table = gather(OPEN_FLIBBLE).play_until(lambda it: it.view.phase == "call")
    table.hears(table.view.board.key_words[2])
    if not table.match.calls:
        table.hears("yes")
    assert [call.number for call in table.match.calls] == [3]


def test_the_standing_commands(gather):
    table = gather(OPEN_FLIBBLE).play_until(lambda it: it.view.phase == "call")
    assert table.hears("Gibble, whose turn is it") == "Waiting for Ben and Cleo."
    assert "Ada has no cubes" in table.hears("Gibble, what's the score")
    assert "four definitions" in table.hears("Gibble, how do we play")
    assert table.hears("Gibble, resume") == "The game is not paused."

    assert table.hears("Gibble, repeat that") == "The game is not paused."
    table.hears("Gibble, what was the word")
    assert table.match.word.spelling in table.said

    table.hears("number two")
    assert [call.number for call in table.match.calls] == [2]
    table.hears("Gibble, undo")
    assert not table.match.calls

    table.hears("Gibble, slow down")
    assert table.lines[-1]["rate"] < 1
    table.hears("Gibble, pause")
    assert table.view.paused


def test_enlighten_captions_talk_calls_english_and_lets_look_ups_pass(gather):
    table = gather(OPEN_GIBBERERS).enlighten()
    yes, know = table.word("yes"), table.word("know")

    assert table.hears(know, yes) == ""
    assert table.match.now.talk[-1].words == (know.spelling, yes.spelling)
    assert table.hears("Gibble, what does", know, "mean") == f"{know.spelling} means know."
    assert table.hears("Gibble, how do we say yes") == f"yes is {yes.spelling}."
    assert table.hears("Gibble, how do we say helicopter") == "That is not in your dictionary."
    assert "That is: know, yes." in table.hears("Gibble, where are we")
    assert table.match.now.slips == 0

    said = table.hears("it lives in the water")
    assert table.match.now.slips == 1
    assert said.startswith(table.word("no").spelling) and "water" not in said


def test_a_slip_is_appealed_aloud(gather):
    table = gather(OPEN_GIBBERERS).enlighten()
    assert "you can appeal" in table.hears("it lives in the water")
    assert "I take it back" in table.hears("Gibble, that was our word")
    assert table.match.now.slips == 0

    table.hears("it is bigger than a house")
    assert table.match.now.slips == 1
    table.hears("that was not English")
    assert table.match.now.slips == 0


def test_a_doubtful_caption_is_mended_aloud(gather):
    table = gather(OPEN_GIBBERERS).enlighten()
    yes, know = table.word("yes"), table.word("know")
    guess = BestReading(0, yes.spelling)
    for _ in range(2):
        table.room.submit(
            Action(TABLE_DEVICE, table.offers()["say"].id, yes.spelling, spoken=True, guess=guess)
        )
    table.hears("Gibble, I said", know, yes)
    assert "Go ahead" in table.hears("Gibble, that's not what I said")
    table.hears(know, yes)
    assert [(talk.words, talk.doubt) for talk in table.match.now.talk] == [
        ((know.spelling, yes.spelling), 0)
    ] * 2


def test_talk_is_captioned_word_by_word_until_it_lands_and_never_in_english(gather):
    table, live = gather(OPEN_GIBBERERS).enlighten(), []
    table.table.send = lambda event, payload: event == "caption" and live.append(payload["words"])
    table.feed = lambda page, chunk: (
        table.opened.microphones.feed(page, chunk),
        table.opened.microphones.wait(),
    )
    yes, know = table.word("yes"), table.word("know")
    table.hears("it lives in the water")
    assert {word for words in live for word in words} <= {term.word.spelling for term in table.match.terms}
    assert live[-1:] in ([], [[]])

    live.clear()
    sentence = [know.spelling, yes.spelling] * 2
    table.hears(know, yes, know, yes)
    assert live[-2:] == [sentence, []]
    assert all(sentence[:count] in live for count in (1, 2, 3))


def test_the_hosts_own_voice_is_not_captioned(gather):
    table, live = gather(OPEN_GIBBERERS).enlighten(), []
    table.table.send = lambda event, payload: event == "caption" and live.append(payload["words"])
    table.feed = lambda page, chunk: (
        table.opened.microphones.feed(page, chunk),
        table.opened.microphones.wait(),
    )
    table.room.set_playing(table.table, True)
    table.opened.microphones.tick()
    table.hears(table.word("know"), table.word("yes"))
    assert live == []


def test_i_know_opens_an_answer_that_costs_nothing_until_it_is_confirmed(gather):
    table = gather(GIBBERERS).enlighten()
    i, know, tokens = table.word("I"), table.word("know"), table.match.tokens

    table.hears(i, know, table.word("yes"))
    assert table.match.now.answer is None

    table.hears(i, know)
    assert table.match.now.answer.text == ""
    table.automatic_moves.tick()
    table.clock.now += 20
    table.automatic_moves.tick()
    assert (table.match.now.answer, table.match.tokens) == (None, tokens)

    table.hears(i, know)
    assert '"mountain". Is that your answer?' in table.hears("mountain")
    table.hears("never mind")

    assert '"bread". Is that your answer?' in table.hears(i, know, "bread")
    assert table.match.tokens == tokens
    table.hears("yes")
    assert table.match.now.answer.confirmed and table.match.tokens == tokens - 1

    assert table.hears(table.word("no")) == "Mark it wrong?"
    table.hears(table.word("no"))
    assert table.match.now.talk[-1].kind == "wrong"


def test_a_failed_look_up_from_the_mentors_phone_is_a_slip(gather):
    table = gather(GIBBERERS).enlighten()
    table.hears("Gibble, how do we say helicopter", device=table.phone_of(table.match.students[0].seat))
    assert table.match.now.slips == 0
    table.hears("Gibble, how do we say helicopter", device=table.phone_of(table.match.now.mentor))
    assert table.match.now.slips == 1
    table.hears("Gibble, it lives in the water", device=table.phone_of(table.match.now.mentor))
    assert table.match.now.slips == 2


def test_a_phones_reading_is_known_by_its_sound_and_english_said_meanwhile_is_still_a_slip(gather, speaker):
    table = gather(GIBBERERS).enlighten()
    for parts in (
        ["Tap the pictures to make a sentence."],
        [for_speech(table.word("know")), " ", for_speech(table.word("yes"))],
    ):
        wav = speaker.say(parts, "host", 1.0)
        table.opened.microphones.expect(wav, "phone 1")
        table.room.set_playing(table.page("phone 1"), True, "")
        table.stream(picked_up(decode_audio(wav), np.random.default_rng(0), room=True), TABLE_DEVICE)
    assert (table.match.now.slips, table.match.now.talk) == (0, ())

    table.hears("it lives in the water")
    assert table.match.now.slips == 1


def test_what_the_mentor_asks_their_own_phone_is_shown_to_nobody_else(gather):
    table, shown = gather(GIBBERERS).enlighten(), []
    mentor = table.phone_of(table.match.now.mentor)
    for page in table.room.connections:
        if page.device != mentor:
            page.send = lambda *message: shown.append(message)
    table.feed = lambda page, chunk: (
        table.opened.microphones.feed(page, chunk),
        table.opened.microphones.wait(),
    )

    terms = table.match.dictionary[2:8]
    replies = [table.hears("Gibble, what does", term.word, "mean", device=mentor) for term in terms]

    assert sum(" means " in reply for reply in replies) >= 4
    assert [message for message in shown if message[0] == "caption"] == []
    assert not table.match.now.talk


def test_a_secret_is_chosen_at_the_shared_microphone_by_name_and_colour(gather):
    table = gather(GIBBERERS).play_until(lambda it: it.view.phase == "prepare")
    choice = table.offers("phone 0")["entry"].choices[2]
    said = table.hears(f"Gibble, Ada, {choice.code}")
    if said.endswith("Is that right?"):
        said += table.hears("yes")
    assert table.match.now.entry == table.match.now.cards[0].entries[2]
    assert table.match.now.entry.name not in said


def test_a_word_is_coined_by_saying_it(gather):
    table = gather(replace(OPEN_GIBBERERS, seed=2)).play_until(lambda it: it.view.phase == "founding")
    said = table.resources.phonics.word("mizoku")
    table.hears(said)
    table.hears("yes")
    assert table.match.dictionary[0].meanings == ("yes",)

    table.enlighten().hears(said)
    assert table.match.now.talk[-1].words == (table.word("yes").spelling,)


def test_plain_yes_and_no_answer_the_hosts_questions(gather):
    table = gather(OPEN_GIBBERERS).play_until(lambda it: it.view.prompt.key == "gibberers.in_apply")
    assert "Round 2" in table.hears("yes")
    table.play_until(lambda it: it.view.phase == "tally")
    assert table.hears("no").startswith("Finish.")
    table.hears("yes")
    table.play_until(lambda it: it.view.phase == "over")
    assert "Flibble" in table.hears("yes")
    table.hears("Flibble")
    assert table.view.game == "open_flibble"


def test_resuming_enlighten_says_that_english_is_over(gather):
    table = gather(GIBBERERS).enlighten()
    table.hears("Gibble, pause")
    assert "Speak only your language" in table.hears("Gibble, resume")


def test_what_is_dictated_to_a_page_is_sent_back_for_checking(gather):
    table = gather(GIBBERERS)
    table.add_phone("phone 0")
    page, events = table.page("phone 0"), []
    page.send = lambda event, payload: events.append((event, payload))
    offer = table.offers("phone 0")["join"]
    table.opened.microphones.switch = lambda page, on, switch=table.opened.microphones.switch: switch(
        page, on=on, dictating=offer.id
    )
    table.hears("Margaret", device="phone 0")
    assert ("heard", {"offer": offer.id, "value": "Margaret"}) in events
    assert not table.view.seats


def test_the_way_in_is_told_to_a_newcomer_who_knows_no_wake_word(gather):
    table = gather(OPEN_FLIBBLE)
    table.room.connect(table.table)
    assert "The room's code is" in table.hears("How do I join with my phone?")
    assert "The room's code is" in table.hears("What's the address?", voice="guest2")
    table.play_until(lambda it: it.view.phase == "call")
    assert "code" not in table.hears("What's the address?")
    assert "The room's code is" in table.hears("Gibble, what is the room code?")
