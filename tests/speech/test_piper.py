"""Piper, really speaking. The slow tests give the figures in docs/figures.md."""

import json
import random
import re
import tomllib
from contextlib import closing
from importlib.resources import files

import numpy as np
import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st
from packaging.requirements import Requirement
from rapidfuzz.distance import Levenshtein

from gibble.bench.host_process import HostProcess, serve_command
from gibble.lines.catalogue import section, spec_of
from gibble_speech.audio import RATE, decode_audio, to_pcm, to_samples
from gibble_speech.coining import invent
from gibble_speech.listening.results import Vocabulary
from gibble_speech.sounds import word
from gibble_speech.speaking import Speaker, notations, piper, with_gaps
from gibble_speech.speaking import speaker as speaker_module
from gibble_speech.speaking.pieces import gathered
from gibble_speech.speaking.script import write
from gibble_speech.speaking.stages import Stages
from tests.host.venue import eventually
from tests.speech.test_speaking import WORDS, heard, pitches, seconds, silences

LONG = ["Now that everybody has chosen a word, we shall hear each one in turn, and then try to match them."]
HEADER = 44


@pytest.fixture(scope="module")
def natural(piper_cache):
    with closing(Speaker("piper", piper_cache)) as speaker:
        speaker.start()
        assert speaker.notice == ""
        yield speaker


def own_sentences():
    texts = (
        spec_of(f"{name}.{key}").text for name in ("party", "flibble", "gibberers") for key in section(name)
    )
    sentences = {one for text in texts for one in re.split(r"(?<=[.?!]) ", text)}
    return sorted(one for one in sentences if re.fullmatch(r"[A-Z]([a-z,']* ){4,}[a-z']+[.?!]", one))


def cards():
    rows = (files("gibble_seeds") / "flibble-standard.txt").read_text(encoding="utf-8").splitlines()
    return [card for card in rows if re.fullmatch(r"[A-Za-z ,']+\.?", card)]


