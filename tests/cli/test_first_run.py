"""Fetching the models while the game is open, and carrying on when a speech library will not work."""

import os
import subprocess
import sys
import threading
from contextlib import closing
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gibble.cli import ears
from gibble.cli.starting_speech import start_speech
from gibble.voice.speech import Speech
from gibble_speech.audio import decode_audio
from gibble_speech.ear_model import download_ear, find_ear
from gibble_speech.errors import SpeechError
from gibble_speech.listening import Listener
from tests.host.venue import RealVenue, eventually


@pytest.fixture
def hub(models, monkeypatch):
    """Serves the second ear's files, once `opened` is set."""
    opened = threading.Event()

    class Files(SimpleHTTPRequestHandler):
        def do_GET(self):
            opened.wait(60)
            super().do_GET()

        def log_message(self, *_):
            pass

    monkeypatch.delenv("GIBBLE_OFFLINE")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=models.ear)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", opened
        server.shutdown()


def test_the_start_waits_for_no_download_and_then_listens_with_the_model_that_came(
    hub, speaker, tmp_path, monkeypatch
):
    def unreachable(*_):
        raise SpeechError("Its site cannot be reached.")

    source, opened = hub
    fetch = replace(ears.KINDS["ear"], download=lambda _, progress: download_ear(tmp_path, progress, source))
    monkeypatch.setitem(ears.KINDS, "ear", fetch)
    monkeypatch.setitem(ears.KINDS, "vosk", replace(ears.KINDS["vosk"], download=unreachable))
    shown = []
    with closing(Speech()) as speech:
        start_speech(speech, None, None, "system", lambda: shown.append(speech.listening_help))
        assert speech.speaker and not speech.listener
        opened.set()
        eventually(lambda: "cannot be reached" in speech.listening_help, seconds=200)
        assert any("50%" in text for text in shown)
        heard = speech.listener.call(
            Listener.talk, decode_audio(speaker.say(["What is the score?"]))
        ).readings
        assert heard[0].heard[-1].text == "score"
    assert find_ear(None, tmp_path)


def test_a_download_that_fails_keeps_nothing(hub, tmp_path):
    source, opened = hub
    opened.set()
    with pytest.raises(SpeechError, match="Moonshine could not be downloaded"):
        download_ear(tmp_path, source=f"{source}/gone")
    assert find_ear(None, tmp_path) is None


@pytest.mark.parametrize("fault", ["raise ImportError('DLL load failed')", "import os; os.abort()"])
def test_no_speech_library_can_stop_touch_play(models, tmp_path, monkeypatch, fault):
    for library in ("vosk", "onnxruntime"):
        (tmp_path / f"{library}.py").write_text(fault)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with RealVenue(tmp_path / "data", models.vosk) as venue:
        party = venue.party(3, "flibble")
        assert party.tv.call("microphone", {"on": True})["ok"] and party.tv.call("audio", bytes(3200))["ok"]
        assert party.phones[0].take("pick", "1")["ok"]
        assert all(name in party.tv.view["room"]["listening_help"] for name in ("Vosk", "Moonshine"))


def test_the_commands_load_no_native_speech_library_until_they_use_it():
    script = (
        "import sys, gibble.cli.serve, gibble.cli.listen, gibble.cli.doctor, gibble.cli.speaker;"
        "print(*{'vosk', 'onnxruntime', 'piper', 'soxr', 'soundfile', 'sounddevice'} & {*sys.modules})"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
        == "\n"
    )
