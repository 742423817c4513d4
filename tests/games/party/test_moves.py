"""Taps, undo, pause, settings and starting."""

from dataclasses import replace

import pytest

from gibble.games.family import is_rude
from gibble.games.party.rules import Action
from gibble.games.party.state import REFEREE_DEVICE
from tests.games.builders import ADA, choices, not_a_choice, not_now, refused
from tests.games.flibble.positions import DECK, holding
from tests.games.party.rooms import TV, Room, in_flibble, in_gibberers, teach


def settings_on_offer(room):
    return {offer.about for offer in room.view().offers if offer.kind == "set"}


def nobody_can_undo(room):
    return not any("undo" in room.offered(device) for device in (TV, *room.devices()))


def test_two_taps_on_start_start_one_game():
    room = Room(3)
    first, second = room.tap("Ada", "start", "flibble"), room.tap(TV, "start", "gibberers")
    room.send(first)
    with not_now():
        room.send(second)
    assert (room.view().game, room.party.games) == ("flibble", 1)


def test_a_double_tap_counts_once_even_where_the_move_could_be_made_again():
    room = teach(in_gibberers())
    for tap in (room.tap("Ada", "say", "zaki"), room.tap(TV, "add_bot")):
        room.send(tap)
        with not_now():
            room.send(tap)
    room.do("Ada", "say", "zaki")
    assert (len(room.view().board.talk), len(room.view().seats)) == (2, 4)


def test_a_reveal_moves_on_by_one_word_when_every_phone_is_ready_and_for_no_double_press():
    room = in_flibble()
    room.coin(*room.devices())
    room.lock(*room.devices())
    for tap in [room.tap(device, "next") for device in (TV, *room.devices())]:
        assert room.match.revealed == 1
        room.send(tap)
        assert room.match.revealed == 2 or "next" not in room.offered(tap.device)
        with not_now():
            room.send(tap)
    assert room.match.revealed == 2


def test_simultaneous_secret_choices_all_count():
    room = in_flibble(8)
    for tap in [room.tap(device, "pick", 2) for device in room.devices()]:
        room.send(tap)
    for tap in [room.tap(one, "spell", room.offer(one, "spell").letters[:2]) for one in room.devices()]:
        room.send(tap)
    assert room.match.definitions and {hand.picked == hand.cards[1] for hand in room.match.hands} == {True}


def test_a_seat_cannot_take_anothers_offer():
    room = in_flibble()
    with not_now():
        room.send(Action("Ben", room.offer("Ada", "pick").id, "1"))


def test_a_tap_from_the_last_round_does_not_count_in_this_one():
    room = in_flibble()
    stale = room.tap("Ada", "pick", 1)
    room.finish_the_round()
    with not_now():
        room.send(stale)


def test_undo_takes_back_your_own_last_moves():
    room = in_flibble()
    dealt = room.match
    room.coin("Ada")
    assert "undo" not in room.offered("Ben") | room.offered(TV)
    assert room.do("Ada", "undo") == "Undone."
    room.do("Ada", "undo")
    assert room.match == dealt
    assert nobody_can_undo(room)


def test_undo_never_takes_back_a_move_that_someone_else_has_made_since():
    room = in_flibble()
    room.coin("Ada", "Ben")
    assert "undo" in room.offered("Ben") and "undo" not in room.offered("Ada")


def test_undo_never_crosses_a_swap():
    room = in_flibble()
    room.party = replace(room.party, match=holding(room.match, ADA, "bdfgklm"))
    room.do("Ada", "pick", 1)
    room.do("Ada", "swap")
    assert nobody_can_undo(room)


def test_undo_never_crosses_a_reveal_or_a_deal():
    room = in_flibble()
    room.coin(*room.devices())
    assert nobody_can_undo(room)
    room.lock(*room.devices())
    while room.match.phase != "coin":
        assert nobody_can_undo(room)
        room.do(REFEREE_DEVICE, "next")
    assert nobody_can_undo(room)


def test_undo_never_crosses_a_draw_a_hint_or_a_judgement():
    room = in_gibberers()
    room.do("Ada", "entry", 1)
    assert not nobody_can_undo(room)
    room.do("Ada", "redraw")
    assert nobody_can_undo(room)

    teach(room).do("Ada", "support")
    room.do("Ada", "meaning", "river")
    assert not nobody_can_undo(room)
    room.do(TV, "hint", "ancestor")
    assert nobody_can_undo(room)

    room.do("Ada", "point", "bird")
    for device, kind, value in (("Ben", "know", ""), ("Ben", "answer", "milk"), ("Ben", "confirm", "")):
        room.do(device, kind, value)
    room.do("Ada", "judge", "wrong")
    assert nobody_can_undo(room)


def test_undo_does_not_bring_back_someone_who_has_left():
    room = in_flibble()
    room.do("Ada", "pick", 1)
    room.do("Ben", "leave")
    assert nobody_can_undo(room)


def test_a_pause_stops_every_move_and_the_clock_and_keeps_half_made_choices():
    room = teach(in_gibberers(timer="2"))
    tap = room.tap("Ben", "know")
    room.do("Ada", "pause")
    with refused("The game is paused"):
        room.send(tap)
    assert (room.prompt("Ben"), room.offered(REFEREE_DEVICE)) == ("Paused.", {"make_owner"})
    room.do(TV, "resume")
    assert room.send(tap) == "fenu dorasi!"


