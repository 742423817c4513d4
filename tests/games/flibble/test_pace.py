"""How much the host says, and the optional clock."""

import random
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from gibble.decks.starters import starter_decks
from gibble.games.flibble import letters, rules
from gibble.games.flibble.game import FLIBBLE
from gibble.games.flibble.suggestions import suggestions
from gibble.games.moves import REFEREE, TABLE
from gibble.lines.catalogue import plain
from gibble.voice.announcer import Announcer
from gibble.voice.phonics import RealPhonics
from tests.games.builders import ADA, BEN, PHONICS, offered, play, players, seen, step, text
from tests.games.flibble.positions import coin, coined, dealt, matched

CARDS = ("A goose", "A cactus", "A pirate", "A custard", "A giant", "A pigeon", "A canoe", "A ladder")
# Seven tenths of the 210 that a round used to take.
MOST_WORDS = 147


def first_reveal(*rows, deck=CARDS):
    state = matched(coined(dealt(deck=deck)), *rows)
    told = step(replace(state, revealed=0), REFEREE, "next")
    return text(*told.news).removeprefix(state.word(ADA).spelling), seen(told.state).timers[0].seconds


def test_a_reveal_is_quick_where_everyone_agreed_and_slow_where_the_table_split():
    assert first_reveal() == ("? Everyone got it: goose.", 1)
    split, guesses = (
        ("1 2 3 4", "3 2 1 4", "2 1 3 4", "1 2 3 4"),
        "? Diego says goose. Cleo says pirate. Ben says giant.",
    )
    assert first_reveal(*split) == (f"{guesses} A goose!", 1)
    too_long = ("A goose, and all that it has been through", *CARDS[1:])
    assert first_reveal(*split, deck=too_long) == (f"{guesses} It's goose!", 2)


def test_a_room_that_has_played_before_hears_a_short_round_even_when_nobody_agrees():
    deck = next(deck.definitions for deck in starter_decks() if deck.definitions)
    state = rules.start(players(4), random.Random(0).sample(deck, 16), seed=1, brief=True).state
    state, lines = replace(state, clock=45), [seen(state).prompt]
    while state.round == 1:
        moved = step(
            state, REFEREE, seen(state, REFEREE).timers[0].kind if state.phase != "scores" else "next"
        )
        state = moved.state
        lines += [*moved.news, *([] if state.phase in ("reveal", "coin") else [seen(state).prompt])]
    announcer = Announcer()
    announcer.say(lines, "normal")
    said = announcer.say([line for line in lines if line.key != "flibble.out_of_time"], "normal")
    assert 70 < sum(len(plain(one.text).split()) for one in said) <= MOST_WORDS


def test_the_clock_is_off_unless_it_is_chosen_and_only_the_referee_calls_time():
    assert seen(dealt(), REFEREE).timers == ()
    state = FLIBBLE.with_settings(dealt(), {"flibble_clock": "60"})
    for timed in (state, coined(state)):
        assert [(timer.seconds, timer.shown) for timer in seen(timed, REFEREE).timers] == [(60, True)]
        assert "time_up" not in offered(timed, ADA) | offered(timed, TABLE)


def test_when_time_is_up_the_app_makes_the_missing_words_for_the_cards_that_were_picked():
    before = play(coin(replace(dealt(), clock=45), ADA), BEN, "pick", 2)
    late = step(before, REFEREE, "time_up")
    assert text(late.news[0]) == "Time's up! I've finished for Ben, Cleo and Diego."
    assert (late.state.word(ADA), late.state.hand(BEN).picked) == (before.word(ADA), before.hand(BEN).picked)
    assert [shown.stand_in for shown in seen(late.state).board.words] == [False, True, True, True]


def test_when_time_is_up_the_matches_that_were_made_stand():
    state = play(play(replace(coined(), clock=45), ADA, "match", 4, about="2"), REFEREE, "time_up")
    assert (state.phase, state.hand(ADA).numbers[BEN]) == ("reveal", 4)
    assert all(sorted(hand.numbers.values()) == [1, 2, 3, 4] for hand in state.hands)


def test_the_room_may_nudge_the_last_to_invent_or_match():
    assert [seen(state).together for state in (dealt(), coined())] == [True, True]


def test_no_real_word_is_suggested():
    assert "water" in letters.sayable("waterxq", random.Random(0), 100)
    phonics = RealPhonics()
    assert all(map(phonics.is_english, ["was", "bed", "water"]))
    for rack in ("waterxq", "wasbedo"):
        assert suggestions(rack, phonics) and not any(map(phonics.is_english, suggestions(rack, phonics)))


@settings(max_examples=40, derandomize=True)
@given(st.randoms(use_true_random=True))
def test_a_suggestion_can_be_spelt_from_its_rack(chance):
    rack, _ = letters.refill("", letters.BAG, chance)
    assert all(letters.spell(word, rack, secret=False) == word for word in suggestions(rack, PHONICS))
