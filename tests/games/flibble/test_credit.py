"""Awards and records say what happened."""

from dataclasses import replace

from gibble.games.flibble.record import summary
from gibble.games.moves import REFEREE
from tests.games.builders import ADA, BEN, DIEGO, play, players, reseated, seen, text
from tests.games.flibble.positions import coin, coined, dealt, ended, matched, scored


def test_a_bots_word_and_guesses_are_not_credited_to_the_player_who_left():
    state = play(scored(state=reseated(dealt(), players(3))), ADA, "star", DIEGO)
    board = seen(ended(state)).board
    assert [made.stand_in for made in board.coinages] == [False, False, False, True]
    assert (board.coinages[0].readers, board.coinages[0].matched) == (("Ben", "Cleo"), 3)
    assert (board.awards[0].kind, board.awards[0].stand_in) == ("starred", True)
    assert summary(board).rows[-1][3] == "Diego's bot"
    assert text(seen(state, ADA).offers[-1].choices[-1].label).endswith("by Diego's bot")


def test_a_word_made_before_leaving_stays_its_authors():
    state = matched(reseated(coined(), players(3)))
    assert not state.entries[-1].stand_in


def test_a_word_that_a_bot_made_is_not_the_players_when_they_come_back():
    state = reseated(coin(reseated(dealt(), players(3)), DIEGO), players(4))
    assert state.author(state.hand(DIEGO)).stand_in


def test_a_renamed_player_is_one_author_reader_and_card_writer():
    state = replace(play(scored(), REFEREE, "next"), writers={"Definition 40": "Ben"})
    state = reseated(state, [replace(one, name="Zed") if one.seat == BEN else one for one in state.players])
    board = seen(ended(scored(state=state))).board
    assert {name for made in board.coinages for name in (made.author, *made.readers)} == {
        "Ada",
        "Zed",
        "Cleo",
        "Diego",
    }
    assert state.writers == {"Definition 40": "Zed"}
