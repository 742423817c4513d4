from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gibble.games.flibble import letters, scoring
from gibble.games.moves import REFEREE
from gibble.lines.catalogue import spec_of
from tests.games.builders import (
    ADA,
    BEN,
    CLEO,
    DIEGO,
    choices,
    not_a_choice,
    not_now,
    offered,
    play,
    players,
    reseated,
    seen,
    step,
    text,
)
from tests.games.flibble.positions import DECK, coined, cubes, dealt, matched, scored, voted

ADA_ON_TOP = ("1 2 3 4", "1 2 4 3", "1 2 3 4", "1 3 2 4")


def scores(state):
    return [standing.score for standing in seen(state).board.standings]


def guesses(state, seat):
    return {guess.seat: guess.number for guess in seen(state, seat).board.hand.guesses}


def test_your_own_word_keeps_its_true_number():
    state = coined()
    with not_now():
        play(state, ADA, "match", 2, about=str(ADA))
    with not_a_choice():
        play(state, ADA, "match", 1, about=str(BEN))


def test_every_word_gets_a_different_number():
    state = play(coined(), ADA, "match", 3, about=str(BEN))
    assert guesses(play(state, ADA, "match", 3, about=str(CLEO)), ADA) == {CLEO: 3}


def test_the_last_word_takes_the_last_number_and_a_change_of_mind_swaps_two():
    state = play(coined(), ADA, "match", 3, about=str(BEN))
    assert "lock" not in offered(state, ADA)
    state = play(state, ADA, "match", 4, about=str(CLEO))
    assert guesses(state, ADA) == {BEN: 3, CLEO: 4, DIEGO: 2}
    state = play(state, ADA, "match", 2, about=str(BEN))
    assert guesses(state, ADA) == {BEN: 2, CLEO: 4, DIEGO: 3}
    assert offered(play(state, ADA, "lock"), ADA) == {"star"}


def test_word_by_word_the_truth_and_every_guess_are_revealed():
    state = matched(coined(), *ADA_ON_TOP)
    assert [shown.number for shown in seen(state).board.words] == [1, None, None, None]

    second = step(state, REFEREE, "next")
    board = seen(second.state).board
    assert [shown.number for shown in board.words] == [1, 2, None, None]
    assert [(guess.seat, guess.number) for guess in board.words[1].guesses] == [(1, 2), (3, 2), (4, 3)]
    assert board.words[2].guesses == ()
    cues = [spec_of(told.key).cue for told in second.news]
    assert cues == ["word", "guess", "guess", "reveal"]
    assert [text(told).partition(" say")[0] for told in second.news[1:3]] == ["Ada and Cleo", "Diego"]
    assert text(second.news[1]).startswith("Ada and Cleo say ")
    assert scores(second.state) == [None] * 4


@pytest.mark.parametrize(
    ("rows", "points", "taken"),
    [
        (("1 2 3 4",) * 4, [4, 4, 4, 4], [1, 1, 1, 1]),
        (("1 3 4 2", "3 2 1 4", "4 2 3 1", "2 1 3 4"), [-2, 0, 0, 0], [0, 1, 1, 1]),
        (ADA_ON_TOP, [4, 1, 2, 1], [1, 0, 0, 0]),
    ],
)
def test_the_worked_rounds(rows, points, taken):
    state = scored(*rows)
    assert scores(state) == points
    assert [one.matched - one.misread for one in seen(state).board.standings] == points
    assert cubes(play(state, REFEREE, "next")) == taken


def test_the_worked_round_with_a_disqualified_word():
    state = voted(scored(*ADA_ON_TOP), ADA, forbid=[BEN, CLEO], allow=[DIEGO])
    assert scores(state) == [-2, 1, 2, 1]
    assert cubes(play(state, REFEREE, "next")) == [0, 0, 1, 0]


@given(st.integers(3, 8), st.randoms(use_true_random=True))
def test_scores_run_from_two_minus_n_to_n(count, chance):
    truth = {seat: seat for seat in range(count)}
    numbers = {}
    for seat in truth:
        others = [other for other in truth if other != seat]
        numbers[seat] = {seat: seat} | dict(zip(others, chance.sample(others, count - 1), strict=True))
    assert all(2 - count <= score <= count for score in scoring.scores(truth, numbers).values())


def test_a_disqualified_player_takes_no_cube_even_on_a_tie_for_the_top():
    assert scoring.top_scorers({ADA: -1, BEN: -1, CLEO: -1}, disqualified=[ADA]) == (BEN, CLEO)


def test_a_word_is_challenged_only_after_the_reveal_and_only_once():
    assert "challenge" not in offered(matched(coined()), BEN)
    state = voted(scored(), ADA, allow=[BEN, CLEO, DIEGO])
    assert choices(seen(state, BEN), "challenge") == ["2", "3", "4"]


@pytest.mark.parametrize(("author", "told"), [(ADA, "Nobody misread it."), (CLEO, "2 players misread it.")])
def test_voters_are_told_whether_the_word_fooled_anyone(author, told):
    assert told in text(*step(scored(*ADA_ON_TOP), BEN, "challenge", author).news)


def test_the_other_humans_vote_and_a_tie_lets_the_word_stand():
    state = voted(scored(state=dealt(bots=[DIEGO])), ADA)
    assert [seat for seat in (ADA, BEN, CLEO, DIEGO) if "vote" in offered(state, seat)] == [BEN, CLEO]
    state = play(play(state, BEN, "vote", "forbid"), CLEO, "vote", "allow")
    assert (state.phase, scores(state)) == ("scores", [4, 4, 4, 4])


def test_a_word_that_nobody_could_vote_on_cannot_be_challenged():
    assert choices(seen(scored(state=dealt(3, bots=[BEN, CLEO]))), "challenge") == ["2", "3"]


def test_a_vote_does_not_wait_for_someone_who_has_left():
    state = reseated(voted(scored(), ADA, forbid=[BEN, CLEO]), players(3))
    assert scores(state)[0] == -2


def test_used_cards_are_discarded_used_letters_go_back_and_all_refill():
    before = scored()
    after = play(before, REFEREE, "next")
    assert sorted(after.discards) == sorted(before.definitions)
    for old, new in zip(before.hands, after.hands, strict=True):
        assert (len(new.cards), new.cards[0]) == (2, old.cards[1])
        assert (len(new.rack), sorted(new.rack[:5])) == (7, sorted(old.rack[2:]))
    assert sorted(after.bag + "".join(hand.rack for hand in after.hands)) == sorted(letters.BAG)


def test_an_empty_deck_is_refilled_from_the_discards():
    state = play(scored(state=dealt(4, DECK[:9])), REFEREE, "next")
    held = [card for hand in state.hands for card in hand.cards]
    assert (len(held), state.discards) == (8, ())
    assert sorted([*held, *state.deck]) == sorted(DECK[:9])


def test_four_cubes_win_and_several_can_win_together():
    state = dealt()
    hands = (replace(hand, cubes=held) for hand, held in zip(state.hands, (3, 2, 3, 0), strict=True))
    last = step(scored(state=replace(state, hands=tuple(hands))), REFEREE, "next")
    board = seen(last.state).board
    assert (last.state.phase, board.winners, len(board.coinages)) == ("over", (ADA, CLEO), 4)
    assert "Ada and Cleo win the game!" in text(*last.news)
    assert offered(last.state, ADA) == set()


def test_a_latecomer_keeps_watching_if_the_deck_cannot_fill_another_hand():
    state = reseated(scored(state=dealt(3, DECK[:7])), players(4))
    assert play(state, REFEREE, "next").players == players(3)
