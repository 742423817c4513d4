import random
from dataclasses import replace

import pytest

from gibble.decks.starters import starter_decks
from gibble.games.flibble import letters
from gibble.games.flibble.forbidden import giveaway
from gibble.games.resemblance import telling_words
from tests.games.builders import (
    ADA,
    BEN,
    CLEO,
    PHONICS,
    choices,
    not_a_choice,
    not_now,
    offered,
    play,
    refused,
    seen,
    step,
    text,
)
from tests.games.flibble.positions import DECK, coin, dealt, holding

DEFINITIONS = [card for deck in starter_decks() for card in deck.definitions]


def test_the_bag_has_100_letters_and_two_fifths_are_vowels():
    assert len(letters.BAG) == 100
    assert sum(letter in "aeiou" for letter in letters.BAG) == 40


@pytest.mark.parametrize("count", [3, 8])
def test_everyone_holds_two_cards_and_seven_letters(count):
    assert [(len(hand.cards), len(hand.rack)) for hand in dealt(count).hands] == [(2, 7)] * count


def test_a_deck_must_fill_every_hand():
    with refused("has 7 definitions, and this table needs 8"):
        dealt(4, DECK[:7])


@pytest.mark.parametrize(
    ("rack", "may"),
    [
        ("bdfgklm", True),
        ("adfgklm", True),
        ("aefgklm", False),
        ("aeioukl", False),
        ("aeiouak", True),
        ("aeiouae", True),
        ("ayybdfg", True),
    ],
)
def test_a_rack_with_at_most_one_vowel_or_consonant_may_be_swapped_and_y_is_a_consonant(rack, may):
    assert ("swap" in offered(holding(dealt(), ADA, rack), ADA)) == may


def test_a_swap_draws_seven_new_letters_before_the_old_go_back():
    state = replace(holding(dealt(), ADA, "bdfgklm"), bag="aeinrst")
    swapped = play(state, ADA, "swap")
    assert sorted(swapped.hand(ADA).rack) == sorted("aeinrst")
    assert sorted(swapped.bag) == sorted("bdfgklm")
    with not_now():
        play(swapped, ADA, "swap")


def test_a_swap_may_repeat_while_the_rack_qualifies():
    state = replace(holding(dealt(), ADA, "bdfgklm"), bag="npqrstv")
    assert "swap" in offered(play(state, ADA, "swap"), ADA)


def test_a_card_is_picked_before_the_word_and_may_change_until_then():
    state = dealt()
    with not_now():
        play(state, ADA, "spell", state.hand(ADA).rack[:2])
    with not_a_choice():
        play(state, ADA, "pick", 3)
    state = play(play(state, ADA, "pick", 1), ADA, "pick", 2)
    assert state.hand(ADA).picked == state.hand(ADA).cards[1]
    assert offered(coin(state, ADA), ADA) == {"forecast"}


@pytest.mark.parametrize(("typed", "spelling"), [("bo", "bo"), ("balomid", "balomid"), (" B Á l ", "bal")])
def test_a_word_has_two_to_seven_letters_of_the_rack(typed, spelling):
    assert coin(holding(dealt(), ADA, "abdilmo"), ADA, typed).word(ADA).spelling == spelling


@pytest.mark.parametrize("typed", ["b", "balomida"])
def test_a_shorter_or_longer_word_is_refused(typed):
    with refused("2 to 7 letters"):
        coin(holding(dealt(), ADA, "abdilmo"), ADA, typed)


@pytest.mark.parametrize(("typed", "reason"), [("baz", "no Z"), ("bab", "uses B more often")])
def test_only_its_holder_is_told_which_letter_a_rack_lacks(typed, reason):
    with refused(reason) as refusal:
        coin(holding(dealt(), ADA, "abdilmo"), ADA, typed)
    assert text(refusal.value.public) == "That word can't be spelt from your letters."


def test_suggested_words_come_from_the_rack():
    state = play(holding(dealt(), ADA, "abdilmo"), ADA, "pick", 1)
    suggested = choices(seen(state, ADA), "spell")
    assert len(suggested) == 3
    assert [play(state, ADA, "spell", word).word(ADA).spelling for word in suggested] == suggested


def test_two_players_may_spell_the_same_word():
    state = holding(holding(dealt(3), ADA, "abdilmo"), BEN, "abdilmo")
    state = coin(coin(coin(state, ADA, "bo"), BEN, "bo"), CLEO)
    assert [(shown.author, shown.word.spelling) for shown in seen(state).board.words[:2]] == [
        (ADA, "bo"),
        (BEN, "bo"),
    ]


