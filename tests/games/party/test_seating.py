from dataclasses import replace

import pytest

from gibble.games.moves import Refusal
from gibble.games.party.rules import Action
from gibble.games.party.state import REFEREE_DEVICE, bot_device
from tests.games.builders import ADA, BEN, CLEO, DIEGO, choices, not_now, refused, text
from tests.games.party.rooms import TV, Room, in_flibble, in_gibberers, teach


def names(room):
    return [seat.name for seat in room.view().seats]


def test_a_phone_joins_with_a_name_and_the_first_owns_the_room():
    room = Room(phoneless=1)
    assert (room.view("new").role, room.view().owner) == ("watcher", None)
    assert room.do("new", "join", "  Ben ") == "Ben is in."
    view = room.view("new")
    assert (view.role, view.seat, view.owner) == ("player", BEN, BEN)
    assert "join" not in room.offered("new")


def test_a_picture_is_enough_to_join_and_nobody_else_gets_it():
    room = Room()
    room.do("new", "join", "Panda")
    assert room.view().seats[0].picture == "🐼"
    assert "Panda" not in choices(room.view("next"), "join")


@pytest.mark.parametrize("name", ["Ada", " ADA ", "Ädá", "A\u200bda", "A\u200dda", "\u202eAda"])
def test_two_players_cannot_have_one_name(name):
    with refused("is already called"):
        Room(1).do("new", "join", name)


@pytest.mark.parametrize("name", ["<b>Al</b>", "{name}", "[[x]]", "👩\u200d🚀", "שרה", "Mary Jane"])
def test_a_name_stays_text(name):
    assert Room().do("new", "join", name) == f"{name} is in."


@pytest.mark.parametrize(("name", "why"), [(" ", "empty"), ("\u200b\ud800", "empty"), ("a" * 25, "is 24")])
def test_a_name_is_neither_empty_nor_endless(name, why):
    with refused(why):
        Room().do("new", "join", name)


def test_people_who_join_at_once_all_get_in_until_the_eight_seats_are_taken():
    room = Room(6)
    taps = [room.tap(name, "join", name) for name in ("Grace", "Hugo", "Ivy")]
    room.send(taps[0])
    room.send(taps[1])
    with not_now():
        room.send(taps[2])
    assert (len(names(room)), room.prompt("Ivy")) == (8, "Every seat is taken, so you are watching.")


def test_only_the_owner_and_the_table_run_the_room():
    room = in_flibble()
    running = {"pause", "remove", "skip", "replace", "set", "abandon", "add_bot", "make_owner"}
    assert running <= room.offered("Ada") & room.offered(TV)
    assert not running & (room.offered("Ben") | room.offered("stranger"))
    with not_now():
        room.send(Action("Ben", room.offer("Ada", "remove").id, str(CLEO)))


def test_ownership_passes_on_when_the_owner_goes_or_hands_it_over():
    room = Room(4)
    assert room.do("Ada", "leave") == "Ada has left. Ben runs the room now."
    assert room.view().owner == BEN
    room.do("Ben", "make_owner", DIEGO)
    assert "start" in room.offered("Diego") - room.offered("Ben")
    assert room.do(REFEREE_DEVICE, "make_owner", CLEO) == "Cleo runs the room now."


def test_a_latecomer_watches_and_joins_at_the_next_round():
    room = in_flibble()
    assert room.do("Diego", "join", "Diego") == "Diego will join at the next round."
    assert (room.view("Diego").board.hand, room.offered("Diego")) == (None, {"leave", "rename"})
    assert [seat.playing for seat in room.view().seats] == [True, True, True, False]
    room.finish_the_round()
    assert len(room.view("Diego").board.hand.cards) == 2


def test_a_bot_finishes_a_leavers_round_and_stays_only_if_the_game_needs_it():
    for count, stays in ((3, True), (4, False)):
        room = in_flibble(count)
        room.do("Ada", "remove", BEN)
        assert (room.view("Ben").role, room.view("Ben").board.hand) == ("watcher", None)
        assert "pick" in room.offered(bot_device(BEN))
        room.finish_the_round()
        assert ("Ben" in names(room)) == stays


