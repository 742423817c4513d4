"""Cards by voice: said to a phone, and named by their numbers."""

from gibble.voice import menus
from tests.voice.talking import FLIBBLE, at  # noqa: F401

# ruff: noqa: F811

PHONE = "phone 0"
CARD = "No one knows what is in the drawer where all of our old batteries and keys go to die"


def between_games(at):
    table = at(FLIBBLE, "coin")
    table.tap("abandon")
    return table


def test_the_say_it_button_fills_in_the_whole_sentence_on_that_phone_alone(at):
    table = between_games(at)
    table.pages[PHONE].dictating = table.offers(PHONE)["write_card"].id
    table.say(CARD, PHONE)
    assert [heard["value"] for heard in table.sent("heard", PHONE)] == [CARD]
    assert {device for device, *event in table.events if "drawer" in str(event)} == {PHONE}


def test_a_card_can_be_written_without_touching_the_phone_and_the_table_hears_none_of_it(at):
    table = between_games(at)
    for said in ("Gibble, I want to write a card", "never mind", "Gibble, write a card", CARD, "yes"):
        table.say(said, PHONE)
        assert "drawer" not in table.said()
    assert [card.text for card in table.party.table_cards] == [CARD]


def test_a_name_with_a_number_is_known_by_that_number():
    assert [menus.as_said(f"Year {number}") for number in (1, 10, 11)] == [
        "year one",
        "year ten",
        "year eleven",
    ]
