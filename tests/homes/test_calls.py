"""A video call between the homes, made of a real codec and simulated rooms, through the real listener."""

import io
import math

import numpy as np
import pytest
import soundfile

from gibble.games.moves import Step
from gibble.host.listening.likeness import is_made_of, pattern
from gibble.host.rooms.connection import Connection
from gibble.simulation.acoustics import picked_up
from gibble.simulation.by_voice import CHUNK_BYTES, CHUNK_SECONDS
from gibble.simulation.evening import TABLE_DEVICE
from gibble.voice.phonics import for_speech
from gibble_speech.audio import RATE, decode_audio, read_audio, to_pcm, to_samples
from tests.homes.test_voices import FAR_TABLE, spread_out
from tests.voice.conftest import gather, remembering  # noqa: F401
from tests.voice.living_room import GIBBERERS

# ruff: noqa: F811


def through_a_call(pcm, delay=0.0, *, room=True):
    """Opus at a low rate, out of a loudspeaker, and into the other home's microphone."""
    coded = io.BytesIO()
    soundfile.write(coded, to_samples(pcm), RATE, format="OGG", subtype="OPUS", compression_level=0.95)
    decoded = to_pcm(soundfile.read(io.BytesIO(coded.getvalue()), dtype="float32")[0])
    heard = picked_up(decoded, np.random.default_rng(1), room=room)
    quiet = heard[: RATE // 2 * 2] * 4
    return quiet[: 2 * int(delay * RATE)] + heard


def near(pcm):
    return picked_up(pcm, np.random.default_rng(0), room=False)


@pytest.fixture
def table(gather):
    table = gather(GIBBERERS).enlighten()
    table.room._commit(Step(spread_out(table.room.party)), quietly=True)
    table.room.connect(Connection(FAR_TABLE, lambda *_: None))
    return table


def at_once(table, tracks):
    microphones = table.opened.microphones
    for device in tracks:
        microphones.switch(table.page(device), on=True)
    for start in range(0, max(map(len, tracks.values())), CHUNK_BYTES):
        table.clock.now += CHUNK_SECONDS
        for device, track in tracks.items():
            microphones.feed(table.page(device), track[start : start + CHUNK_BYTES].ljust(CHUNK_BYTES, b"\0"))
        microphones.tick()
        microphones.wait()
    table.clock.now += 3
    microphones.tick()
    microphones.wait()


def sentence(table, speaker, voice, *meanings):
    parts = [part for meaning in meanings for part in (for_speech(table.word(meaning)), " ")]
    return speaker.say(parts, voice, 1.0)


@pytest.mark.parametrize("delay", [0.15, 1.2])
def test_a_sentence_that_also_comes_through_the_call_counts_once(table, speaker, delay):
    said = decode_audio(sentence(table, speaker, "guest1", "know", "yes", "no"))
    at_once(table, {TABLE_DEVICE: near(said), FAR_TABLE: through_a_call(said, delay)})
    assert (len(table.match.now.talk), table.match.now.slips) == (1, 0)


@pytest.mark.parametrize("other", [("no", "know", "yes"), ("know", "yes", "no")], ids=["others", "the same"])
def test_two_homes_that_speak_at_once_both_count_whatever_their_words(table, speaker, other):
    first = decode_audio(sentence(table, speaker, "guest1", "know", "yes", "no"))
    second = decode_audio(sentence(table, speaker, "guest2", *other))
    at_once(table, {TABLE_DEVICE: near(first), FAR_TABLE: near(second)})
    assert len(table.match.now.talk) == 2


@pytest.mark.parametrize("line", ["Gibble, pause the game.", "It lives in the water.", None])
def test_a_homes_voice_that_is_heard_through_the_call_makes_no_move(table, speaker, line):
    """Nor does the page name its line, so only the sound can tell."""
    wav = (
        speaker.say([line], "host", 1.0) if line else sentence(table, speaker, "mentor", "know", "yes", "no")
    )
    heard, before = {FAR_TABLE: through_a_call(decode_audio(wav), 0.4, room=False)}, table.room.party

    table.opened.microphones.expect(wav, TABLE_DEVICE)
    table.room.set_playing(table.table, True, "")
    at_once(table, heard)
    assert table.room.party is before

    table.room.set_playing(table.table, False)
    table.clock.now += 5
    at_once(table, heard)
    assert table.room.party is not before


def test_peoples_speech_is_recognised_through_a_call_and_is_not_taken_for_their_other_speech(clips):
    paths = (
        sorted(clips.glob("english-sentences/*/*.flac"))[:8]
        + sorted(clips.glob("languages/toki-pona/*.flac"))[:8]
    )
    said = [read_audio(path) for path in paths]
    originals = [(pattern(near(pcm)), -math.inf, math.inf) for pcm in said]
    copies = [pattern(through_a_call(pcm)) for pcm in said]

    same = np.array([[is_made_of(copy, [original]) for original in originals] for copy in copies])

    assert same.diagonal().all()
    assert same.sum() - len(said) <= 0.02 * same.size