def test_a_skipped_player_is_back_for_the_next_round():
    room = in_flibble()
    room.do(TV, "skip", BEN)
    assert (room.prompt("Ben"), "pick" in room.offered("Ben")) == ("A bot is playing for you.", False)
    room.finish_the_round()
    assert "pick" in room.offered("Ben") - room.offered(bot_device(BEN))


def test_a_player_skipped_in_one_round_is_a_person_when_the_next_mentor_is_chosen():
    room = teach(in_gibberers(0, 3), bot_device(DIEGO))
    room.do(TV, "skip", ADA)
    room.do(TV, "give_up")
    room.do(REFEREE_DEVICE, "next")
    assert (room.view().board.mentor, room.view().board.open_card) == (ADA, True)


def test_skipping_the_only_one_who_is_not_ready_does_not_cost_them_the_next_round():
    room = teach(in_gibberers(3))
    room.do("Ada", "give_up")
    for name in ("Ben", "Cleo"):
        room.do(name, "agree", "yes")
    for name in ("Ada", "Ben"):
        room.do(name, "next")
    room.do(TV, "skip", CLEO)
    assert room.view().board.round == 2
    assert not any(seat.away for seat in room.party.seats) and room.match.players == room.party.roster


def test_a_replaced_player_stays_away_until_they_are_back():
    room = in_flibble()
    room.do(TV, "replace", BEN)
    room.finish_the_round()
    assert "pick" not in room.offered("Ben")
    room.do("Ben", "back")
    assert "pick" in room.offered("Ben")


def test_the_table_welcomes_back_a_player_with_no_phone():
    room = in_flibble(0, 3)
    room.do(TV, "replace", ADA)
    assert "spell" not in room.offered()
    room.do(TV, "welcome_back", ADA)
    assert "spell" in room.offered()


def test_a_new_phone_gets_a_seat_only_with_consent_and_the_old_one_loses_it():
    room = in_flibble()
    hand = room.view("Ben").board.hand
    room.do("new", "claim", BEN)
    assert (room.view("new").board.hand, room.offered("new")) == (None, {"unask"})
    assert "admit" not in room.offered("Cleo")
    room.do("Ada", "admit", "yes")
    assert (room.view("new").board.hand, room.view("Ben").board.hand) == (hand, None)


def test_a_refused_or_withdrawn_claim_changes_nothing():
    room = in_flibble()
    seats = room.party.seats
    room.do("new", "claim", BEN)
    room.do("Ada", "admit", "no")
    room.do("new", "claim", BEN)
    room.do("new", "unask")
    assert (room.party.seats, "admit" in room.offered()) == (seats, False)


def test_a_late_tap_cannot_let_in_the_next_in_the_queue():
    room = in_flibble()
    room.do("friend", "claim", BEN)
    room.do("stranger", "claim", BEN)
    late = room.tap(TV, "admit", "yes")
    room.do("friend", "unask")
    with not_now():
        room.send(late)


@pytest.mark.parametrize(
    ("connected", "asked", "told"),
    [
        ({"Ben"}, "Ben's phone is still connected", "Ben has moved to another phone."),
        (set(), "Ben's phone is offline", "Welcome back, Ben."),
    ],
)
def test_a_claim_says_whether_the_seats_phone_is_connected(connected, asked, told):
    room = in_flibble()
    room.resources = replace(room.resources, connected=frozenset(connected))
    assert room.do("new", "claim", BEN).startswith(asked)
    assert text(room.offer("Ada", "admit").label).startswith(asked)
    assert room.do("Ben", "admit", "yes") == told


def test_a_claim_lapses_when_its_seat_can_no_longer_be_had():
    room = Room(3)
    room.do("new", "claim", BEN)
    room.do("Ben", "leave")
    assert "admit" in room.offered()
    room.do("another", "join", "Ben")
    assert "admit" not in room.offered()


