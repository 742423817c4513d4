"""Who hears which line, and whose microphone counts, when the players are not in one room."""

from dataclasses import replace

import pytest

from gibble.games.moves import Step
from gibble.games.party.state import REFEREE_DEVICE
from gibble.host.rooms.connection import Connection
from gibble.simulation.evening import TABLE_DEVICE
from tests.voice.conftest import english  # noqa: F401
from tests.voice.talking import FLIBBLE, GIBBERERS, at  # noqa: F401

# ruff: noqa: F811

FAR_TABLE, NEAR, FAR, LONE = "far table", "phone 0", "phone 1", "phone 2"


def spread_out(party):
    """Ada stays at the first table, Ben has one of his own, and Cleo is alone."""
    seats = tuple(replace(seat, home=home) for home, seat in enumerate(party.seats))
    return replace(party, seats=seats, tables=(TABLE_DEVICE, FAR_TABLE), shared_homes={FAR_TABLE: 1})


@pytest.fixture
def apart(at):
    def open_room(plan, where, device=TABLE_DEVICE):
        table = at(plan, where, device)
        table.room._commit(Step(spread_out(table.party)), quietly=True)
        table.connect(FAR_TABLE)
        table.events = []
        return table

    return open_room


def test_a_spoken_sentence_is_captioned_everywhere_and_said_only_in_the_other_homes(apart):
    table = apart(GIBBERERS, "enlighten")
    sentence = f"{table.word('yes')} {table.word('no')}"

    table.say(sentence, FAR)

    spelt = sentence.replace("*", "")
    assert [spelt in table.said(one) for one in (TABLE_DEVICE, LONE, FAR_TABLE, FAR)] == [
        True,
        True,
        False,
        False,
    ]
    assert all(" ".join(table.room.view(one).board.talk[-1].words) == spelt for one in table.pages)


def test_a_doubtful_sentence_and_i_know_reach_the_other_homes_too(apart):
    table = apart(GIBBERERS, "enlighten")
    table.say(f"{table.word('no')} mumble", LONE)
    assert table.said() == f"Perhaps: {table.word('no')[1:]}." and not table.said(LONE)

    table.say(table.i_know, FAR_TABLE)
    assert table.match.now.answer.spoken
    assert table.i_know.replace("*", "") in table.said()


def test_the_relayed_sentence_coming_back_through_a_call_is_not_said_again(apart):
    table = apart(GIBBERERS, "enlighten")
    table.say(table.word("yes"), FAR)
    table.room.set_playing(table.pages[TABLE_DEVICE], True, table.lines()[0])
    table.deliver(table.word("yes"), table.clock.now + 1, FAR)
    table.microphones.wait()
    assert len(table.match.now.talk) == 1


def test_one_homes_voice_does_not_excuse_or_deafen_another(apart):
    table = apart(GIBBERERS, "enlighten")
    table.room.set_playing(table.pages[TABLE_DEVICE], True, "Round one. Ada is the Mentor.")
    table.say("it lives under water", FAR_TABLE)
    assert table.match.now.slips == 1


def test_cutting_in_hushes_only_ones_own_home(apart):
    table = apart(FLIBBLE, "match")
    table.microphones.request(table.pages[TABLE_DEVICE], "rules")
    table.say("Gibble, stop", over="removed")
    assert [bool(table.sent("hush", one)) for one in (TABLE_DEVICE, FAR_TABLE, LONE)] == [True, False, False]


def test_a_pause_in_one_homes_sentence_is_not_ended_by_talk_in_another(apart):
    table = apart(FLIBBLE, "match")
    table.say("Gibble", goes_on=True)
    table.say("lovely weather", FAR_TABLE, after=0.05, goes_on=True)
    assert not table.said()
    assert table.say("whose turn is it", after=0.05).startswith("Waiting for")


def test_each_home_is_taught_a_question_in_full_and_a_lone_phone_is_asked_its_own(apart):
    table = apart(FLIBBLE, "coin")
    table.room.narrator.announcer.learnt.clear()
    table.tap("abandon")
    assert table.said(FAR_TABLE) == table.said() and "When everyone is in" in table.said()

    table.tap("start", "flibble")
    assert table.lines(LONE)[:-1] == table.lines(NEAR) and table.lines(LONE)[-1] not in table.lines(NEAR)


def test_the_last_table_to_ask_is_its_homes_one_voice_and_says_the_others_replies(apart):
    table = apart(FLIBBLE, "match")
    table.room._commit(Step(replace(table.party, tables=(*table.party.tables, "tv"))), quietly=True)
    table.connect("tv")
    for device in (TABLE_DEVICE, FAR_TABLE, "tv"):
        table.room.set_voice(table.pages[device], True)

    def voices():
        return [table.pages[one].shown["room"].voice for one in (TABLE_DEVICE, "tv", FAR_TABLE, LONE)]

    assert voices() == [False, True, True, True]
    assert table.say("Gibble, whose turn is it") == table.said("tv") != table.said(FAR_TABLE)
    table.room.disconnect(table.pages["tv"])
    assert voices()[0]


def test_play_waits_for_the_slowest_voice_and_for_talk_in_a_home_without_a_television(apart):
    table = apart(FLIBBLE, "reveal")
    (timer,) = table.room.view(REFEREE_DEVICE).timers

    def ran_during(seconds, talking_homes):
        left = table.room.countdowns[timer.name] = 100
        for _ in range(2 * seconds):
            table.clock.now += 0.5
            table.automatic_moves.tick(talking_homes)
        return left - table.room.countdowns[timer.name]

    table.room.set_playing(table.pages[LONE], True, "A long line")
    assert ran_during(3, ()) == 0
    table.room.set_playing(table.pages[LONE], False)
    assert 0 < ran_during(10, {1}) < 10
    assert ran_during(3, {0, 1}) == 0


def test_only_the_home_that_is_too_loud_is_told(apart):
    table = apart(FLIBBLE, "match")
    table.microphones._streams[1].too_loud = True
    table.microphones.tick()
    assert ["too loud" in table.said(one) for one in (FAR_TABLE, TABLE_DEVICE, LONE)] == [True, False, False]


def test_a_microphone_that_was_asked_for_before_the_host_could_listen_opens_when_it_can(at, monkeypatch):
    table, page = at(FLIBBLE, "match"), Connection(TABLE_DEVICE, lambda *_: None)
    table.room.connect(page)
    for other in table.pages.values():
        other.microphone = False
    with monkeypatch.context() as patch:
        patch.setattr(table.room.around.speech, "listener", None)
        table.microphones.switch(page, on=True)
        table.microphones.tick()
        assert not page.microphone
    table.microphones.tick()
    assert page.microphone
