"""Definitions that the players write themselves."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gibble.games.moves import Refusal
from gibble.games.party import views
from gibble.games.party.state import REFEREE_DEVICE
from gibble.games.registry import GAMES
from gibble.host.storage.saves import Save, dump_save, load_save
from tests.games.builders import cards_in_play, text
from tests.games.party.rooms import TV, Room

DRAWER, STAIR = "The drawer where batteries die", "The stair that Gran skips"


def with_cards(*cards, phones=3, **options):
    room = Room(phones, **options)
    for card in cards:
        room.do("Ada", "write_card", card)
    return room


def waiting_cards(room, device):
    return [text(choice.label) for choice in room.offer(device, "drop_card").choices]


def in_the_game(room):
    return [*cards_in_play(room.match), *room.match.deck]


def test_a_card_is_seen_by_its_writer_alone_who_can_tear_it_up():
    room = Room(3)
    assert room.do("Ada", "write_card", DRAWER) == "Ada has written a secret card."
    other = replace(room.party, table_cards=(replace(room.party.table_cards[0], text=STAIR),))
    for device in (TV, "Ben", "a watcher"):
        assert views.view(other, device, room.resources) == room.view(device)
    room.do("Ada", "write_card", STAIR)
    assert waiting_cards(room, "Ada") == [DRAWER, STAIR]
    room.do("Ada", "drop_card", 1)
    assert waiting_cards(room, "Ada") == [STAIR]


def test_two_players_can_send_at_once_and_a_twin_of_anothers_card_is_not_given_away():
    room = Room(3)
    for action in [room.tap(name, "write_card", DRAWER) for name in ("Ada", "Ben")]:
        room.send(action)
    with pytest.raises(Refusal, match="card_repeated"):
        room.do("Ada", "write_card", DRAWER.upper())
    room.do(TV, "start", "flibble")
    assert in_the_game(room).count(DRAWER) == 1


@pytest.mark.parametrize(
    ("card", "cause"), [("x" * 121, "too_long"), ("\u2800\u200d", "empty"), ("Dad's shit parking!", "rude")]
)
def test_a_bad_card_is_refused(card, cause):
    with pytest.raises(Refusal, match=cause):
        with_cards(card, family="on")


def test_a_player_has_at_most_ten_waiting():
    with pytest.raises(Refusal, match="own_cards_full"):
        with_cards(*(f"Card {number}" for number in range(11)))


@pytest.mark.parametrize(("setting", "value"), [("family", "on"), ("table_cards", "off")])
def test_what_the_owner_sets_after_the_writing_keeps_a_card_out_but_loses_nothing(setting, value):
    room = with_cards("Dad's shit parking")
    room.do("Ada", "set", value, about=setting)
    assert ("write_card" in room.offered("Ben")) == (setting == "family")
    room.do(TV, "start", "flibble")
    assert "Dad's shit parking" not in in_the_game(room)
    assert len(room.party.table_cards) == 1


def test_cards_are_written_only_between_games_and_survive_a_save():
    room = with_cards(DRAWER)
    room.do(TV, "start", "flibble")
    assert not {"write_card", "drop_card"} & room.offered("Ada")
    assert load_save(dump_save(Save("uid", room.party)), GAMES).party == room.party


@settings(max_examples=20)
@given(st.integers(0, 1000), st.integers(1, 10))
def test_new_cards_come_up_early_however_large_the_deck(seed, count):
    cards = [f"Our card {number}" for number in range(count)]
    room = with_cards(*cards, seed=seed)
    room.do(TV, "start", "flibble")
    drawn = [*cards_in_play(room.match), *room.match.deck][: max(6, 2 * count)]
    assert set(cards) <= set(drawn)


def test_the_writer_is_credited_at_the_reveal_and_not_before_and_the_card_then_makes_way():
    room = with_cards(DRAWER)
    room.do("Ada", "rename", "Addie")
    room.do(TV, "start", "flibble")
    phones = [seat.device for seat in room.party.seats]
    for phone in phones:
        cards = room.view(phone).board.hand.cards
        room.do(phone, "pick", cards.index(DRAWER) + 1 if DRAWER in cards else 1)
        room.do(phone, "spell", room.offer(phone, "spell").letters[:2])
    room.lock(*phones[1:])
    assert not any(word.written_by for word in room.view().board.words)
    room.lock(phones[0])
    while room.match.phase == "reveal":
        room.do(REFEREE_DEVICE, "next")
    board = room.view().board
    credits = {board.definitions[word.number - 1]: word.written_by for word in board.words if word.written_by}
    assert credits == {DRAWER: "Addie"}
    room.do(REFEREE_DEVICE, "next")
    room.do(TV, "abandon")
    room.do(TV, "start", "flibble")
    assert room.match.deck[-1] == DRAWER


def test_the_credit_is_said_aloud_with_open_cards_too_and_outlives_the_writers_seat():
    room = with_cards(DRAWER, STAIR, "Our third", "Our fourth", "Our fifth", phones=4, cards="open")
    room.do("Ada", "leave")
    room.do(TV, "start", "flibble")
    coiner, *others = room.devices()
    number = next(at for at, card in enumerate(room.match.definitions, 1) if card in room.match.writers)
    room.do(coiner, "spell", room.match.rack[:2])
    for other in others:
        room.do(other, "call", 1)
    assert room.view().board.words[0].written_by == ""
    assert "That card was written by Ada." in room.do(coiner, "tell", number)
    assert room.view().board.words[0].written_by == "Ada"


def test_a_removed_players_cards_go_with_them_unless_someone_else_wrote_the_same():
    room = with_cards(DRAWER, STAIR, phones=4)
    room.do("Ben", "write_card", STAIR)
    room.do(TV, "remove", 1)
    room.do(TV, "start", "flibble")
    assert (DRAWER in in_the_game(room), STAIR in in_the_game(room)) == (False, True)


@pytest.mark.parametrize("deck", ["standard", "small"])
@pytest.mark.parametrize("seed", range(3))
def test_they_leave_the_hands_and_the_deck_of_a_game_under_way_which_plays_on(deck, seed):
    cards = [f"Our card {number}" for number in range(10)]
    room = with_cards(*cards, phones=4, seed=seed, flibble_deck=deck)
    room.do(TV, "start", "flibble")
    room.coin("Ben", "Cleo")

    room.do(TV, "remove", 1)

    assert not set(cards) & {*in_the_game(room), *(hand.picked for hand in room.match.hands)}
    assert [len(hand.cards) for hand in room.match.hands] == [2] * 4
    room.coin(*(one for one, hand in zip(room.devices(), room.match.hands, strict=True) if not hand.coined))
    assert room.match.phase == "match" and not set(cards) & set(room.match.definitions)


def test_with_open_cards_only_those_already_read_out_stay():
    cards = {f"Our card {number}" for number in range(10)}
    room = with_cards(*sorted(cards), phones=4, cards="open")
    room.do(TV, "start", "flibble")
    assert cards & set(room.match.deck)
    room.do(TV, "remove", 1)
    assert not cards & set(room.match.deck)