def with_cubes(room, seat, cubes):
    room.party = replace(room.party, match=room.match.with_hand(replace(room.match.hand(seat), cubes=cubes)))


@pytest.mark.parametrize("way", [("back", ""), ("join", "ben")])
def test_a_player_who_left_comes_back_to_their_seat_and_cubes_rounds_later(way):
    room = in_flibble(4)
    with_cubes(room, BEN, 2)
    room.do("Ben", "leave")
    room.finish_the_round()
    cubes = room.match.set_aside.count(BEN)
    assert cubes >= 2 and "Ben" not in names(room)

    assert room.do("Ben", *way) == "Welcome back, Ben."
    room.finish_the_round()

    assert (room.view("Ben").seat, room.match.hand(BEN).cubes, room.match.set_aside) == (BEN, cubes, ())


def test_a_player_who_comes_straight_back_takes_their_hand_from_the_bot():
    room = in_flibble()
    hand = room.view("Ben").board.hand
    room.do("Ben", "leave")
    room.do("Ben", "back")
    assert (room.view("Ben").board.hand, room.offered(bot_device(BEN))) == (hand, set())


@pytest.mark.parametrize(
    ("going", "phone"), [(("Ben", "leave"), "new"), (("Ada", "remove", BEN), "Ben")], ids=["left", "put out"]
)
def test_another_phone_or_one_that_was_put_out_must_ask_for_a_seat_that_was_given_up(going, phone):
    room = in_flibble()
    hand = room.view("Ben").board.hand
    room.do(*going)
    assert "back" not in room.offered(phone)
    assert room.do(phone, "join", "Ben") == "A phone asks for Ben's seat. Allow it?"
    assert room.view(phone).board.hand is None
    assert room.do(TV, "admit", "yes") == "Welcome back, Ben."
    assert room.view(phone).board.hand == hand


def test_a_winner_who_has_left_is_still_named():
    room = in_flibble()
    with_cubes(room, BEN, 4)
    room.do("Ben", "leave")
    room.finish_the_round()
    view = room.view()
    assert (view.phase, BEN in view.board.winners, names(room)) == ("over", True, ["Ada", "Cleo"])
    assert [(seat.seat, seat.name, seat.picture) for seat in view.departed] == [(BEN, "Ben", "🐼")]


def test_a_second_screen_becomes_the_table_only_with_consent():
    room = Room(3)
    room.do("screen", "be_table")
    assert room.view("screen").role == "watcher"
    room.do("Ada", "admit", "yes")
    assert room.view("screen").role == "table"


def test_the_queue_to_be_let_in_has_an_end():
    room = Room(3)
    for number in range(8):
        room.do(f"screen {number}", "be_table")
    with refused("Too many people are waiting"):
        room.do("one more", "be_table")


def test_a_player_changes_their_own_name_and_nobody_elses():
    room = Room(3)
    assert room.do("Ben", "rename", " Benji ") == "Ben is now Benji."
    assert (names(room), room.view("Ben").seat) == (["Ada", "Benji", "Cleo"], BEN)
    assert "rename" not in room.offered(TV) | room.offered("stranger")
    with not_now():
        room.send(Action("Ada", room.offer("Ben", "rename").id, "Bozo"))


def test_the_table_renames_only_people_with_no_phone():
    room = Room(1, 2)
    room.do(TV, "add_bot")
    assert [offer.current for offer in room.view().offers if offer.kind == "rename"] == ["Ben", "Cleo"]
    room.do(TV, "rename", "Clio", about=str(CLEO))
    assert names(room)[:3] == ["Ada", "Ben", "Clio"]


def test_a_name_changed_mid_game_is_used_at_once_and_the_hand_is_kept():
    room = in_flibble()
    hand = room.view("Ben").board.hand
    room.do("Ben", "rename", "Benji")
    assert [row.name for row in room.view().board.standings] == ["Ada", "Benji", "Cleo"]
    assert room.view("Ben").board.hand == hand


