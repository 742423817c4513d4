"""Talk that is not meant for the host, and the host's own voice, move nothing."""

from dataclasses import replace

import pytest

from gibble.lines.catalogue import plain
from gibble.simulation.evening import TABLE_DEVICE
from gibble.voice.phonics import for_speech
from gibble_speech.audio import decode_audio
from tests.voice.living_room import FLIBBLE, GIBBERERS, OPEN_FLIBBLE, OPEN_GIBBERERS, parts_of

STEP_OUT = replace(FLIBBLE, phones=False, settings={"cards": "secret"})


def phase(name):
    return lambda it: it.view.phase == name


def offered(kind):
    return lambda it: kind in it.offers() and not it.offers()[kind].aside


MOMENTS = {
    "lobby": (OPEN_FLIBBLE, None),
    **{
        f"open flibble {name}": (OPEN_FLIBBLE, phase(name))
        for name in ("coin", "call", "tell", "reveal", "over")
    },
    **{f"flibble {name}": (FLIBBLE, phase(name)) for name in ("coin", "match", "reveal", "scores", "vote")},
    "flibble step out": (STEP_OUT, offered("step_out")),
    **{
        f"gibberers {name}": (OPEN_GIBBERERS, phase(name))
        for name in ("naming", "founding", "ritual", "enlighten", "apply", "tally")
    },
    # Only a round that a person teaches, and that is lost, has this phase.
    "gibberers disclose": (replace(OPEN_GIBBERERS, seed=2), phase("disclose")),
    "gibberers prepare": (GIBBERERS, phase("prepare")),
    **{
        f"gibberers {kind}": (OPEN_GIBBERERS, offered(kind))
        for kind in ("keep", "answer", "confirm", "judge")
    },
}


def what_stands(party):
    """All but what still needs a yes (a draft, an unconfirmed answer) and the referee's note of a slip."""
    match = party.match
    if match and match.game == "gibberers":
        match = replace(match, seed=0, has_slipped=False, familiar={})
        if match.coining:
            match = match.with_now(coining=replace(match.coining, draft=None, confused_with="", safer=None))
        if match.phase == "enlighten":
            answer = match.now.answer if match.now.answer and match.now.answer.confirmed else None
            # A caption is a record of what was heard, and no move in the game.
            talk = tuple(one for one in match.now.talk if one.answer)
            match = match.with_now(answer=answer, slips=0, appealable=None, doubts=0, talk=talk)
    return replace(party, match=match, taken={}, kept=())


def arrive(gather, moment):
    plan, reached = MOMENTS[moment]
    table = gather(plan)
    if reached:
        return table.play_until(reached)
    table.room.connect(table.table)
    return table


def check_chatter(table, recordings):
    before = what_stands(table.room.party)
    for recording in recordings:
        table.plays(recording)
        assert what_stands(table.room.party) == before, recording.stem


@pytest.mark.slow
@pytest.mark.parametrize("moment", MOMENTS)
def test_no_recorded_sentence_makes_a_move(gather, clips, moment):
    sentences = sorted(clips.glob("english-sentences/*/*.flac"))
    assert len(sentences) == 83
    check_chatter(arrive(gather, moment), sentences)


@pytest.mark.parametrize("moment", ["lobby", "open flibble call", "gibberers keep"])
def test_a_sample_of_recorded_sentences_makes_no_move(gather, clips, moment):
    check_chatter(arrive(gather, moment), sorted(clips.glob("english-sentences/*/*.flac"))[::8])


@pytest.mark.parametrize("subtracted", [True, False], ids=["its sound is known", "only its words are"])
def test_the_hosts_own_voice_makes_no_move_and_no_slip(gather, speaker, subtracted):
    table = gather(OPEN_GIBBERERS).enlighten()
    microphones = table.opened.microphones
    microphones.switch(table.table, on=True)
    lines = [parts_of(line) for line in table.lines if line["text"]][-6:]
    lines += [["Gibble, pause"], [table.word("I"), " ", table.word("know")]]
    before = table.room.party

    def sound_of(parts):
        return speaker.say([part if isinstance(part, str) else for_speech(part) for part in parts])

    for parts in lines:
        if subtracted:
            microphones.expect(sound_of(parts), table.table.device)
        table.room.set_playing(table.table, True, plain(parts))
        microphones.tick()
        table.plays(decode_audio(sound_of(parts)))
        table.room.set_playing(table.table, False)
        microphones.tick()
    assert table.room.party is before

    table.clock.now += 3
    table.plays(decode_audio(sound_of(["Gibble, pause"])))
    assert table.view.paused, "the same sound does make a move once playback has ended"


@pytest.mark.slow
def test_no_recorded_sentence_confirms_stepping_out(gather, clips):
    table = arrive(gather, "flibble step out")
    for sentence in sorted(clips.glob("english-sentences/*/*.flac")):
        if not table.opened.microphones.conversation.scene(TABLE_DEVICE).question:
            assert "covered their ears?" in table.hears("Gibble, step out")
        check_chatter(table, [sentence])
