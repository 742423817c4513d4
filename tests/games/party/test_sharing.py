"""Secrets at a table where some have no phone."""

from dataclasses import replace

from tests.games.builders import ADA, BEN, CLEO, choices, not_a_choice, text
from tests.games.party.rooms import TV, Room, in_flibble, in_gibberers, teach


def with_a_passed_phone():
    room = Room(0, 3)
    room.let_in("passed", "be_passed")
    room.do(TV, "start", "flibble")
    return room


def codes(room, device, kind):
    return tuple(choice.code for choice in room.offer(device, kind).choices)


def test_with_no_phones_the_cards_are_open_unless_the_table_says_otherwise():
    assert in_flibble(0, 3).view().game == "open_flibble"
    assert in_flibble(3, cards="open").view().game == "open_flibble"
    assert in_flibble(1, 2).view().game == "flibble"
    assert in_flibble(0, 3, cards="secret").view().game == "flibble"
    assert with_a_passed_phone().view().game == "flibble"


def test_the_table_asks_one_named_player_at_a_time():
    room = in_flibble(0, 3)
    room.do(TV, "spell", room.view().board.rack[:3])
    asked = []
    for _ in range(2):
        asked.append((room.prompt().partition(":")[0], room.offer(TV, "call").seat))
        room.do(TV, "call", 1)
    assert asked == [("Ben", BEN), ("Cleo", CLEO)]


def test_stepping_out_is_confirmed_before_and_announced_after():
    room = in_flibble(0, 3, cards="secret")
    assert (room.view().board.hand, room.view().secrets) == (None, ())
    assert not {"pick", "swap"} & room.offered()
    assert "Has everyone else left" in text(room.offer(TV, "step_out").confirm)

    room.do(TV, "step_out", ADA)
    assert (room.view().seat, room.view().board.hand.cards) == (ADA, room.match.hand(ADA).cards)
    room.do(TV, "pick", 1)
    assert room.do(TV, "spell", room.match.hand(ADA).rack[:2]) == "Everyone, come back!"
    assert (room.view().board.hand, room.prompt()[:23]) == (None, "Ben has a secret choice")


def test_the_table_cannot_borrow_the_secrets_of_a_player_with_a_phone():
    with not_a_choice():
        in_flibble(1, 2).do(TV, "step_out", ADA)


def test_only_the_screen_that_asked_shows_the_secrets():
    room = in_flibble(1, 2)
    room.let_in("screen", "be_table")
    room.do(TV, "step_out", BEN)
    assert (room.view("screen").board.hand, room.view("screen").secrets) == (None, ())


def test_the_passed_phone_holds_one_seats_secrets_and_the_table_none():
    room = with_a_passed_phone()
    assert (room.prompt(), room.view("passed").board.hand) == ("Pass the phone to Ada.", None)
    room.do("passed", "take_phone", ADA)
    assert room.view("passed").board.hand.cards == room.match.hand(ADA).cards
    assert (room.view().board.hand, "step_out" in room.offered()) == (None, False)
    room.coin("passed")
    assert (room.prompt(), room.view("passed").board.hand) == ("Pass the phone to Ben.", None)


def test_the_table_can_take_secrets_back_from_a_phone_that_has_gone_flat():
    room = with_a_passed_phone()
    room.do("passed", "take_phone", ADA)
    room.do(TV, "hand_back")
    assert (room.view("passed").board.hand, "step_out" in room.offered()) == (None, True)


def test_the_others_are_called_back_however_the_stepping_out_ends():
    for kind, value in (("hand_back", ""), ("skip", ADA), ("remove", ADA), ("abandon", "")):
        room = in_flibble(0, 3, cards="secret")
        room.do(TV, "step_out", ADA)
        assert "Everyone, come back!" in room.do(TV, kind, value)
        assert room.view().seat is None


def test_secrets_can_be_put_away_during_a_pause():
    room = in_flibble(0, 3, cards="secret")
    room.do(TV, "step_out", ADA)
    room.do(TV, "pause")
    room.do(TV, "hand_back")
    assert room.view().board.hand is None


def test_a_mentor_with_no_phone_is_asked_for_each_part_of_a_support_word():
    room = in_gibberers(0, 3, cards="secret")
    room.do(TV, "step_out", ADA)
    teach(room, TV).do(TV, "support")
    assert (room.prompt()[:23], room.view().offers[0].kind) == ("Ada has a secret choice", "step_out")
    room.do(TV, "step_out", ADA)
    room.do(TV, "meaning", choices(room.view(), "meaning")[0])
    assert (room.prompt(), room.view().offers[0].kind) == ("Ada: Invent your Support Word.", "coin")
    assert room.view().secrets == ()


def test_each_secret_choice_has_a_colour_of_its_own_and_open_ones_have_none():
    room = in_gibberers()
    room.do("Ada", "redraw")
    assert len(set(codes(room, "Ada", "entry")) - {""}) == 10
    teach(room).do("Ada", "support")
    assert len(set(codes(room, "Ada", "meaning")) - {""}) == 8
    assert set(codes(room, "Ben", "hint")) == {""}


def test_colours_hold_still_for_one_offer_and_are_shuffled_for_each_seat_and_room():
    room = in_flibble(8)
    before = codes(room, "Ada", "pick")
    room.coin("Ben")
    assert codes(room, "Ada", "pick") == before
    assert len({codes(room, name, "pick") for name in room.devices() if name != "Ben"}) == 2
    orders = set()
    for seed in range(10):
        room.party = replace(room.party, seed=seed)
        orders.add(codes(room, "Ada", "pick"))
    assert orders == {("red", "blue"), ("blue", "red")}
