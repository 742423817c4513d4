"""Flibble's stars, forecasts and clock, by voice."""

from tests.voice.talking import FLIBBLE, OPEN_FLIBBLE, at  # noqa: F401

# ruff: noqa: F811


def test_the_table_stars_a_word_with_no_wake_word_even_in_the_last_call(at):
    table = at(OPEN_FLIBBLE, "ask_star")
    first, second, _ = (made.word.spelling for made in table.match.coinages)
    assert f"A star for {second}." in table.say(f"star *{second}")
    table.tap("next")
    assert f"A star for {first}." in table.say(f"my favourite is *{first}")
    assert [made.stars for made in table.match.coinages] == [1, 1, 0]


def test_a_word_can_be_challenged_with_no_wake_word_in_the_last_call(at):
    table = at(FLIBBLE, "scores")
    table.tap("next")
    table.say(f"I challenge *{table.match.word(1).spelling}")
    table.say("yes")
    assert table.match.phase == "vote"


def test_a_forecast_is_made_at_ones_own_phone(at):
    table = at(FLIBBLE, "coin")
    table.tap("pick", "1", "phone 0")
    table.tap("spell", table.match.hand(1).rack[:2], "phone 0")
    if table.say("Gibble nobody will get my word", "phone 0").endswith("?"):
        table.say("yes", "phone 0")
    assert table.match.hand(1).forecast == "none"


def test_the_clock_is_set_in_mid_game(at):
    table = at(FLIBBLE, "coin")
    table.say("Gibble set the flibble clock to sixty seconds")
    assert table.match.clock == 60
