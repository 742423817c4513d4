"""What there is to do for whoever has finished: stars and forecasts."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from gibble.games.moves import REFEREE, TABLE
from tests.games.builders import ADA, BEN, CLEO, DIEGO, choices, not_a_choice, offered, play, seen, step, text
from tests.games.flibble.positions import coin, coined, cubes, dealt, ended, matched, scored

ROWS = ("1 2 3 4", "1 2 4 3", "1 2 3 4", "1 3 2 4")
SCORED = scored(*ROWS)


def stars(state):
    return [shown.stars for shown in seen(state).board.words]


def test_a_player_has_one_star_which_can_be_moved_but_not_to_their_own_word():
    assert stars(play(play(SCORED, ADA, "star", BEN), ADA, "star", CLEO)) == [0, 0, 1, 0]
    with not_a_choice():
        play(SCORED, ADA, "star", ADA)


def test_stars_give_no_cubes_and_choose_the_word_of_the_night():
    state = play(play(SCORED, ADA, "star", DIEGO), BEN, "star", DIEGO)
    assert cubes(play(state, REFEREE, "next")) == [1, 0, 0, 0]
    night = seen(ended(state)).board.awards[0]
    assert (night.kind, night.names, night.count) == ("starred", ("Diego",), 2)
    assert night.definition == state.hand(DIEGO).picked


def test_the_table_hears_of_a_star_only_when_no_phone_shows_it():
    assert step(SCORED, ADA, "star", BEN).news == ()
    assert text(*step(SCORED, TABLE, "star", BEN).news).startswith("A star for ")


@settings(max_examples=30, derandomize=True)
@given(st.lists(st.tuples(st.integers(TABLE, DIEGO), st.integers(0, 2)), max_size=12))
def test_there_are_never_more_stars_than_people_and_a_players_own_always_counts(moves):
    state, own = SCORED, {}
    for seat, place in moves:
        if authors := choices(seen(state, seat), "star"):
            state, own[seat] = play(state, seat, "star", authors[place]), int(authors[place])
    assert sum(stars(state)) <= 4
    assert all(stars(state)[author - 1] for seat, author in own.items() if seat != TABLE)


def test_players_with_no_phone_star_through_the_table_and_never_in_one_anothers_name():
    state = replace(SCORED, players=tuple(replace(one, phone=False) for one in SCORED.players))
    assert ["star" in offered(state, seat) for seat in (ADA, TABLE)] == [False, True]


def test_whoever_has_a_word_may_say_who_will_get_it_which_stays_secret_until_its_reveal():
    state = coin(dealt(), ADA)
    assert (offered(state, ADA), "forecast" in offered(state, BEN)) == ({"forecast"}, False)
    state = play(state, ADA, "forecast", "all")
    for seat in (BEN, CLEO, DIEGO):
        state = coin(state, seat)
    assert seen(state).board.words[0].forecast == ""
    assert seen(matched(state)).board.words[0].forecast == "all"


def test_whoever_has_matched_may_star_a_word_and_learns_no_meaning_by_it():
    state = play(play(coined(), ADA, "match", 2, about="2"), ADA, "match", 3, about="3")
    state = play(state, ADA, "lock")
    (offer,) = seen(state, ADA).offers
    assert (offer.kind, offer.aside) == ("star", True)
    assert "Definition" not in text(*(choice.label for choice in offer.choices))


def test_a_star_that_was_missed_can_be_given_while_waiting_in_the_next_round():
    state = play(play(SCORED, BEN, "star", ADA), REFEREE, "next")
    state = play(coin(coin(state, ADA), BEN), ADA, "star", CLEO)
    assert [made.stars for made in seen(state).board.recent] == [1, 0, 1, 0]
    assert "star" not in offered(state, ADA) | offered(state, BEN)
