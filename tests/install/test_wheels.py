"""Nobody who installs gibble should need a compiler."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("platform", "python"),
    [
        ("aarch64-apple-darwin", "3.14"),
        ("x86_64-apple-darwin", "3.13"),
        ("x86_64-apple-darwin", "3.14"),
        ("x86_64-pc-windows-msvc", "3.14"),
        pytest.param("aarch64-manylinux_2_36", "3.11", id="Pi OS"),
    ],
)
def test_pip_finds_a_wheel_for_every_dependency(platform, python, request, monkeypatch):
    # uv knows no kernel version, by which older systems go without onnxruntime.
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", "14.0")

    def resolve(options):
        command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--extra", "speaker"]
        command += ["--python-version", python, "--python-platform", platform, *options]
        command += ["--no-header", "--no-annotate", "--system-certs"]
        done = subprocess.run(command, capture_output=True, text=True, cwd=request.config.rootpath)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    # srt and docopt, which Vosk and num2words require, have no wheels but are pure Python.
    with ThreadPoolExecutor() as pool:
        newest, wheels = pool.map(
            resolve, [[], ["--only-binary", ":all:", "--no-binary", "srt", "--no-binary", "docopt"]]
        )
    # pip takes the newest release even if that means compiling it.
    assert newest == wheels