def test_a_player_whom_a_bot_stands_in_for_is_renamed_in_the_game_too():
    room = in_flibble()
    room.do(TV, "replace", BEN)
    room.do("Ben", "rename", "Benji")
    assert [row.name for row in room.view().board.standings] == ["Ada", "Benji", "Cleo"]


def test_a_new_name_must_be_free_but_may_respell_ones_own():
    room = Room(2)
    with refused("is already called"):
        room.do("Ben", "rename", "ADA")
    room.do("Ben", "rename", "BEN")
    room.do("Ada", "rename", "Addie")
    room.do("new", "join", "Ada")
    assert names(room) == ["Addie", "BEN", "Ada"]


def test_the_family_filter_covers_a_new_name():
    with pytest.raises(Refusal, match=r"party\.rude"):
        Room(1, family="on").do("Ada", "rename", "Shit")
    assert Room(1, family="off").do("Ada", "rename", "Shit") == "Ada is now Shit."


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u2800", "\uffa0\u200d", "\ufe0f", "\u034f", "\u0301"])
def test_a_name_that_cannot_be_seen_is_refused(name):
    with refused("empty"):
        Room().do("new", "join", name)


@pytest.mark.parametrize(
    "twin", ["Ada\ufe0f ❤", "Ada ❤\ufe0f", "Ada\u3164❤", "Ada ❤\u2800", "A\U000e0100da ❤"]
)
def test_a_name_that_only_differs_invisibly_is_taken(twin):
    room = Room()
    room.do("first", "join", "Ada ❤")
    with refused("is already called"):
        room.do("second", "join", twin)


@pytest.mark.parametrize("device", ["new phone", TV])
def test_a_player_who_left_and_gives_the_same_name_a_round_later_gets_their_cubes_back(device):
    room = in_flibble(4)
    with_cubes(room, BEN, 2)
    room.do("Ben", "leave")
    room.finish_the_round()
    cubes = room.match.set_aside.count(BEN)

    room.do(device, "join", "ben")
    if device != TV:
        room.do(TV, "admit", "yes")
    room.finish_the_round()

    assert room.match.hand(BEN).cubes == cubes >= 2


def test_a_seat_that_was_given_up_is_not_lost_to_a_renaming_or_to_its_phone_taking_another():
    room = in_flibble(4)
    room.do("Ben", "leave")
    room.finish_the_round()
    with refused("is already called"):
        room.do("Ada", "rename", "Ben")
    room.do("Ben", "join", "Zoe")
    assert room.let_in("new phone", "claim", BEN) == "Welcome back, Ben."


def test_a_name_with_nothing_left_in_its_seat_is_free_again():
    room = Room(2)
    room.do("Ben", "leave")
    assert room.do("new phone", "join", "Ben") == "Ben is in."


@pytest.mark.parametrize(
    "mark", ["\u2019", "\u2018", "\u02bc", "`", "\u00b4", "\u2032", "\uff07", "", " ", "\u2011"]
)
def test_a_name_that_only_differs_in_its_punctuation_is_taken(mark):
    room = Room(1)
    room.do("first", "join", "O'Neil")
    for device, kind in (("second", "join"), ("Ada", "rename")):
        with refused("is already called"):
            room.do(device, kind, f"O{mark}Neil")


def test_look_alike_letters_make_a_twin_but_other_names_stay_apart():
    room = Room(1)
    with refused("is already called"):
        room.do("second", "join", "\u0410d\u0430")
    for name in ("?", "!", "Ada 2", "Ada \u2764", "\u0410\u043d\u044f"):
        room.do(name, "join", name)
    assert len(room.party.seats) == 6


@pytest.mark.parametrize("game", ["flibble", "gibberers"])
def test_a_phone_with_no_seat_is_told_that_it_is_watching_and_not_what_to_do(game):
    room = Room(8)
    room.do(TV, "start", game)
    assert room.prompt("ninth") == "Every seat is taken, so you are watching."
    room.do("Hugo", "leave")
    assert room.prompt("ninth").startswith("You are watching. Join")
