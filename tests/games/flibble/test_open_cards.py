from dataclasses import replace

from gibble.games.moves import REFEREE, TABLE
from gibble.games.open_flibble import rules as open_cards
from tests.games.builders import (
    ADA,
    BEN,
    CLEO,
    not_now,
    offered,
    play,
    players,
    refused,
    reseated,
    seen,
    step,
    text,
)
from tests.games.flibble.positions import DECK


def begun(deck=DECK):
    return open_cards.start(players(3), deck, seed=1).state


def called(state, *numbers):
    state = play(state, state.coiner.seat, "spell", state.rack[:3])
    for seat, number in zip(state.yet_to_call, numbers, strict=True):
        state = play(state, seat, "call", number)
    return state


def turn(state, *numbers):
    """The coiner meant the first definition."""
    return play(play(called(state, *numbers), state.coiner.seat, "tell", 1), REFEREE, "next")


def standings(state, field):
    return [getattr(standing, field) for standing in seen(state).board.standings]


def test_a_turn_begins_with_four_definitions_and_a_rack():
    board = seen(begun()).board
    assert (board.definitions, len(board.rack)) == (DECK[:4], 7)


def test_only_the_coiner_spells_and_a_missing_letter_is_no_secret():
    state = replace(begun(), rack="abdilmo")
    with not_now():
        play(state, BEN, "spell", "bo")
    with refused("no Z") as refusal:
        play(state, ADA, "spell", "boz")
    assert refusal.value.public == refusal.value.reason


def test_a_poor_rack_may_be_swapped_and_the_new_one_is_read_out():
    assert "swap" not in offered(replace(begun(), rack="abdilmo"), ADA)
    swapped = step(replace(begun(), rack="bdfgklm"), ADA, "swap")
    assert swapped.state.rack != "bdfgklm"
    assert seen(swapped.state).prompt.arguments["letters"] == tuple(swapped.state.rack.upper())


def test_everyone_else_calls_once_before_the_coiner_tells():
    state = begun()
    spelt = step(state, ADA, "spell", state.rack[:3])
    assert "One, two, three!" in text(*spelt.news)
    state = play(spelt.state, BEN, "call", 2)
    assert [offered(state, seat) for seat in (ADA, BEN, CLEO)] == [set(), set(), {"call"}]
    assert offered(play(state, CLEO, "call", 2), ADA) == {"tell"}


def test_each_right_guess_scores_one_for_the_guesser_and_one_for_the_coiner():
    assert standings(turn(begun(), 1, 1), "score") == [2, 1, 1]
    assert standings(turn(begun(), 3, 1), "score") == [1, 0, 1]
    assert standings(turn(begun(), 3, 4), "score") == [0, 0, 0]


def test_when_all_have_coined_the_top_scorers_take_a_cube_and_two_cubes_win():
    state = turn(turn(begun(), 1, 2), 2, 2)
    assert standings(state, "cubes") == [0, 0, 0]
    state = turn(state, 2, 2)
    assert (standings(state, "cubes"), standings(state, "score"), state.round) == ([1, 1, 0], [0, 0, 0], 2)
    state = turn(turn(turn(state, 2, 1), 2, 2), 2, 2)
    assert (state.phase, seen(state).board.winners) == ("over", (ADA,))
    assert len(seen(state).board.coinages) == 6


def test_the_last_reveal_of_a_round_shows_its_result_with_the_reasons():
    state = called(turn(turn(begun(), 1, 1), 1, 2), 2, 2)
    assert standings(state, "top") == [False] * 3
    state = play(state, CLEO, "tell", 1)
    assert [standings(state, field) for field in ("matched", "understood")] == [[1, 1, 1], [2, 1, 0]]
    assert (standings(state, "top"), text(seen(state).offers[0].label)) == (
        [True, False, False],
        "Next round",
    )
    after = step(state, REFEREE, "next")
    assert text(after.news[0]) == "Ada tops the round with 3 points, and takes a cube."
    assert seen(after.state).board.cubed == (ADA,)


def test_four_definitions_are_enough_for_a_deck_and_three_are_not():
    assert sorted(turn(begun(DECK[:4]), 1, 1).definitions) == list(DECK[:4])
    with refused("has 3 definitions, and this table needs 4"):
        begun(DECK[:3])


def test_a_second_press_does_not_skip_a_reveal():
    state = play(play(called(begun(), 1, 1), ADA, "tell", 1), TABLE, "next")
    assert (state.phase, "next" in offered(state)) == ("reveal", False)


def test_no_screen_asks_what_was_called_before_the_count():
    state = begun()
    state = play(state, ADA, "spell", state.rack[:3])
    assert text(seen(state, BEN).prompt).startswith("On three")


def test_every_round_names_each_definition_as_it_is_read():
    last = play(
        called(turn(turn(begun(("A smug pigeon", "A cow", "A giant", "A tired goose")), 1, 1), 1, 2), 2, 2),
        CLEO,
        "tell",
        1,
    )
    second = step(last, REFEREE, "next")
    assert second.state.round == 2
    assert "1, cow: A cow 2, giant: A giant 3, " in text(*second.news)


def test_the_table_is_asked_for_stars_as_a_round_ends_and_each_gives_it_more_time():
    state = play(called(turn(turn(begun(), 1, 1), 1, 2), 2, 2), CLEO, "tell", 1)
    starred = play(state, TABLE, "star", BEN)
    assert text(seen(state).prompt) == "Star your favourite word."
    assert [made.stars for made in seen(starred).board.recent] == [0, 1, 0]
    assert seen(starred, REFEREE).timers[0].name != seen(state, REFEREE).timers[0].name


def test_a_coiner_who_runs_out_of_time_is_given_a_word_and_still_says_what_it_means():
    state = play(replace(begun(), clock=45), REFEREE, "time_up")
    state = play(play(play(state, BEN, "call", 1), CLEO, "call", 2), ADA, "tell", 1)
    assert [(made.author, made.stand_in, made.readers) for made in state.coinages] == [
        ("Ada", True, ("Ben",))
    ]


def test_a_latecomer_joins_once_all_have_coined():
    state = turn(turn(reseated(begun(), players(4)), 1, 1), 1, 1)
    assert len(state.players) == 3
    assert len(turn(state, 1, 1).players) == 4


def test_a_bots_call_leaves_the_question_that_a_person_was_asked():
    ada, ben, cleo = players(3)
    state = open_cards.start((ada, ben, replace(cleo, bot=True)), DECK, seed=1).state
    state = play(state, ADA, "spell", state.rack[:3])
    assert seen(play(state, CLEO, "call", 1), BEN).prompt == seen(state, BEN).prompt
