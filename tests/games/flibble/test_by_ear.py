import random
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gibble.decks.starters import starter_decks
from gibble.games.flibble import by_ear, dealing
from gibble.games.flibble.key_words import key_words
from gibble.games.game import Setup
from gibble.games.moves import REFEREE, TABLE, line
from gibble.games.open_flibble import rules as open_cards
from gibble.lines.catalogue import plain
from gibble.voice.announcer import Announcer
from tests.games.builders import ADA, BEN, CLEO, offered, play, players, seen, step, text, with_bots

CARDS = (
    "To smuggle a sandwich",
    "A smug pigeon",
    "A giant who sits down a little too suddenly",
    "A cow's nap",
)
STARTERS = [card for deck in starter_decks() for card in deck.definitions]


def begun():
    return replace(open_cards.start(players(3), CARDS, seed=1).state, rack="abdilmo")


@pytest.mark.parametrize(
    ("definition", "key"),
    [
        ("A very tired goose", "goose"),
        ("To whisper to a cactus", "cactus"),
        ("A pirate's spare leg", "pirate"),
        ("The wobble of a custard", "custard"),
        ("The person who hums in the library", "library"),
        ("Żurek, on a cold morning", "żurek"),
        ("To be or not to be", ""),
    ],
)
def test_a_key_word_is_the_thing_that_a_definition_calls_to_mind(definition, key):
    assert key_words((definition,)) == (key,)


def test_a_word_that_two_definitions_share_is_the_key_to_neither():
    assert key_words(("A dog in a canoe", "Two dogs on a ladder")) == ("canoe", "ladder")


@given(st.lists(st.sampled_from(STARTERS) | st.text(max_size=30), min_size=1, max_size=8))
def test_key_words_come_from_their_own_definitions_and_never_repeat(definitions):
    keys = key_words(tuple(definitions))
    assert all(key in definition.lower() for key, definition in zip(keys, definitions, strict=True))
    assert len({*keys} - {""}) == len(keys) - keys.count("")


def test_every_starter_definition_has_a_key_word():
    assert [card for card in STARTERS if not key_words((card,))[0]] == []


def test_a_definition_with_no_key_word_is_recalled_whole():
    assert text(by_ear.reminder(("So so", "A smug pigeon"))) == "So so or pigeon"


def test_open_cards_deal_the_short_definitions_first_but_not_those_already_seen():
    short, seen_before, long = "A smug pigeon", "A cow's nap", CARDS[2]
    materials = SimpleNamespace(
        definitions=lambda _: (long, seen_before, short), last_seen=lambda: {seen_before: 1}
    )
    for seed in range(5):
        setup = Setup(players(3), {}, True, materials, random.Random(seed))
        assert dealing.deck_for(setup, short_first=True) == [short, long, seen_before]


def test_a_turn_reads_the_shortest_first_and_each_with_its_key_word():
    assert text(*open_cards.start(players(3), CARDS, seed=1).news).strip() == (
        "Ada's turn. 1, cow: A cow's nap 2, pigeon: A smug pigeon 3, sandwich: To smuggle a sandwich "
        "4, giant: A giant who sits down a little too suddenly"
    )


def test_the_question_always_ends_the_reading_with_the_letters():
    asked = line("party.addressed", name="Ada", prompt=seen(begun(), ADA).prompt)
    first, later = (plain(spoken.text) for spoken in Announcer().say([asked, asked], "normal"))
    assert first.startswith("Ada, your letters are: A, B, D, I, L, M, O.")
    assert later == "Ada, use A, B, D, I, L, M, O."


def test_a_coiner_who_takes_a_while_hears_the_letters_once_more():
    (timer,) = seen(begun(), REFEREE).timers
    reminded = step(begun(), REFEREE, timer.kind)
    assert text(*reminded.news) == "Those letters again: A, B, D, I, L, M, O."
    assert seen(reminded.state, REFEREE).timers == ()
    assert seen(with_bots(begun(), ADA), REFEREE).timers == ()
    assert timer.kind not in offered(begun(), TABLE) | offered(begun(), ADA)


def test_the_four_are_recalled_just_before_the_calls():
    assert text(*step(begun(), ADA, "spell", "bamo").news[1:]) == (
        "bamo: cow, pigeon, sandwich or giant? One, two, three!"
    )


def test_after_round_one_they_are_recalled_only_if_the_word_was_long_in_coming():
    later = replace(begun(), round=2)
    told = [
        text(*step(state, ADA, "spell", "bamo").news) for state in (later, play(later, REFEREE, "remind"))
    ]
    assert ["cow, pigeon" in said for said in told] == [False, True]


def test_the_points_are_explained_once_when_the_first_is_scored():
    called = play(play(play(begun(), ADA, "spell", "bamo"), BEN, "call", 1), CLEO, "call", 2)
    announcer = Announcer()

    def said(number):
        return " ".join(
            plain(one.text) for one in announcer.say(step(called, ADA, "tell", number).news, "normal")
        )

    assert ["scores a point" in said(number) for number in (3, 1, 1)] == [False, True, False]


def test_a_rack_that_may_be_swapped_is_read_with_the_offer_to_swap_it():
    def asked(rack):
        announcer, prompt = Announcer(), seen(replace(begun(), rack=rack), ADA).prompt
        return [plain(said.text) for said in announcer.say([prompt, prompt], "normal")]

    assert all("swap" in question for question in asked("qtclknn"))
    assert not any("swap" in question for question in asked("abdilmo"))
