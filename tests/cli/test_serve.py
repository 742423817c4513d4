import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import segno

from gibble import __version__
from gibble.bench.host_process import serve_command
from gibble.cli.hosting import qr_code
from tests.host.venue import RealVenue, eventually, without_model

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Finds the host's children in /proc")


@pytest.fixture(scope="module")
def deaf(tmp_path_factory):
    with RealVenue(tmp_path_factory.mktemp("data")) as venue:
        yield venue


def complaint(command):
    ended = subprocess.run(command, capture_output=True, text=True, env=without_model(), timeout=120)
    assert ended.returncode != 0 and ended.stdout == ""
    (sentence,) = ended.stderr.splitlines()
    return sentence


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_without_a_model_games_run_aloud_and_the_terminal_and_page_say_how_to_listen(deaf):
    party = deaf.party(3, "flibble")
    room = party.tv.view["room"]

    assert deaf.http("GET", "/healthz").json() == {
        "version": __version__,
        "listening": False,
        "speaking": True,
    }
    assert not room["listening"] and "--model or GIBBLE_MODEL" in room["listening_help"]
    assert room["listening_help"] in deaf.host.errors
    sound = deaf.http("POST", "/api/speech", json={"token": party.tv.token, "text": party.tv.view["prompt"]})
    assert sound.content.startswith(b"RIFF")
    assert party.tv.call("microphone", {"on": True})["ok"] and party.tv.call("audio", bytes(3200))["ok"]
    assert party.phones[0].take("pick", "1")["ok"]


def test_a_second_host_on_the_same_data_folder_says_so(deaf):
    assert f"already using the data folder {deaf.data}" in complaint(serve_command(deaf.data))
    assert deaf.party(1).tv.take("add_bot")["ok"]


def test_a_second_host_on_the_same_port_says_so_before_it_starts_speech(deaf, tmp_path):
    assert f"Port {deaf.port} is already in use" in complaint(serve_command(tmp_path, deaf.port))


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()

    assert f"cannot be saved in {tmp_path / 'file' / 'data'}" in complaint(
        serve_command(tmp_path / "file" / "data")
    )


def test_with_a_broken_model_the_other_ear_listens_and_the_page_says_why(tmp_path, models):
    (tmp_path / "model").mkdir()

    with RealVenue(tmp_path / "data", tmp_path / "model") as venue:
        assert venue.http("GET", "/healthz").json()["listening"]
        assert str(tmp_path / "model") in venue.party(0).tv.view["room"]["listening_help"]


@on_linux
@pytest.mark.parametrize(
    "name", ["SIGINT", *(pytest.param(name, marks=pytest.mark.slow) for name in ("SIGTERM", "SIGKILL"))]
)
def test_however_the_host_is_stopped_it_leaves_no_child(tmp_path, model_folder, name):
    # A test run in the background would otherwise hand down its deafness to Ctrl-C.
    launcher = ["env", "--default-signal=INT"]
    with RealVenue(tmp_path, model_folder if name == "SIGINT" else None, launcher) as venue:
        venue.party(1).tv.call("microphone", {"on": True})
        _, *children = venue.host.family()
        assert len(children) == (2 if name == "SIGINT" else 1)

        venue.host.process.send_signal(getattr(signal, name))

        assert venue.host.process.wait(30) == (-signal.SIGKILL if name == "SIGKILL" else 0)
        eventually(lambda: not any(map(is_running, children)), seconds=30 if name == "SIGKILL" else 0)
        assert "Traceback" not in venue.host.errors and "Exception" not in venue.host.errors


def test_the_qr_code_is_dark_on_light_whatever_the_terminals_colours():
    url = "http://192.168.1.20:8420"
    rows = [
        re.fullmatch(r"\x1b\[38;5;231m\x1b\[48;5;16m(.*)\x1b\[0m", row)[1] for row in qr_code(url).split("\n")
    ]
    # A block shows the white foreground, and a gap the black background.
    dark = [[cell not in lit for cell in row] for row in rows for lit in ("█▀", "█▄")]
    wanted = [list(map(bool, row)) for row in segno.make(url, micro=False).matrix_iter(border=2)]
    assert dark[: len(wanted)] == wanted
