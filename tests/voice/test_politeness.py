"""What the listener mishears as rude, talked through on text."""

from dataclasses import replace

import pytest

from gibble.games.family import is_unmentionable
from gibble_speech.listening import Heard, Hearing, Listener
from tests.voice.talking import GIBBERERS, OPEN_GIBBERERS, at  # noqa: F401

# ruff: noqa: F811

FILTERED = replace(OPEN_GIBBERERS, settings=OPEN_GIBBERERS.settings | {"family": "on"})


def answering(table):
    table.say(table.i_know)
    return table


@pytest.mark.parametrize("plan", [FILTERED, OPEN_GIBBERERS], ids=["filter on", "filter off"])
def test_an_answer_that_may_be_harmless_is_read_back_as_harmless(at, plan):
    said = answering(at(plan, "enlighten")).say("a rape|rope")
    assert "rope" in said and "rape" not in said


@pytest.mark.parametrize("heard", ["rape", "a rape ladder", "R A P E", "raping|rape"])
def test_with_the_filter_on_no_rude_answer_is_ever_read_back(at, heard):
    table = answering(at(FILTERED, "enlighten"))
    said = table.say(heard)
    assert said and not is_unmentionable(said)
    assert not (table.match.now.answer and is_unmentionable(table.match.now.answer.text))


def test_a_new_word_is_the_first_polite_guess(at):
    table = at(FILTERED, "ask_coin")
    assert "fuk" not in table.say("*fuk|foko")
    assert table.match.coining.draft.spelling == "foko"


def test_a_stretch_that_fits_no_word_is_captioned_as_a_gap_and_a_mend_closes_it(at, monkeypatch):
    table = at(GIBBERERS, "enlighten")
    yes, no = (table.word(meaning)[1:] for meaning in ("yes", "no"))
    heard = (Heard(yes, "word", 0, 0.25), Heard("", "unknown", 0.25, 0.5), Heard(no, "word", 0.5, 0.75))
    call = table.listener.call
    monkeypatch.setattr(
        table.listener,
        "call",
        lambda method, *rest: (
            Hearing("unsure", heard, heard[::2]) if method is Listener.hear else call(method, *rest)
        ),
    )
    table.say(f"*{yes} mumble *{no}", "phone 1")
    assert table.match.now.talk[-1].words == (yes, "…", no)
    table.tap("mend", f"{yes} … {yes} {no}", device="phone 1")
    assert table.match.now.talk[-1].words == (yes, yes, no)
