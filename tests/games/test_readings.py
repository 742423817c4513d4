"""A typed word's two readings, and how a new word is first heard."""

import pytest

from gibble.games.moves import Word, line
from gibble.lines.catalogue import section, spec_of
from gibble.voice.announcer import Announcer
from tests.games.builders import ADA, PHONICS, offered, play
from tests.games.flibble.positions import dealt, holding
from tests.games.gibberers.positions import named

ENGLISH, FOREIGN = "K UW1 N", "K UW1 N EY0"


def test_a_typed_word_is_read_the_english_way_and_a_tap_changes_that_and_back():
    state = play(named(), ADA, "coin", "kune")
    assert state.coining.draft == Word("kune", ENGLISH)
    state = play(state, ADA, "reread")
    assert state.coining.draft == Word("kune", FOREIGN)
    assert play(state, ADA, "reread").coining.draft.sounds == ENGLISH
    assert play(state, ADA, "keep").dictionary[-1].word.sounds == FOREIGN


def test_no_other_reading_is_offered_for_a_word_that_has_none_or_was_said_aloud():
    assert "reread" not in offered(play(named(), ADA, "coin", "floob"), ADA)
    assert "reread" not in offered(play(named(), ADA, "coin", "kune", sounds="K Y UW1 N"), ADA)


@pytest.mark.parametrize(("asked", "given"), [("", ENGLISH), (FOREIGN, FOREIGN), ("W AO1 T ER0", ENGLISH)])
def test_a_flibble_word_may_have_its_other_reading_but_no_sounds_that_its_letters_lack(asked, given):
    state = play(holding(dealt(), ADA, "kunebio"), ADA, "pick", 1)
    assert play(state, ADA, "spell", "kune", sounds=asked).hand(ADA).word.sounds == given


def test_every_line_that_brings_a_new_word_then_says_it_slowly_and_alone():
    keys = [f"{game}.{key}" for game in ("flibble", "open_flibble", "gibberers") for key in section(game)]
    bringing = {key for key in keys if spec_of(key).cue == "word" and "{word}" in spec_of(key).text}
    assert len(bringing) > 5
    new = PHONICS.word("mizoku")
    recalling = {"flibble.up_next", "flibble.reel_word", "gibberers.honoured"}
    for key in bringing - recalling:
        told, alone = Announcer().say([line(key, word=new, name="Ada", meaning="water")], "normal")
        assert alone.text == (new,) and alone.rate < 0.8 * told.rate, key