def misheard(speaker, model_folder, texts):
    """The share of words that stock Vosk gets wrong."""
    import vosk

    model = vosk.Model(str(model_folder))
    wrong = total = 0
    for text in texts:
        recognizer = vosk.KaldiRecognizer(model, RATE)
        recognizer.AcceptWaveform(bytes(RATE // 2) + decode_audio(speaker.say([text])))
        meant = re.findall("[a-z']+", text.lower())
        wrong += Levenshtein.distance(meant, json.loads(recognizer.FinalResult())["text"].split())
        total += len(meant)
    print(f"{speaker.engine}: {wrong} of {total} words misheard")
    return wrong / total


def test_a_line_begins_with_a_short_piece_and_its_pieces_make_the_whole(natural):
    pieces = [natural.piece(0, LONG)]
    while pieces[-1].more:
        pieces.append(natural.piece(len(pieces), LONG))
    assert 0.6 < seconds(pieces[0].wav) < 1 and len(pieces) >= 3
    assert b"".join(piece.wav[HEADER:] for piece in pieces) == natural.say(LONG)[HEADER:]
    for past_the_end in (
        natural.piece(99, LONG),
        natural.piece(1, ["This was never begun, and costs nothing."]),
    ):
        assert not past_the_end.more and not to_samples(past_the_end.wav[HEADER:]).any()


def test_steps_join_as_if_the_sentence_were_made_at_once(piper_cache):
    stages = Stages(piper_cache / "voices" / "john-stages", threads=1)
    frames = stages.plan([1, *[20, 0, 120, 0, 14, 0, 24, 0, 3, 0] * 6, 2], 0, 1, 0)
    whole, middle, reach = stages.sound(frames, 0, frames.shape[-1]), frames.shape[-1] // 2, piper.REACH
    first = stages.sound(frames[..., : middle + reach], 0, middle)
    second = stages.sound(frames[..., middle - reach :], reach, frames.shape[-1])
    assert (np.concatenate([first, second]) - whole).std() < whole.std() / 30


def test_its_voices_differ_and_the_mentor_says_words_apart_by_their_sounds(natural, listener):
    host, mentor = (natural.say(["Read the dictionary."], voice) for voice in ("host", "mentor"))
    assert np.median(pitches(host)) > 1.3 * np.median(pitches(mentor))
    sentence = natural.say(with_gaps(WORDS, "mentor"), "mentor")
    assert silences(sentence) == len(WORDS) - 1
    assert heard(listener, sentence, Vocabulary(WORDS)) == tuple(one.spelling for one in WORDS)


@pytest.mark.parametrize("text", ["🎉 [[ ...", "-", "'", "\u202eדנה"])
def test_any_text_gives_a_wav(natural, text):
    assert seconds(natural.say([text])) > 0
    assert natural.notice == ""


@pytest.mark.slow
def test_a_computer_that_is_too_slow_or_falls_behind_keeps_the_systems_voice(
    piper_cache, speaker, monkeypatch
):
    monkeypatch.setattr(speaker_module, "SLOWEST_BEGINNING_SECONDS", 0.001)
    with closing(Speaker("system", piper_cache)) as own:
        own.take_up_piper()
        assert (own.engine, own.pids) == ("system", []) and "too slow" in own.notice

        monkeypatch.setattr(speaker_module, "SLOWEST_BEGINNING_SECONDS", 60)
        own.say(["Hello"])
        own.take_up_piper()
        assert (own.engine, len(own.pids)) == ("piper", 1)

        monkeypatch.setattr(speaker_module, "LATE_STEPS", 2)
        monkeypatch.setattr(speaker_module, "SLOWEST_PACE", 0)
        assert own.piece(0, LONG).more and own.piece(1, LONG).more
        assert own.engine == "system" and "too busy" in own.notice
        assert seconds(own.piece(2, LONG).wav) > 1, "the line that it had begun is finished"
        assert not own.piece(0, LONG).more


def test_a_host_with_no_flag_changes_to_piper(piper_cache, tmp_path, monkeypatch):
    for name in ("GIBBLE_VOICE", "GIBBLE_MODEL", "GIBBLE_EAR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GIBBLE_CACHE", str(piper_cache))
    with HostProcess(serve_command(tmp_path)) as host, requests.Session() as http:
        http.trust_env, http.headers["Authorization"] = False, f"Bearer {host.key}"

        def piece(number):
            reply = http.post(f"{host.url}/api/speech", json={"text": LONG, "piece": number})
            assert seconds(reply.content) > 0.5
            return reply

        eventually(lambda: "Gibble-More" in piece(0).headers or "too slow" in host.errors, 60)
        if "too slow" in host.errors:
            pytest.skip("This computer is too slow for Piper")
        assert piece(1).content != piece(0).content
        assert http.get(f"{host.url}/healthz").json()["speaking"]


@given(st.lists(st.sampled_from(["a long stretch of words", ",", "x" * 300, *WORDS]), max_size=40))
def test_piper_is_given_short_breaths_with_no_word_cut(parts):
    script = write(parts, notations.piper_phonemes)
    breaths = list(piper.breaths(script))
    assert "".join(breaths) == script
    assert all(len(breath) <= piper.MAX_BREATH_CHARACTERS for breath in breaths)
    assert all(breath.count("[[") == breath.count("]]") for breath in breaths)


@given(st.lists(st.integers(1, 9000), min_size=1, max_size=20))
def test_gathering_steps_into_pieces_loses_nothing(lengths):
    sounds = [np.sin(np.arange(length, dtype=np.float32) / 300) / 2 for length in lengths]
    steps = ((sound, number < len(sounds)) for number, sound in enumerate(sounds, 1))
    pieces = list(gathered(steps, RATE))
    assert b"".join(piece.wav[HEADER:] for piece in pieces) == to_pcm(np.concatenate(sounds))
    assert [piece.more for piece in pieces] == [True] * (len(pieces) - 1) + [False]


def test_a_piece_ends_in_a_lull():
    sound = np.full(RATE, 0.5, np.float32)
    sound[14000:14400] = 0
    first, _ = gathered(iter([(sound, True), (sound, False)]), RATE)
    assert 14000 < seconds(first.wav) * RATE < 14400


@pytest.mark.slow
def test_voices_are_fetched_from_their_hub(tmp_path, monkeypatch):
    pytest.importorskip("piper")
    monkeypatch.delenv("GIBBLE_OFFLINE")
    with closing(Speaker("piper", tmp_path)) as speaker:
        assert seconds(speaker.say([word("mizoku")], "flat")) > 0.3
    assert speaker.notice == ""


@pytest.mark.slow
def test_stock_vosk_understands_the_hosts_sentences(natural, speaker, model_folder):
    texts = random.Random(0).sample(own_sentences(), 40)
    assert misheard(natural, model_folder, texts) <= 0.08 < misheard(speaker, model_folder, texts)


@pytest.mark.slow
def test_stock_vosk_understands_odd_cards_far_better_than_in_the_systems_voice(
    natural, speaker, model_folder
):
    texts = random.Random(0).sample(cards(), 60)
    assert misheard(natural, model_folder, texts) < misheard(speaker, model_folder, texts) / 3


@pytest.mark.slow
def test_the_listener_knows_generated_words_in_the_mentors_voice(natural, listener):
    right, english = 0, listener.english()
    for seed in range(5):
        chance, words = random.Random(seed), []
        for _ in range(60):
            words.append(invent(chance, words, english))
        vocabulary = Vocabulary(tuple(words))
        right += sum(
            heard(listener, natural.say([one], "mentor"), vocabulary) == (one.spelling,) for one in words
        )
    print(f"{right} of 300 words recognized")
    assert right >= 294


def test_no_piper_is_installed_that_ends_a_sentence_at_each_invented_word(request):
    project = tomllib.loads((request.config.rootpath / "pyproject.toml").read_text())["project"]
    wanted = map(Requirement, [*project["dependencies"], *project["optional-dependencies"]["piper"]])
    assert ["1.3.0" in one.specifier for one in wanted if one.name == "piper-tts"] == [False, False]
