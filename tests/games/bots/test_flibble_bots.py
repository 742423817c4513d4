import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gibble.bench.bot_games import flibble_matches
from gibble.decks.world_facts import load_world_facts
from gibble.games.family import is_rude
from gibble.games.flibble import letters, rules
from gibble.games.flibble.bots.spelling import sayable
from gibble.games.flibble.bots.symbolism import suits
from gibble.games.moves import Move, Player
from gibble.games.open_flibble import rules as open_cards
from gibble.games.registry import GAMES
from gibble.voice.phonics import RealPhonics
from tests.games.builders import play, seen
from tests.games.flibble import positions

PHONICS, FACTS = RealPhonics(), load_world_facts()
PLAYERS = [Player(seat, f"Bot{seat}", bot=True) for seat in (1, 2, 3)]
SPIKE, BLOB = "A tiny sharp splinter", "A huge round pudding"


def holding(rack, card):
    state = rules.start(PLAYERS, [f"Card {number}" for number in range(6)], 1).state
    return state.with_hand(replace(state.hand(1), rack=rack, cards=(card, "Card"), picked=card))


def choice(game, state, seed=0):
    return GAMES[state.game].bot(game.view(state, 1, PHONICS), 1, PHONICS, FACTS, random.Random(seed))


@pytest.mark.parametrize(
    ("word", "rather", "than"),
    [
        ("kiki", SPIKE, BLOB),
        ("booba", BLOB, SPIKE),
        ("sloosh", "To splash in a puddle", "A dry cracker"),
        ("grug", "The stink of old garbage", "A lovely smile"),
    ],
)
def test_sounds_suggest_what_they_do_to_people(word, rather, than):
    sounds = PHONICS.word(word).sounds
    assert suits(sounds, rather, FACTS) > max(0, suits(sounds, than, FACTS))


@pytest.mark.parametrize("seed", range(5))
def test_one_rack_gives_a_spiky_word_or_a_round_one(seed):
    spiky, round_ = (choice(rules, holding("ktibmol", card), seed).value for card in (SPIKE, BLOB))
    assert "i" in spiky
    assert "o" in round_
    assert sum(map(spiky.count, "kt")) > sum(map(round_.count, "kt"))


def test_a_bot_forecasts_its_word_and_stars_another_once():
    def pastime(state):
        return GAMES["flibble"].bot(seen(state, 4), 4, PHONICS, FACTS, random.Random(0))

    coined = positions.coin(positions.dealt(bots=[4]), 4)
    for state, kind in ((coined, "forecast"), (positions.scored(state=positions.dealt(bots=[4])), "star")):
        move = pastime(state)
        assert move.kind == kind
        assert pastime(play(state, 4, kind, move.value)) is None


def test_it_swaps_a_poor_rack():
    assert choice(rules, holding("ktbmlra", SPIKE)) == Move(1, "swap")


def test_it_avoids_the_forbidden_word_warning():
    state = holding("blobmou", "A blob or a bloom")
    for seed in range(20):
        assert rules.apply(state, choice(rules, state, seed), PHONICS).state.hand(1).coined


@pytest.mark.parametrize("card", ["", "???", "Ein Wort für nichts", "猫"])
def test_it_coins_for_a_definition_that_it_cannot_read(card):
    state = holding("ktibmoa", card)
    assert rules.apply(state, choice(rules, state), PHONICS).state.hand(1).coined


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(letters.BAG), min_size=7, max_size=7).map("".join))
def test_any_rack_gives_polite_words_of_its_own_letters(rack):
    words = sayable(rack, 1000, random.Random(0))
    assert words
    for word in words:
        assert len(word) >= letters.SHORTEST_WORD
        assert Counter(word) <= Counter(rack)
        assert not is_rude(word)


def test_bots_match_better_than_chance_and_far_from_perfectly():
    right = Counter(hit for seed in range(3) for hit in flibble_matches(4, seed))
    assert 0.45 < right[True] / right.total() < 0.85


def test_an_open_card_pick_does_not_depend_on_chance_or_on_the_calls():
    state = open_cards.start(PLAYERS, [SPIKE, BLOB, "Nothing much", "Something else"], 1).state
    state = open_cards.apply(replace(state, rack="ktibmol"), Move(1, "spell", "tik"), PHONICS).state
    for number in range(1, 5):
        called = state
        for seat in (2, 3):
            called = open_cards.apply(called, Move(seat, "call", str(number)), PHONICS).state
        assert state.definitions[int(choice(open_cards, called, number).value) - 1] == SPIKE
