import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest

from gibble_speech.audio import RATE, read_audio, to_pcm, to_samples
from gibble_speech.listening.capturing.microphones import Microphones


@pytest.fixture
def sentence(clips):
    return to_samples(read_audio(clips / "english-sentences/allison/all_circuits_are_busy_now.flac"))


@pytest.fixture
def other_voice(clips):
    names = ["kulupu", "kepeken", "mulapisu"]
    return np.concatenate([to_samples(read_audio(clips / f"languages/toki-pona/{n}.flac")) for n in names])


def track(*sounds_at, seconds=6, hiss=0.001, seed=0):
    samples = np.random.default_rng(seed).standard_normal(seconds * RATE) * hiss
    for sound, start in sounds_at:
        samples[int(start * RATE) :][: len(sound)] += sound
    return to_pcm(samples)


def across_the_room(sound, seed):
    echo = np.random.default_rng(seed).standard_normal(6400) * 10 ** (-3 * np.arange(6400) / 6400)
    echo /= np.linalg.norm(echo)
    echo[0] = 1
    return np.convolve(sound, echo) * 0.15


def play(tracks, chunk=3200, microphones=None, playing=(None, None)):
    """Feeds the tracks side by side. Returns each utterance with the time at which it came out."""
    microphones, out = microphones or Microphones(), []
    for at in range(0, max(map(len, tracks.values())), chunk):
        now = (at + chunk) / 2 / RATE
        for moment, on in zip(playing, (True, False), strict=True):
            if moment == round(now, 2):
                microphones.playing(on, now)
        for source, audio in tracks.items():
            out += [(now, ended) for ended in microphones.feed(source, audio[at : at + chunk], now)]
        out += [(now, ended) for ended in microphones.poll(now)]
    return out


@pytest.mark.parametrize("chunk", [3200, 1111])
@pytest.mark.parametrize("hiss", [0, 0.001, 0.01])
def test_speech_comes_out_whole_soon_after_it_ends(sentence, chunk, hiss):
    audio, ends = track((sentence, 1), hiss=hiss), 1 + len(sentence) / RATE
    [(when, utterance)] = play({"ada": audio}, chunk)
    assert (utterance.started, utterance.ended) == pytest.approx((1, ends), abs=0.2)
    assert when < ends + 0.6
    assert audio.index(utterance.audio) < 2 * RATE
    assert len(utterance.audio) > 2 * len(sentence)


def lulls_and_utterances(tracks):
    microphones, lulls, utterances = Microphones(), [], []
    for at in range(0, max(map(len, tracks.values())), 3200):
        now = (at + 3200) / 2 / RATE
        for source, audio in tracks.items():
            utterances += microphones.feed(source, audio[at : at + 3200], now)
            lulls += [(now, lull) for lull in microphones.lulls()]
    return lulls, utterances


@pytest.mark.parametrize("hiss", [0, 0.001, 0.01, 0.03])
def test_a_lull_gives_the_utterances_audio_early_and_once(sentence, hiss):
    lulls, [utterance] = lulls_and_utterances({"ada": track((sentence, 1), hiss=hiss)})
    [when] = [when for when, lull in lulls if lull.audio == utterance.audio]
    assert when < utterance.ended + 0.3


def test_speech_that_goes_on_after_a_lull_gets_another(sentence):
    again = 1.15 + len(sentence) / RATE
    [(_, first), (_, second)], [utterance] = lulls_and_utterances(
        {"ada": track((sentence, 1), (sentence, again))}
    )
    assert first.ended < again
    assert second.audio == utterance.audio


def test_only_the_nearest_microphone_gives_a_lull(sentence):
    tracks = {name: track((across_the_room(sentence, i), 1), seed=i) for i, name in enumerate("ab", 1)}
    [(_, lull)], [utterance] = lulls_and_utterances(tracks | {"near": track((sentence, 1))})
    assert (lull.source, lull.audio) == ("near", utterance.audio)


@pytest.mark.parametrize("hiss", [0.001, 0.01])
def test_growing_speech_comes_from_the_nearest_microphone_and_only_ever_gets_longer(sentence, hiss):
    twice = np.concatenate([sentence, np.zeros(2400), sentence])
    tracks = {
        "far": track((across_the_room(twice, 1), 2), seconds=7, hiss=hiss, seed=1),
        "near": track((twice, 2), seconds=7, hiss=hiss),
    }
    microphones, given, growths = Microphones(), [], 0
    for at in range(0, 7 * 2 * RATE, 3200):
        for source, audio in tracks.items():
            given += microphones.feed(source, audio[at : at + 3200], at / 2 / RATE)
        lulls, grown = microphones.lulls(), microphones.growing()
        given, growths = given + lulls + grown, growths + len(grown)
    assert 8 <= growths <= 13
    assert {utterance.source for utterance in given} == {"near"}
    assert all(later.audio.startswith(earlier.audio) for earlier, later in pairwise(given))


