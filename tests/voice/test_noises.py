"""A kitchen and a band make sounds that pass for speech. They are no part of what a player says."""

import pytest

from gibble.voice.intents import Readings
from gibble_speech.listening import Candidate, Heard
from tests.voice.talking import OPEN_FLIBBLE, OPEN_GIBBERERS, at  # noqa: F401

# ruff: noqa: F811

CLATTER, CHATTER = "", "pass the crisps"


@pytest.mark.parametrize(
    ("before", "over"), [(CLATTER, "removed"), (CLATTER, "unknown"), (CHATTER, "unknown")]
)
def test_a_yes_counts_though_there_was_a_sound_during_the_question(at, before, over):
    table = at(OPEN_GIBBERERS, "founding")
    table.say("Gibble, quick start")
    table.say(before, after=0.2, over=over, goes_on=True)
    table.say("yes", after=1.1)
    assert len(table.match.dictionary) >= 18


def test_a_call_after_a_clatter_is_not_taken_for_the_hosts_own_voice(at):
    table = at(OPEN_FLIBBLE, "call")
    table.say("Gibble, what are the definitions")
    table.say(CLATTER, over="unknown", during="2", goes_on=True)
    table.say("two", after=1)
    assert table.calls == [2]


def test_a_clatter_in_a_pause_for_breath_does_not_part_a_sentence(at):
    table = at(OPEN_FLIBBLE, "call")
    table.say("four, no wait", goes_on=True)
    table.say(CLATTER, after=0.3, goes_on=True)
    table.say("three", after=0.4)
    assert table.calls == [3]


def readings(behind, written, sureness):
    two = Candidate((Heard("two", "english", 0, 0.3),), 0)
    return Readings((two, Candidate((), behind)), written=written, sureness=sureness)


def test_a_faint_word_is_a_noise_only_if_the_second_ear_listened_and_wrote_none():
    assert readings(1, ".", 0.4).wordless
    assert not readings(1, "Two.", 0.4).wordless
    assert not readings(6, "", 0.4).wordless
    assert not readings(1, "", 0).wordless
