"""Recorded voices over recorded music, crowds and endless talk."""

import numpy as np
import pytest

from gibble_speech.audio import RATE, read_audio, to_samples
from gibble_speech.listening.capturing.microphones import Microphones
from tests.speech.listening.test_microphones import play, track

LEVEL = 0.05
TUNES = ["music-scratch-techno", "music-scratch-hiphop", "music-scratch-guitarchords1"]


def levelled(path, decibels=0, seconds=None):
    sound = to_samples(read_audio(path))
    sound = sound * LEVEL / sound.std() * 10 ** (decibels / 20)
    return np.resize(sound, seconds * RATE) if seconds else sound


@pytest.fixture(scope="module")
def sentence(clips):
    return levelled(clips / "english-sentences/allison/all_circuits_are_busy_now.flac")


@pytest.fixture(scope="module")
def noise(clips):
    return lambda name, *level: levelled(clips.parent / f"fluent/noises/{name}.flac", *level)


@pytest.fixture(scope="module")
def television(clips):
    recordings = sorted((clips.parent / "fluent/english/speechocean").glob("*.flac"))
    return np.concatenate([levelled(path)[RATE // 5 : -RATE // 5] for path in recordings[:30]])[: 32 * RATE]


@pytest.mark.parametrize("name", TUNES)
def test_speech_over_music_ends_with_the_speech_and_is_not_too_loud(sentence, noise, name):
    starts, microphones = (4, 9, 14), Microphones()
    audio = track((noise(name, -12, 20), 0), *((sentence, start) for start in starts), seconds=20)
    out = [(when, one) for when, one in play({"ada": audio}, microphones=microphones) if one.ended > 2]
    assert [one.started for _, one in out] == pytest.approx(starts, abs=0.35)
    assert all(
        when < start + len(sentence) / RATE + 0.9 for (when, _), start in zip(out, starts, strict=True)
    )
    assert not any(one.noisy for _, one in out) and not microphones.too_loud


def test_speech_no_louder_than_the_music_is_still_heard_but_is_too_loud(sentence, noise):
    microphones = Microphones()
    said = [(sentence, start) for start in range(4, 22, 3)]
    out = play({"ada": track((noise(TUNES[2], 0, 23), 0), *said, seconds=23)}, microphones=microphones)
    assert sum(one.noisy for _, one in out) >= len(said) - 1
    assert microphones.too_loud


@pytest.mark.parametrize("name", TUNES)
@pytest.mark.parametrize("spoke_first", [True, False])
def test_music_that_buries_every_word_is_too_loud(sentence, noise, name, spoke_first):
    microphones, said = Microphones(), [(sentence, start) for start in (1, 9, 15)[not spoke_first :]]
    play({"ada": track((noise(name, 10, 20), 4), *said, seconds=24)}, microphones=microphones)
    assert microphones.too_loud


def test_a_player_is_picked_out_of_a_television_that_is_too_loud_to_referee(sentence, television):
    microphones = Microphones()
    out = play({"ada": track((television / 6, 0), (sentence, 21), seconds=32)}, microphones=microphones)
    [(when, player)] = [(when, one) for when, one in out if one.started > 16 and not one.noisy]
    assert player.started == pytest.approx(21, abs=0.6)
    assert when < 21 + len(sentence) / RATE + 1.3


def test_a_crowd_gives_nothing_long_but_a_voice_above_it_is_heard(sentence, noise):
    audio = track((noise("babble-mixed-8-voices", -12, 22), 2), (sentence, 12), seconds=24)
    out = [one for _, one in play({"ada": audio})]
    assert max(one.ended - one.started for one in out) < 2.6
    assert any(not one.noisy and one.started == pytest.approx(12, abs=0.4) for one in out)


def test_endless_talk_is_too_loud_unless_it_is_the_apps_own(television):
    for playing, too_loud in (((None, None), True), ((0.1, 99), False)):
        microphones = Microphones()
        tracks = {"ada": track((television, 0), seconds=32)}
        assert play(tracks, microphones=microphones, playing=playing)
        assert microphones.too_loud == too_loud