def test_steady_noise_is_not_speech():
    assert play({"ada": track(hiss=0.05)}) == []


@pytest.mark.parametrize("name", ["kitchen-dishes", "kitchen-scratch-waterrunning"])
def test_a_kitchen_neither_starts_an_utterance_nor_keeps_one_from_ending(sentence, clips, name):
    kitchen = np.resize(to_samples(read_audio(clips.parent / f"fluent/noises/{name}.flac")), 12 * RATE)
    audio = track((kitchen * sentence.std() / kitchen.std() / 10, 0), (sentence, 5), seconds=12, hiss=0)
    [(now, utterance)] = play({"ada": audio})
    assert utterance.started == pytest.approx(5, abs=0.3)
    assert now < 5 + len(sentence) / RATE + 0.8


def test_releasing_hold_to_talk_ends_speech_that_began_at_once(sentence):
    microphones = Microphones()
    assert play({"ada": to_pcm(sentence)}, microphones=microphones) == []
    assert microphones.talking(2)
    [utterance] = microphones.close("ada", 2)
    assert len(utterance.audio) > 2 * len(sentence) * 0.95
    assert not microphones.talking(2)
    assert microphones.close("ada", 2) == []


def test_a_phone_that_stops_sending_still_gives_its_speech(sentence):
    microphones = Microphones()
    play({"ada": to_pcm(sentence)}, microphones=microphones)
    assert not microphones.talking(3.1)
    assert [utterance.source for utterance in microphones.poll(7)] == ["ada"]


def test_a_burst_of_late_chunks_does_not_split_a_sentence(sentence):
    microphones, audio, out = Microphones(), track((sentence, 1)), []
    for i in range(60):
        now = (i // 8 + 1) * 0.8
        out += microphones.poll(now) + microphones.feed("ada", audio[i * 3200 :][:3200], now)
    assert [len(utterance.audio) > 2 * len(sentence) for utterance in out] == [True]


def test_endless_talk_is_cut_into_pieces(sentence):
    out = play({"ada": track((np.tile(sentence, 10), 0.5), seconds=22)})
    assert all(len(utterance.audio) < 7.5 * 2 * RATE for _, utterance in out)
    assert sum(len(utterance.audio) for _, utterance in out) > 2 * 9 * len(sentence)


@pytest.mark.parametrize("lag", [-0.3, 0, 0.3])
def test_one_voice_in_several_microphones_comes_out_once_from_the_nearest(sentence, lag):
    tracks = {name: track((across_the_room(sentence, i), 1 + lag), seed=i) for i, name in enumerate("abc", 1)}
    [(_, utterance)] = play(tracks | {"near": track((sentence, 1))})
    assert utterance.source == "near"
    assert set(utterance.sources) == {"a", "b", "c", "near"}


def test_a_copy_that_is_buried_in_noise_gives_way_to_a_clear_one(sentence):
    far = track((across_the_room(sentence, 1), 2), hiss=0.03, seed=1)
    assert play({"far": far})
    assert [one.source for _, one in play({"far": far, "near": track((sentence, 2))})] == ["near"]


def test_two_people_talking_at_once_into_their_own_phones_both_count(sentence, other_voice):
    ada = track((sentence, 1), (across_the_room(other_voice, 1) / 2, 1))
    ben = track((other_voice, 1), (across_the_room(sentence, 2) / 2, 1), seed=1)
    assert sorted(utterance.source for _, utterance in play({"ada": ada, "ben": ben})) == ["ada", "ben"]


def test_a_quick_reply_is_parted_from_an_apps_voice_that_was_not_expected(sentence, other_voice):
    audio = track((sentence, 1.1), (other_voice, 3.2), seconds=7)
    [(_, own), (_, reply)] = play({"ada": audio}, playing=(1.0, 2.6))
    assert (own.over, reply.over) == ("unknown", "")
    assert reply.started == pytest.approx(3.2, abs=0.15)


def test_speech_is_parted_from_an_unexpected_voice_that_follows_it_closely(sentence):
    [(_, said), (_, own)] = play({"ada": track((sentence, 0.5), (sentence, 2.45))}, playing=(2.4, 4.3))
    assert (said.over, own.over) == ("", "unknown")
    assert said.ended < 2.4


def test_microphones_do_not_load_vosk():
    code = "import sys, gibble_speech.listening.capturing.microphones; sys.exit('vosk' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
