"""Fixtures for tests that really speak and listen. Each imports late, so the rules' tests start quickly."""

import os
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "gibble", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("gibble")


def missing(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session", autouse=True)
def away_from_the_users_folders():
    with (
        tempfile.TemporaryDirectory(prefix="gibble-tests-", ignore_cleanup_errors=True) as home,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("GIBBLE_DATA", str(Path(home, "data")))
        # What is fitted from the examples takes a while, so all test processes share it.
        patch.setenv("GIBBLE_CACHE", str(ROOT / ".cache" / "tests"))
        patch.setenv("GIBBLE_OFFLINE", "1")
        # Piper would take the suite many times as long.
        patch.setenv("GIBBLE_VOICE", "system")
        yield


@pytest.fixture(scope="session")
def model_folder(away_from_the_users_folders):
    from gibble.folders import cache_folder
    from gibble_speech.model import find_model

    if not os.environ.get("GIBBLE_MODEL"):
        missing("GIBBLE_MODEL is not set: `python3 run.py test` fetches a model and sets it")
    return find_model(Path(os.environ["GIBBLE_MODEL"]), cache_folder())


@pytest.fixture(scope="session")
def models(model_folder):
    from gibble_speech.listening import Models

    if not os.environ.get("GIBBLE_EAR"):
        missing("GIBBLE_EAR is not set: `python3 run.py test` fetches the second ear's model and sets it")
    return Models(model_folder, Path(os.environ["GIBBLE_EAR"]))


@pytest.fixture(scope="session")
def listener(models):
    from gibble.folders import cache_folder
    from gibble_speech.listening import Listener

    return Listener(models, cache_folder())


@pytest.fixture(scope="session")
def speaker():
    from gibble_speech.speaking import Speaker
    from tests.steady_voice import SteadyVoice

    with pytest.MonkeyPatch.context() as patch:
        if sys.platform == "linux":
            patch.setattr("gibble_speech.speaking.speaker.system_voice", SteadyVoice)
        speaker = Speaker()
    yield speaker
    speaker.close()


@pytest.fixture(scope="session")
def piper_cache():
    from gibble_speech.speaking import piper

    cache = ROOT / ".cache" / "piper"
    if not (piper.is_installed() and piper.has_voices(cache)):
        missing("Piper's voices are not here: on 64-bit Linux, `python3 run.py test` fetches them")
    piper.fetch_voices(cache)
    return cache


@pytest.fixture(scope="session")
def clips():
    folder = ROOT.parent / "shared" / "speech" / "clips"
    if not folder.is_dir():
        missing("The recordings of people, ../shared/speech/clips, are not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def sentence_model():
    if not os.environ.get("GIBBLE_SENTENCES"):
        missing("GIBBLE_SENTENCES is not set: `python3 run.py test` fetches the sentence model and sets it")
    return Path(os.environ["GIBBLE_SENTENCES"])


@pytest.fixture(scope="session")
def speech(models, speaker):
    from gibble.voice.speech import Speech, sentences_at_hand

    speech = Speech(speaker)
    speech.start_listening(models)
    if folder := sentences_at_hand():
        speech.use_sentences(folder)
    yield speech
    speech.listener.close()
