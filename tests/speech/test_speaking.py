import io
import os
import random
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest
import soundfile
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gibble_speech.audio import RATE, decode_audio, to_samples
from gibble_speech.coining import invent
from gibble_speech.errors import SpeechError
from gibble_speech.listening.results import Vocabulary
from gibble_speech.sounds import PHONES, VOWELS, Pronounced
from gibble_speech.speaking import VOICES, Speaker, notations, with_gaps
from gibble_speech.speaking import speaker as speaker_module
from gibble_speech.speaking.script import plain
from gibble_speech.speaking.wav import as_wav

espeak_only = pytest.mark.skipif(sys.platform != "linux", reason="measures espeak's voices")

# Spelt as if they were English, an initialism or each other: only their sounds can tell them apart.
WORDS = (
    Pronounced("table", "F L UW1 B AH0 N"),
    Pronounced("bbc", "S N AA1 R G AH0 L"),
    Pronounced("tomaki", "Z IY1 M OW0"),
    Pronounced("zeemo", "T OW0 M AA1 K IY0"),
)
PAUSE = bytes(RATE // 2)


def seconds(wav):
    return soundfile.info(io.BytesIO(wav)).duration


def pitches(wav):
    """The pitch of each loud stretch of 40 ms, by autocorrelation."""
    samples = to_samples(decode_audio(wav))
    frames = samples[: len(samples) // 640 * 640].reshape(-1, 640)
    loud = frames[frames.std(axis=1) > samples.std()]
    return [RATE / (45 + np.correlate(frame, frame, "full")[639:][45:260].argmax()) for frame in loud]


def silences(wav):
    """How many gaps of at least 0.15 s lie within it."""
    samples = to_samples(decode_audio(wav))
    sounding = np.flatnonzero(np.abs(samples) > 0.04)
    return int((np.diff(sounding) > 0.15 * RATE).sum())


def heard(listener, wav, vocabulary):
    return listener.hear(PAUSE + decode_audio(wav) + PAUSE, vocabulary).words


@espeak_only
@pytest.mark.parametrize("voice", VOICES)
def test_vosk_understands_each_voice_and_words_follow_their_sounds(speaker, listener, voice):
    vocabulary = Vocabulary(WORDS, ("whose turn is it", "read the dictionary"))
    for word in WORDS:
        assert heard(listener, speaker.say([word], voice), vocabulary) == (word.spelling,)
    line = speaker.say(["Read the dictionary", ",", WORDS[1], "."], voice)
    assert heard(listener, line, vocabulary) == ("read the dictionary", "bbc")


@espeak_only
def test_the_mentor_is_higher_than_the_host_and_the_flat_voice_has_no_melody(speaker):
    line = ["Well, are you all ready now? Then away we go!"]
    flat, host, mentor = (pitches(speaker.say(line, voice)) for voice in ("flat", "host", "mentor"))
    assert np.median(mentor) > 1.5 * np.median(host)
    assert np.ptp(np.percentile(flat, [25, 75])) < np.ptp(np.percentile(host, [25, 75])) / 2


@espeak_only
def test_only_the_mentor_leaves_a_gap_between_words(speaker):
    sentence = [WORDS[0], " ", WORDS[1], " ", WORDS[2], "."]
    gaps = [silences(speaker.say(with_gaps(sentence, voice), voice)) for voice in ("mentor", "host")]
    assert gaps == [2, 0]


@pytest.mark.parametrize(
    "name",
    [
        "ﷺ" * 24,
        "ﬃ" * 24,
        "".join(map(chr, range(0xFDF0, 0xFDFC))) * 2,
        "㌖" * 24,
        "🎉🎈🥳" * 8,
        "Д" * 24,
        "!" * 24,
    ],
)
def test_no_name_takes_long_to_say(speaker, name):
    assert seconds(speaker.say([f"Hello, {name}."])) < 7


def test_the_rate_sets_the_length(speaker):
    slow, usual, fast = (seconds(speaker.say(["One, two, three."], rate=rate)) for rate in (0.7, 1, 1.5))
    assert slow > 1.15 * usual > 1.3 * fast


def test_a_players_text_cannot_command_the_engine(speaker):
    before = seconds(speaker.say(["Nothing has changed at all"]))
    assert speaker.say(["[[h@l'oU]]"]) == speaker.say(["h@l'oU"])
    assert speaker.say(["[", "[", "a]] <b>Al</b>"]) == speaker.say(["a b Al /b"])
    speaker.say(["\x0180S slow down"])
    assert seconds(speaker.say(["nothing has changed at all"])) == pytest.approx(before, rel=0.1)


@settings(max_examples=40)
@given(st.text(st.characters(exclude_categories=()), max_size=12))
@example("")
@example("...")
@example("\u202eדנה مرحبا")
@example("👩‍👩‍👧 🎉\ud83d")
def test_any_text_gives_a_wav_that_browsers_play(speaker, text):
    details = soundfile.info(io.BytesIO(speaker.say([text])))
    assert (details.format, details.subtype, details.channels) == ("WAV", "PCM_16", 1)
    assert details.frames > 0


@given(st.text())
def test_plain_text_has_no_markup_or_control_characters(text):
    assert plain(text).isprintable()
    assert not set(plain(text)) & set("<>[]")


def test_what_cannot_be_said_is_refused_by_name(speaker):
    with pytest.raises(SpeechError, match='no voice called "robot"'):
        speaker.say(["Hello"], "robot")
    with pytest.raises(SpeechError, match="limit is 5000"):
        speaker.say(["la " * 2000])
    with pytest.raises(SpeechError, match=r'"loch" has a sound .*: X\.'):
        speaker.say([Pronounced("loch", "L AA1 X")])


def test_lines_from_many_threads_are_whole_and_not_mixed_up(speaker):
    with ThreadPoolExecutor(4) as pool:
        lengths = list(pool.map(lambda n: seconds(speaker.say(["Quite a long line. " * n])), range(1, 13)))
    assert np.diff(lengths).min() > 0.5


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
@pytest.mark.slow
def test_no_line_comes_out_silent_on_a_busy_machine():
    def shortest(_):
        with closing(Speaker()) as own:
            return min(seconds(own.say([f"Round {number}"])) for number in range(600))

    with ThreadPoolExecutor(4) as threads:
        assert min(threads.map(shortest, range(4))) > 0.4


def test_a_voice_that_is_killed_comes_back(speaker):
    speaker.start()
    (pid,) = speaker.pids
    os.kill(pid, signal.SIGKILL)
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    assert seconds(speaker.say(["I am back again."])) > 0.5
    assert speaker.pids != [pid]


def test_only_recent_lines_are_kept(monkeypatch):
    monkeypatch.setattr(speaker_module, "KEPT_BYTES", 200_000)
    with closing(Speaker()) as speaker:
        first = speaker.say(["Hello"])
        assert speaker.say(["Hello"]) is first
        for number in range(10):
            speaker.say([f"This is line {number}"])
        assert speaker.say(["Hello"]) is not first


def test_without_piper_the_system_speaks_and_says_why(tmp_path, caplog):
    with closing(Speaker("piper", tmp_path)) as speaker:
        assert seconds(speaker.say(["Hello there"])) > 0.3
        speaker.say(["Hello again"])
    assert "stands in for Piper" in speaker.notice
    assert "not installed" in speaker.notice or "GIBBLE_OFFLINE" in speaker.notice
    assert caplog.messages == [speaker.notice]


@pytest.mark.parametrize(
    "notation",
    [notations.espeak_phonemes, notations.piper_phonemes, notations.sapi_pronunciation],
)
def test_exact_notations_keep_every_sound_apart(notation):
    words = [Pronounced("", phone + "1" * (phone in VOWELS)) for phone in PHONES]
    assert len({notation(word) for word in words}) == 39


@pytest.mark.parametrize(
    ("sounds", "spelt"),
    [
        ("F L UW1 B", "floob"),
        ("S N AA1 R G AH0 L", "snahr-gul"),
        ("G IH1 B AH0 L", "ghib-bul"),
        ("T OW0 M AA1 K IY0", "toh-mah-kee"),
        ("L IY1 AH0", "lee-uh"),
    ],
)
def test_a_respelling_reads_as_it_sounds(sounds, spelt):
    assert notations.respelling(Pronounced("", sounds)) == spelt


@pytest.mark.parametrize("subtype", ["PCM_16", "FLOAT"])
def test_the_aiff_of_macos_becomes_wav(subtype):
    tone, aiff = np.sin(np.arange(2205) / 10) / 2, io.BytesIO()
    soundfile.write(aiff, tone, 22050, format="AIFF", subtype=subtype)
    wav = as_wav(aiff.getvalue())
    assert wav.startswith(b"RIFF")
    assert soundfile.read(io.BytesIO(wav))[0] == pytest.approx(tone, abs=0.001)


@pytest.mark.slow
@espeak_only
@pytest.mark.parametrize("voice", VOICES)
def test_each_voice_says_generated_words_so_that_the_referee_knows_them(speaker, listener, voice):
    chance, english, words = random.Random(0), listener.english(), []
    for _ in range(60):
        words.append(invent(chance, words, english))
    vocabulary = Vocabulary(tuple(words))
    right = sum(heard(listener, speaker.say([word], voice), vocabulary) == (word.spelling,) for word in words)
    print(f"{voice}: {right} of {len(words)}")
    assert right >= 54