def test_ending_a_game_is_confirmed_and_keeps_the_seats():
    room = in_flibble()
    room.do(TV, "pause")
    assert room.offer(TV, "abandon").confirm
    room.do(TV, "abandon")
    view = room.view()
    assert (view.phase, view.paused, len(view.seats)) == ("lobby", False, 3)


def test_settings_shape_the_next_game():
    room = Room(3)
    assert room.do("Ada", "set", "short", about="length") == "Gibberers length: short game."
    with not_a_choice():
        room.do("Ada", "set", "endless", about="length")
    room.do(TV, "start", "gibberers")
    assert room.view().board.schedule == (2, 2, 1, 1, 1)


def test_during_a_game_only_the_settings_that_can_change_are_offered_and_they_act_at_once():
    assert settings_on_offer(in_flibble()) == {"family", "pace", "volume", "flibble_clock"}
    room = teach(in_gibberers())
    assert settings_on_offer(room) == {"family", "pace", "volume", "referee", "timer", "gestures"}
    for name, value in (("referee", "off"), ("timer", "3"), ("gestures", "off")):
        room.do(TV, "set", value, about=name)
    referee = room.view(REFEREE_DEVICE)
    assert "slip" not in room.offered(REFEREE_DEVICE)
    assert (referee.timers[0].seconds, referee.board.gestures) == (180, False)


@pytest.mark.parametrize(
    "text",
    [
        "Shit",
        "sh1t",
        "F u c k",
        "phuck",
        "Big Dick",
        "a$$hole",
        "Oh shit!",
        "sh\u200dit",
        "Penistone penis",
        "a b i t c h",
    ],
)
def test_the_family_filter_knows_the_obvious(text):
    assert is_rude(text)


@pytest.mark.parametrize(
    "text",
    [
        "Cassie",
        "Dickens",
        "Scunthorpe",
        "Josh Itkin",
        "Titus",
        "Matsushita",
        "Penistone",
        "Lightwater",
        "Shakuntala",
        "Yoshitsugu",
        "A swanky wristwatch",
        "A niggle about room 455",
        "Moby Dick",
    ],
)
def test_the_family_filter_lets_names_be(text):
    assert not is_rude(text)


def test_the_family_filter_is_optional_and_covers_names_and_words_however_they_are_spaced():
    assert Room().do("new", "join", "Shit") == "Shit is in."
    with refused("family filter"):
        Room(family="on").do("new", "join", "Shit")
    room = in_gibberers(family="on")
    room.do("Ada", "entry", 1)
    with refused("family filter"):
        room.do("Ada", "coin", "sh-it")
    room = in_flibble(family="on")
    room.party = replace(room.party, match=holding(room.match, ADA, "shitabo"))
    room.do("Ada", "pick", 1)
    with refused("family filter"):
        room.do("Ada", "spell", "sh it")


def test_the_family_filter_covers_answers_and_hunches():
    room = teach(in_gibberers(family="on"))
    room.do("Ben", "know")
    for device, kind in (("Ben", "answer"), ("Cleo", "hunch")):
        with refused("family filter"):
            room.do(device, kind, "a pile of shit")
        room.do(device, kind, "a pile of sand")


def test_a_game_needs_a_person():
    room = Room()
    for _ in range(3):
        room.do(TV, "add_bot")
    with refused("Nobody has joined"):
        room.do(TV, "start", "flibble")


def test_a_small_table_is_offered_bots():
    room = Room(2)
    with refused("add a bot"):
        room.do(TV, "start", "flibble")
    assert not room.offer(TV, "add_bot").aside
    room.do(TV, "add_bot")
    room.do(TV, "start", "flibble")
    assert [seat.bot for seat in room.view().seats] == [False, False, True]


def test_a_deck_too_small_for_the_game_says_so_before_it_starts():
    with refused("has 7 definitions, and this table needs 8"):
        in_flibble(4, flibble_deck="small")
    with refused("has 0 cards for Generation 3"):
        in_gibberers(gibberers_deck="small")


def test_the_app_takes_a_seat_to_be_mentor_and_says_so_if_there_is_none():
    for room in (in_gibberers(1, mentor="app"), in_gibberers(0, 1)):
        assert (room.view().board.mentor, room.view().board.bots) == (2, (2,))
    with refused("I need a seat to be the Mentor"):
        in_gibberers(8, mentor="app")
    assert in_gibberers(0, 8).view().board.open_card


def test_an_old_language_can_be_chosen():
    assert "old" in choices(Room(2).view(), "set")
    assert len(in_gibberers().view().board.dictionary) == 18


def test_a_room_whose_old_language_was_deleted_is_shown_a_new_one_and_starts_it():
    room = Room(2, language="old")
    room.resources.materials.titles.clear()
    assert room.view().settings["language"] == "new" and "language" not in settings_on_offer(room)
    room.do(TV, "start", "gibberers")
    assert room.match.phase == "naming"


def test_cards_that_the_table_has_not_seen_come_first():
    room = Room(3)
    room.resources.materials.seen.update(dict.fromkeys(DECK[6:], 1))
    room.do(TV, "start", "flibble")
    assert {card for hand in room.match.hands for card in hand.cards} == set(DECK[:6])


def test_a_game_says_how_many_players_it_needs():
    with refused("at least 3 players"):
        Room(2).do(TV, "start", "flibble")


def test_someone_alone_is_offered_the_app_as_mentor_first():
    room = Room(1)
    assert "I can be your Mentor" in room.prompt("Ada")
    assert room.offer("Ada", "start").choices[0].value == "gibberers"
    room.do("Ada", "start", "gibberers")
    assert room.match.options.app_mentor and [player.bot for player in room.match.players] == [False, True]
