"""An utterance belongs to the offers that were live when it began."""

from gibble.host.listening.microphones import LONGEST_QUEUE
from tests.voice.talking import FLIBBLE, GIBBERERS, OPEN_FLIBBLE, OPEN_GIBBERERS, STEP_OUT_FLIBBLE, at  # noqa: F401

# ruff: noqa: F811


def say_while(table, text, meanwhile, device="table"):
    """`meanwhile` happens after the utterance has begun, and before it is decoded."""
    table.clock.now += 3
    started = table.clock.now
    table.clock.now += 1
    meanwhile()
    table.clock.now += 1
    table.events, party = [], table.party
    table.deliver(text, started, device)
    table.microphones.wait()
    return party


def test_a_slow_call_does_not_become_the_coiners_telling(at):
    table = at(OPEN_FLIBBLE, "call")
    table.tap("call", "1")
    party = say_while(table, "number two", lambda: table.tap("call", "3"))
    assert "moved on" in table.said()
    table.say("yes")
    assert table.party == party


def test_a_slow_call_does_not_become_the_next_players(at):
    table = at(OPEN_FLIBBLE, "call")
    say_while(table, "number two", lambda: table.tap("call", "3"))
    assert table.calls == [3] and "moved on" in table.said()


def test_a_slow_name_does_not_become_the_first_word(at):
    table = at(OPEN_GIBBERERS, "naming")
    party = say_while(table, "*Zambonia", lambda: table.tap("name", "Krilko"))
    assert table.party == party and "moved on" in table.said()


def test_a_slow_yes_does_not_confirm_an_answer_that_has_since_changed(at):
    table = at(OPEN_GIBBERERS, "ask_confirm_open")
    say_while(table, "yes", lambda: table.tap("answer", "teapot"))
    assert not table.match.now.answer.confirmed


def test_a_slow_verdict_does_not_judge_the_next_answer(at):
    table = at(GIBBERERS, "is_judging")
    mentor, student = (
        table.phone_of(seat) for seat in (table.match.now.mentor, table.match.students[0].seat)
    )
    table.say("that's correct", mentor)

    def another_answer():
        table.tap("judge", "wrong", mentor)
        table.tap("know", device=student)
        table.tap("answer", "teapot", student)
        if "confirm" in table.offers(student):
            table.tap("confirm", device=student)

    party = say_while(table, "yes", another_answer, mentor)
    assert table.party == party


def test_a_slow_word_does_not_become_a_word_for_the_next_meaning(at):
    table = at(OPEN_GIBBERERS, "founding")
    party = say_while(table, "*mizoku", lambda: (table.tap("suggest"), table.tap("keep")))
    assert table.party == party


def test_a_slow_request_that_is_still_on_offer_counts(at):
    table = at(OPEN_FLIBBLE, "call")
    say_while(table, "Gibble, pause", lambda: table.tap("call", "3"))
    assert table.party.paused


def test_other_peoples_talk_does_not_make_an_answer_late(at):
    table = at(GIBBERERS, "enlighten")
    say_while(table, f"{table.i_know} volcano", lambda: table.tap("say", table.word("yes")[1:], "phone 0"))
    assert table.match.now.answer.text == "volcano"


def test_english_begun_before_enlighten_is_no_slip(at):
    table = at(GIBBERERS, "prepare")
    table.tap("entry", "1", "phone 0")
    table.tap("suggest", device="phone 0")
    say_while(table, "it lives in the water", lambda: table.tap("keep", device="phone 0"))
    assert (table.view.phase, table.match.now.slips) == ("enlighten", 0)


def dictating_an_answer(at):
    table = at(GIBBERERS, "enlighten")
    phone = table.phone_of(table.match.students[0].seat)
    table.tap("know", device=phone)
    table.microphones.switch(table.pages[phone], on=True, dictating=table.offers(phone)["answer"].id)
    return table, phone


def test_a_dictation_whose_offer_lapses_midway_is_no_slip(at):
    table, phone = dictating_an_answer(at)
    say_while(table, "is it a volcano", lambda: table.tap("withdraw", device=phone), phone)
    assert (table.match.now.slips, table.match.now.answer) == (0, None) and table.said(phone)


def test_a_dictation_whose_offer_had_already_lapsed_is_no_slip_and_is_answered(at):
    table, phone = dictating_an_answer(at)
    table.tap("withdraw", device=phone)
    reply = table.say("a big hot mountain", phone)
    assert table.match.now.slips == 0
    assert reply


def test_a_dictated_word_goes_to_its_page_and_is_not_said_aloud(at):
    table = at(FLIBBLE, "ask_spell", "phone 0")
    offer, before = table.offers("phone 0")["spell"], table.party
    word = offer.choices[0].value
    table.microphones.switch(table.pages["phone 0"], on=True, dictating=offer.id)
    assert table.say(f"my word is *{word}", "phone 0") == ""
    assert table.sent("heard", "phone 0") == [{"offer": offer.id, "value": word}]
    assert table.party == before and not table.said()


def test_a_ninth_queued_utterance_is_owned_up_to_once(at):
    table = at(OPEN_FLIBBLE, "call")
    table.events = []
    table.listener.ready.clear()
    for _ in range(LONGEST_QUEUE + 3):
        table.clock.now += 2.5
        table.deliver("Gibble, whose turn is it", table.clock.now - 1)
    table.listener.ready.set()
    table.microphones.wait()
    assert table.said().count("Waiting for") == LONGEST_QUEUE
    assert table.said().count("I missed some of that") == 1
    assert "Waiting for" in table.say("Gibble, whose turn is it")


def say_before_any_reply(table, *texts):
    table.listener.ready.clear()
    for said in texts:
        table.clock.now += 2.5
        table.deliver(said, table.clock.now - 1)
    table.clock.now += 1
    table.listener.ready.set()
    table.microphones.wait()


def test_a_queued_yes_does_not_confirm_a_read_back_that_nobody_had_heard_yet(at):
    table = at(OPEN_FLIBBLE, "call")
    say_before_any_reply(table, "Gibble, end the game", "yes")
    assert table.match


def test_asking_a_slow_host_twice_to_step_out_reads_no_secret(at):
    table = at(STEP_OUT_FLIBBLE, "coin")
    say_before_any_reply(table, "Gibble, step out", "Gibble, step out")
    assert not table.party.loan
