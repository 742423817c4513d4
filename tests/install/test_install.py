"""The last commit, installed as users install it: in a clean environment, away from the checkout."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
import requests

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build_wheel(checkout, folder):
    run("git", "clone", checkout, folder / "clone")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, folder / "clone")
    shutil.rmtree(folder / "clone")
    (wheel,) = folder.glob("gibble-*.whl")
    with zipfile.ZipFile(wheel) as zipped:
        packages = {name.split("/")[0] for name in zipped.namelist() if ".dist-info/" not in name}
    assert packages == {"gibble", "gibble_speech", "gibble_web", "gibble_seeds"}
    return wheel


def path_without_node(folder):
    (folder / "bin").mkdir()
    for program in ("git", "sh"):
        (folder / "bin" / program).symlink_to(shutil.which(program))
    return str(folder / "bin")


@pytest.fixture(scope="module", params=["wheel", "git URL without npm"])
def gibble(request, model_folder, tmp_path_factory):
    folder, checkout = tmp_path_factory.mktemp("install"), request.config.rootpath
    # Spaces, accents and length have each broken some speech engine.
    home = folder / "Zoé's games" / ("long-" * 30)
    venv.create(home, with_pip=True)
    install = [home / "bin" / "python", "-m", "pip", "install", "--no-compile"]
    if request.param == "wheel":
        run(*install, build_wheel(checkout, folder))
    else:
        run(*install, f"git+{checkout.as_uri()}", env={**os.environ, "PATH": path_without_node(folder)})
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.delenv("PYTHONPATH", raising=False)
        patch.setenv("GIBBLE_MODEL", str(model_folder))
        patch.setenv("GIBBLE_DATA", str(home / "data"))
        patch.setenv("GIBBLE_CACHE", str(home / "cache"))
        patch.setenv("no_proxy", "127.0.0.1")
        yield home / "bin" / "gibble"
    shutil.rmtree(folder)


def test_it_speaks_and_hears_what_it_said(gibble):
    Path("words.txt").write_text("floob\nsnargle\ntomaki\n")
    run(gibble, "say", "--dictionary", "words.txt", "-o", "said.wav", "snargle tomaki")
    heard = json.loads(run(gibble, "listen", "--dictionary", "words.txt", "--json", "said.wav"))
    assert (heard["verdict"], heard["words"]) == ("legal", ["snargle", "tomaki"])


def test_it_serves_its_pages_and_ctrl_c_leaves_no_child(gibble):
    # A test run in the background would otherwise hand down its deafness to Ctrl-C.
    command = ["env", "--default-signal=INT", gibble, "--host", "127.0.0.1", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as host:
        try:
            url = "http://127.0.0.1:" + re.search(r"http://[\w.]+:(\d+)", host.stdout.readline())[1]
            health = requests.get(f"{url}/healthz").json()
            assert (health["listening"], health["speaking"]) == (True, True)
            assets = re.findall(r'(?:src|href)="(/[^"]+)"', requests.get(url).text)
            assert any(".js" in asset for asset in assets)
            assert all(requests.get(url + asset).ok for asset in assets)
            threads = Path(f"/proc/{host.pid}/task").glob("*/children")
            children = [child for thread in threads for child in thread.read_text().split()]
            host.send_signal(signal.SIGINT)
            assert "Traceback" not in host.communicate(timeout=30)[1]
        finally:
            host.kill()
    assert children
    assert not [child for child in children if Path("/proc", child).exists()]


@pytest.mark.parametrize("game", ["flibble", "gibberers"])
def test_it_finishes_a_game(gibble, game):
    assert json.loads(run(gibble, "simulate", game, "--seed", "1", "--short", "--json"))["finished"]


def test_doctor_finds_nothing_to_mend(gibble):
    assert "MEND" not in run(gibble, "doctor", "--host", "127.0.0.1", "--port", "0", "--https-port", "0")