def test_the_last_word_has_the_definitions_numbered_and_read_out_and_then_the_words():
    state = play(coin(coin(dealt(3), ADA), BEN), CLEO, "pick", 1)
    assert seen(state).board.definitions == seen(state).board.words == ()

    last = step(state, CLEO, "spell", state.hand(CLEO).rack[:2])
    definitions = seen(last.state).board.definitions
    assert sorted(definitions) == sorted(hand.picked for hand in last.state.hands)
    assert [text(line) for line in last.news[1:4]] == [f"{n}: {one}" for n, one in enumerate(definitions, 1)]
    assert [text(line) for line in last.news[5:8]] == [
        f"{player.name}: {last.state.word(player.seat).spelling}." for player in state.players
    ]


def test_the_definitions_are_shuffled():
    state = coin(coin(dealt(3), ADA), BEN)
    assert len({coin(replace(state, seed=seed), CLEO).definitions for seed in range(40)}) == 6


def warned():
    return coin(holding(dealt(deck=("A cat asleep on your work", *DECK)), ADA, "katolmi"), ADA, "kato")


def test_the_author_alone_is_warned_before_the_word_is_committed():
    state = warned()
    assert 'kato looks or sounds like "cat"' in text(*seen(state, ADA).secrets)
    assert ADA in seen(state).waiting
    assert "kato" not in repr([seen(state), seen(state, BEN)])


def test_a_warned_author_may_insist_or_think_again():
    assert seen(play(warned(), ADA, "insist"), ADA).board.hand.word.spelling == "kato"
    assert seen(play(warned(), ADA, "spell", "milo"), ADA).board.hand.word.spelling == "milo"
    assert "insist" not in offered(play(warned(), ADA, "pick", 2), ADA)


@pytest.mark.parametrize(
    ("spelling", "definition", "spotted"),
    [
        ("dorjog", "The little jog you do for a stranger", "jog"),
        ("waiv", "To wave at the wrong person", "wave"),
        ("fonu", "To check your phone for no reason", "phone"),
        ("neez", "To slap both knees", "knees"),
        ("shayk", "A hug that meets a handshake", "handshake"),
        ("hopa", "Hopping on hot sand", "hopping"),
        ("laf", "To laugh too late", "laugh"),
        ("zibber", "The person who asks one more question", "er"),
        ("zibur", "The tall neighbor who mows at dawn", "er"),
        ("unzib", "To undo a knot with your teeth", "un"),
        ("uhnzib", "To undo a knot with your teeth", "un"),
        ("rezib", "To tell the same joke again", "re"),
        ("zibber", "The smell of rain", ""),
        ("unzib", "Dust under the bed", ""),
        ("thezo", "The smell of rain", ""),
    ],
)
def test_the_warning_goes_by_spelling_by_sound_and_by_affix(spelling, definition, spotted):
    assert giveaway(PHONICS.word(spelling), definition, PHONICS) == spotted


def test_on_the_real_decks_every_word_of_a_card_is_spotted_even_with_a_vowel_added():
    missed = [
        (english + "o", card)
        for card in DEFINITIONS
        for english in telling_words(card)[:3]
        if not giveaway(PHONICS.word(english + "o"), card, PHONICS)
    ]
    assert missed == []


def test_on_the_real_decks_an_innocent_word_is_rarely_troubled():
    chance = random.Random(0)
    warnings = [
        bool(giveaway(PHONICS.word(spelling), card, PHONICS))
        for card in DEFINITIONS
        for spelling in letters.sayable(letters.refill("", letters.BAG, chance)[0], chance)
    ]
    assert len(warnings) > 1000
    assert sum(warnings) / len(warnings) < 0.02


def test_a_rack_that_cannot_be_swapped_has_a_suggestion():
    chance = random.Random(0)
    for rack in ["xquoioa", "hwyaeio", *(letters.refill("", letters.BAG, chance)[0] for _ in range(2000))]:
        assert letters.may_swap(rack) or letters.sayable(rack, chance), rack


def test_no_suggestion_ends_in_a_letter_that_cannot_be_heard():
    suggested = letters.sayable("ahowyeb", random.Random(0), count=20)
    assert suggested and not [word for word in suggested if word[-1] in "hwy"]


def test_a_player_who_has_finished_is_told_whom_the_table_waits_for():
    assert text(seen(coin(dealt(3), ADA), ADA).prompt) == "Done! Waiting for Ben and Cleo."
