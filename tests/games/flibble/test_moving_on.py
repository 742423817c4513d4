"""Moving on together, the chance to challenge, and a vote that waits."""

from dataclasses import replace

from gibble.games.flibble.board import Challenge
from gibble.games.moves import REFEREE, TABLE
from tests.games.builders import ADA, BEN, CLEO, DIEGO, not_now, offered, play, seen, step, text, with_bots
from tests.games.flibble.positions import coined, dealt, matched, scored, voted


def label(state, seat):
    return text(next(offer.label for offer in seen(state, seat).offers if offer.kind == "next"))


def test_nobody_skips_a_reveal_for_the_others_even_by_pressing_twice():
    for seat in (ADA, TABLE):
        state = play(matched(coined()), seat, "next")
        assert state.revealed == 1
        with not_now():
            play(state, seat, "next")


def test_a_reveal_moves_on_when_all_are_ready_and_the_next_begins_with_nobody_ready():
    state = matched(coined())
    for seat in (ADA, BEN, CLEO, DIEGO):
        state = play(state, seat, "next")
    assert (state.revealed, [one.ready for one in seen(state).board.standings]) == (2, [False] * 4)


def test_one_phone_only_says_that_it_is_ready_and_most_of_them_start_the_last_call():
    first = step(scored(), ADA, "next")
    assert (first.news, seen(first.state).timers) == ((), ())
    assert ["next" in offered(first.state, seat) for seat in (ADA, BEN)] == [False, True]
    assert "Ben, Cleo and Diego" in text(seen(first.state).prompt)
    assert text(*step(play(first.state, BEN, "next"), CLEO, "next").news) == "Last call for challenges!"


def test_the_round_does_not_wait_for_someone_who_has_gone():
    state = play(play(play(scored(), ADA, "next"), BEN, "next"), CLEO, "next")
    assert with_bots(state, DIEGO).round == 2


def test_the_round_ends_when_all_the_people_are_ready():
    state = play(play(scored(state=dealt(bots=[DIEGO])), ADA, "next"), BEN, "next")
    assert [standing.ready for standing in seen(state).board.standings] == [True, True, False, False]
    assert play(state, CLEO, "next").round == 2


def test_the_table_starts_the_last_call_and_only_its_clock_ends_it():
    called = step(scored(), TABLE, "next")
    assert (text(*called.news), called.state.phase) == ("Last call for challenges!", "scores")
    assert ("next" in offered(called.state), offered(called.state, REFEREE)) == (False, {"next"})
    assert "challenge" in offered(called.state) & offered(called.state, BEN)
    (timer,) = seen(called.state, REFEREE).timers
    assert (timer.shown, play(called.state, REFEREE, timer.kind).round) == (True, 2)


def test_a_challenge_names_its_challenger_and_shows_its_tally_only_when_all_have_voted():
    challenged = step(scored(), CLEO, "challenge", ADA)
    assert text(challenged.news[0]).startswith("Cleo challenges ")
    state = play(play(challenged.state, BEN, "vote", "allow"), CLEO, "vote", "forbid")
    assert seen(state).board.words[0].challenge == Challenge(CLEO)
    closed = step(state, DIEGO, "vote", "forbid")
    assert text(closed.news[0]).endswith("is forbidden, 2 to 1.")
    assert seen(closed.state).board.words[0].challenge == Challenge(CLEO, allow=1, forbid=2)


def test_a_challenge_stops_the_last_call():
    state = voted(play(scored(), TABLE, "next"), BEN, allow=[ADA, CLEO, DIEGO])
    assert (seen(state, REFEREE).timers, "next" in offered(state, ADA)) == ((), True)
    assert [shown.judged for shown in seen(state).board.words] == [False, True, False, False]


def test_the_button_says_so_when_the_game_is_about_to_end():
    state = scored()
    nearly = state.with_hand(replace(state.hand(ADA), cubes=3))
    assert [label(state, TABLE), label(nearly, TABLE)] == ["Next round", "Crown the winner"]
    assert [label(state, BEN), label(nearly, BEN)] == ["Ready for the next round", "Ready for the winner"]
    assert label(voted(nearly, ADA, forbid=[BEN, CLEO, DIEGO]), TABLE) == "Next round"


def test_a_vote_that_drags_says_whom_it_waits_for_and_how_to_skip_them():
    state = voted(scored(), ADA, allow=[BEN, CLEO])
    (timer,) = seen(state, REFEREE).timers
    reminded = step(state, REFEREE, timer.kind)
    assert "waiting for Diego" in text(*reminded.news)
    assert "Gibble, skip Diego" in text(*reminded.news)
    assert seen(reminded.state, REFEREE).timers == ()


def test_a_crowd_is_counted_and_stragglers_are_named():
    assert text(seen(dealt()).prompt).endswith("Waiting for 4 players.")
    assert text(seen(voted(scored(), ADA)).prompt).endswith("Waiting for Ben, Cleo and Diego.")
