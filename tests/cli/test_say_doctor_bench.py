import json
import os
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from gibble.bench import speaking
from gibble.cli.doctor import check_data, check_model, check_voice
from gibble.cli.model import with_models
from gibble.cli.say import split_at_words
from gibble.host.network.certificate import ensure_certificate
from gibble_speech.audio import read_audio
from gibble_speech.errors import SpeechError
from gibble_speech.listening.results import Vocabulary
from gibble_speech.sounds import word


def gibble(*arguments, **options):
    command = [sys.executable, "-m", "gibble", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)


def test_say_writes_dictionary_words_that_the_listener_knows(listener, tmp_path):
    (tmp_path / "words.txt").write_text("\ufeffTomake\n\nsnargle\n", encoding="utf-8")
    done = gibble("say", "--dictionary", "words.txt", "-o", "out.wav", "SNARGLE, tomake!", cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    vocabulary = Vocabulary((word("tomake"), word("snargle")))
    assert listener.hear(read_audio(tmp_path / "out.wav"), vocabulary).words == ("snargle", "tomake")


@pytest.mark.skipif(os.name != "posix", reason="the stand-in player is a shell script")
def test_say_hands_its_sound_to_a_player_or_says_that_there_is_none(tmp_path):
    only_here = {**os.environ, "PATH": str(tmp_path)}
    assert "-o OUT.wav" in gibble("say", "hello", env=only_here).stderr
    (tmp_path / "aplay").write_text('#!/bin/sh\n/bin/cp "$2" played.wav\n')
    (tmp_path / "aplay").chmod(0o755)
    assert gibble("say", "hello", env=only_here, cwd=tmp_path).returncode == 0
    assert len(read_audio(tmp_path / "played.wav")) > 8000


def test_only_whole_dictionary_words_are_said_by_their_sounds():
    don, kwee, both = word("don"), word("kwée"), word("don kwée")
    parts = split_at_words("'DON', don't abandon Kwe\u0301e: don  kwée", [don, kwee, both])
    assert parts == ["'", don, "', don't abandon ", kwee, ": ", both]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["say", " "], "nothing to say"),
        (["say", "--dictionary", "gone.txt", "hello"], "gone.txt"),
        (["say", "-o", "gone/out.wav", "hello"], "cannot be written"),
        (["bench", "figures"], "speaking"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, arguments, cause):
    done = gibble(*arguments, cwd=tmp_path)
    assert done.returncode != 0
    assert cause in done.stderr
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)


def test_without_a_model_the_error_says_how_to_turn_listening_on(tmp_path):
    with pytest.raises(
        SpeechError, match=r"turn listening on.*--ear or GIBBLE_EAR.*--model or GIBBLE_MODEL\.$"
    ):
        with_models(None, None, print)
    with pytest.raises(SpeechError, match=r"typo.*--model or GIBBLE_MODEL\.$"):
        with_models(tmp_path / "typo", None, print)


def test_doctor_passes_a_good_set_up_and_changes_nothing(model_folder, tmp_path):
    ports = ["--host", "127.0.0.1", "--port", 0, "--https-port", 0]
    done = gibble("doctor", "--no-sound", *ports, "--data", tmp_path / "new", "--model", model_folder)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert all(check in done.stdout for check in ("model", "voice", "port", "certificate", "data", "pages"))
    assert list(tmp_path.iterdir()) == []


def test_doctor_names_each_fault_and_its_cure(tmp_path):
    ensure_certificate(tmp_path, []).key.write_text("damaged")
    (tmp_path / "am").mkdir()
    (tmp_path / "am" / "final.mdl").write_text("damaged")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ports = ["--host", "127.0.0.1", "--port", 0, "--https-port", taken.getsockname()[1]]
        done = gibble("doctor", "--no-sound", "--json", *ports, "--data", tmp_path, "--model", tmp_path)
    faults = {line["check"]: line for line in map(json.loads, done.stdout.splitlines()) if not line["ok"]}
    assert done.returncode == 1
    assert set(faults) - {"pages"} == {"model", "https-port", "certificate"}
    assert "--https-port" in faults["https-port"]["mend"]
    assert "--model" in faults["model"]["mend"]


def test_doctor_notices_what_was_never_downloaded_and_a_folder_it_cannot_use(tmp_path, monkeypatch):
    monkeypatch.setenv("GIBBLE_CACHE", str(tmp_path / "empty"))
    (tmp_path / "file").touch()
    assert "--model" in check_model("model", "vosk", None).mend
    assert "--ear" in check_model("ear", "ear", None).mend
    assert not check_voice("piper").ok
    assert not check_data(tmp_path / "file" / "data").ok


def test_bench_prints_a_line_a_figure_with_its_target_and_the_hardware(tmp_path):
    bare = {name: value for name, value in os.environ.items() if name not in ("GIBBLE_MODEL", "GIBBLE_EAR")}
    done = gibble("bench", "speaking", "--json", env=bare | {"GIBBLE_CACHE": str(tmp_path)})
    (figure,) = [json.loads(line) for line in done.stdout.splitlines()]
    assert (figure["section"], figure["target"]) == ("speaking", "at most 250 ms")
    assert figure["value"] > 0 and "cores" in figure["hardware"] and "no speech model" in figure["name"]


def test_the_speaking_figures_are_the_wait_for_the_first_piece_and_the_silence_before_later_ones(monkeypatch):
    clock = SimpleNamespace(now=0, perf_counter=lambda: clock.now)
    monkeypatch.setattr(speaking, "time", clock)

    def pieces():
        for making, sounding in ((0.2, 1), (0.5, 2), (3, 1)):
            clock.now += making
            yield sounding

    assert speaking.timed(pieces()) == pytest.approx((200, 500))
