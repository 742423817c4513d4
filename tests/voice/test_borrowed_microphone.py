"""A phone on plain HTTP has no microphone, so its fields are filled through the room's."""

import pytest

from gibble.games.moves import Refusal
from gibble.host.listening.borrowing import LONGEST_SECONDS
from gibble.simulation.evening import TABLE_DEVICE
from tests.voice.talking import FLIBBLE, GIBBERERS, at  # noqa: F401

# ruff: noqa: F811

PHONE, NEIGHBOUR = "phone 0", "phone 1"
CARD = "The drawer where old batteries go"


def borrow(table, kind, device=PHONE):
    table.pages[device].microphone = False
    table.microphones.borrow(table.pages[device], table.offers(device)[kind].id)


def filled(table, device=PHONE):
    return [heard["value"] for heard in table.sent("heard", device)]


@pytest.fixture
def table(at):
    table = at(FLIBBLE, "coin")
    table.tap("abandon")
    return table


@pytest.fixture
def answering(at):
    """The table, and the phone of a Student who has pressed "I know"."""
    table = at(GIBBERERS, "enlighten")
    student = next(one for one in table.devices if one != TABLE_DEVICE and "know" in table.offers(one))
    table.tap("know", device=student)
    return table, student


@pytest.mark.parametrize("pressed", [False, True])
def test_an_answer_opened_on_a_phone_is_said_to_the_table(answering, pressed):
    table, student = answering
    seat = table.match.now.answer.seat
    if pressed:
        borrow(table, "answer", student)
    assert "boat" in table.say("a boat")
    table.say("yes")
    answer = table.match.now.answer
    assert (answer.seat, answer.text.removeprefix("a "), answer.confirmed) == (seat, "boat", True)
    assert table.match.now.slips == 0


def test_a_word_is_coined_through_the_table(at):
    table = at(GIBBERERS, "founding")
    coiner = table.phone_of(table.match.coining.seat)
    borrow(table, "coin", coiner)
    table.say("*zompachi")
    assert table.match.coining.draft.spelling == "zompachi"


def test_a_secret_field_is_filled_on_its_phone_and_never_said_back(table):
    borrow(table, "write_card")
    table.say(CARD)
    assert filled(table) == [CARD]
    assert {device for device, *event in table.events if "drawer" in str(event)} == {PHONE}


def test_of_two_borrowers_the_later_is_heard_first(table):
    borrow(table, "write_card")
    borrow(table, "write_card", NEIGHBOUR)
    table.say(CARD)
    assert (filled(table), filled(table, NEIGHBOUR)) == ([], [CARD])
    table.microphones.borrow(table.pages[NEIGHBOUR], "")
    table.say(CARD)
    assert (filled(table), filled(table, NEIGHBOUR)) == ([CARD], [])


@pytest.mark.parametrize("ending", ["lapses", "leaves"])
def test_the_table_gets_its_microphone_back(table, ending):
    borrow(table, "write_card")
    if ending == "leaves":
        table.room.disconnect(table.pages[PHONE])
    assert table.say("Gibble, what can I say", after=LONGEST_SECONDS if ending == "lapses" else 3)
    assert filled(table) == []


def test_what_the_phone_itself_reads_out_is_not_its_value(table):
    borrow(table, "write_card")
    table.room.set_playing(table.pages[PHONE], True, CARD)
    table.say(CARD)
    assert filled(table) == []


def test_a_microphone_that_may_be_told_a_secret_is_not_lent(at):
    table = at(FLIBBLE, "coin")
    borrow(table, "rename")
    table.say("Oliver", NEIGHBOUR)
    assert filled(table) == []


def test_only_a_field_that_is_on_offer_can_borrow(table):
    for offer in ("no such offer", table.offers(PHONE)["start"].id):
        with pytest.raises(Refusal):
            table.microphones.borrow(table.pages[PHONE], offer)
